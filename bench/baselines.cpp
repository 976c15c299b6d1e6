#include "baselines.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

namespace bench {

baseline link_of(way direction, std::size_t bytes, const timing& raced) {
  static std::map<std::pair<way, std::size_t>, double> fastest;
  double& seconds = fastest.try_emplace({direction, bytes}, raced.fastest).first->second;
  seconds = std::min(seconds, raced.fastest);
  return {"link", seconds};
}

double_buffer& double_buffer::get() {
  static double_buffer made;
  return made;
}

double_buffer::double_buffer() {
  for (buffer& each : buffers_) {
    cuda(cudaHostAlloc(reinterpret_cast<void**>(&each.data), capacity, cudaHostAllocDefault));
    cuda(cudaEventCreateWithFlags(&each.crossed, cudaEventDisableTiming));
  }
}

void double_buffer::move(way direction, std::span<std::byte> host, std::byte* device) {
  const arena& memory = arena::get();
  const std::size_t chunk = std::clamp(host.size() / 4, 128 * kib, capacity);
  const auto size_at = [&](std::size_t at) { return std::min(chunk, host.size() - at); };
  const auto buffer_at = [&, this](std::size_t at) { return buffers_[at / chunk % 2]; };
  const auto fetch = [&](std::size_t at) {
    if (at >= host.size()) return;
    memory.queue(buffer_at(at).data, device + at, size_at(at));
    cuda(cudaEventRecord(buffer_at(at).crossed, memory.stream));
  };
  if (direction == way::down) fetch(0);
  for (std::size_t at = 0; at < host.size(); at += chunk) {
    const buffer own = buffer_at(at);
    if (direction == way::down) fetch(at + chunk);
    cuda(cudaEventSynchronize(own.crossed));
    if (direction == way::down) {
      std::memcpy(&host[at], own.data, size_at(at));
    } else {
      std::memcpy(own.data, &host[at], size_at(at));
      memory.queue(device + at, own.data, size_at(at));
      cuda(cudaEventRecord(own.crossed, memory.stream));
    }
  }
  if (direction == way::up) memory.wait();
}

}  // namespace bench
