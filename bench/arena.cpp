#include "arena.hpp"

#include <ferry/ferry.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>

namespace bench {
namespace {

constexpr std::size_t witness_bytes = 64 * mib;

std::byte* host_alloc(std::size_t bytes) {
  void* data = nullptr;
  cuda(cudaHostAlloc(&data, bytes, cudaHostAllocDefault));
  return static_cast<std::byte*>(data);
}

}  // namespace

void cuda(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error{cudaGetErrorString(status)};
}

void require(bool right) {
  if (!right) throw std::runtime_error{"the result is wrong"};
}

arena& arena::get() {
  static arena memory;
  return memory;
}

arena::arena()
    : pageable_(size),
      device_{ferry::basic_engine<ferry::allocator::plain>{}.allocate<std::byte>(size)},
      witness_{host_alloc(witness_bytes)} {
  pageable = pageable_;
  pinned = {host_alloc(size), size};
  device = device_;
  cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  scramble(pageable);
  scramble(pinned);
  copy(device.data(), pinned.data(), size);
}

std::size_t arena::rotate(std::size_t bytes) {
  if (cursor_ + bytes > size) cursor_ = 0;
  return std::exchange(cursor_, cursor_ + ferry::detail::round_up(bytes, 4 * kib));
}

void arena::queue(void* to, const void* from, std::size_t bytes) const {
  cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

void arena::wait() const { cuda(cudaStreamSynchronize(stream)); }

void arena::copy(void* to, const void* from, std::size_t bytes) const {
  queue(to, from, bytes);
  wait();
}

void arena::cross(way direction, std::span<std::byte> host, std::size_t bytes) {
  const std::size_t at = rotate(bytes);
  if (direction == way::up) {
    copy(device.data() + at, &host[at], bytes);
  } else {
    copy(&host[at], device.data() + at, bytes);
  }
}

void arena::scramble(std::span<std::byte> host) {
  static std::uint64_t counter = 0;
  std::uint64_t state = ++counter << 40;
  for (std::size_t at = 0; at < host.size(); at += sizeof state) {
    std::uint64_t word = ++state * 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 32) * 0xD6E8FEB86659FD93U;
    if (host.size() - at >= sizeof word) {
      std::memcpy(&host[at], &word, sizeof word);
    } else {
      std::memcpy(&host[at], &word, host.size() - at);
    }
  }
}

void arena::require_equal(std::span<const std::byte> host, const std::byte* device_side) {
  for (std::size_t at = 0; at < host.size(); at += witness_bytes) {
    const std::size_t bytes = std::min(witness_bytes, host.size() - at);
    copy(witness_, device_side + at, bytes);
    require(std::memcmp(witness_, &host[at], bytes) == 0);
  }
}

}  // namespace bench
