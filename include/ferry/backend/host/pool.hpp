#pragma once

#include <ferry/backend/host/machine.hpp>
#include <ferry/backend/host/queue.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <map>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// A stream-ordered pool. It reuses a block as early as CUDA's may, at once on the stream that
/// freed it, so that a missing wait shows without a GPU.
class host_pool {
 public:
  explicit host_pool(int device) noexcept : device_{device} {}
  host_pool(const host_pool&) = delete;
  host_pool& operator=(const host_pool&) = delete;

  ~host_pool() {
    for (const auto& entry : idle_) {
      attempt([&] { entry.second.freed.wait(); });
      host_machine::get().free(entry.second.data);
    }
  }

  void* allocate(const host_queue& stream, std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    for (auto [at, end] = idle_.equal_range(bytes); at != end; ++at) {
      if (at->second.freed.queue.get() == &stream || at->second.freed.reached()) {
        return idle_.extract(at).mapped().data;
      }
    }
    release_reached();
    return host_machine::get().allocate(device_, bytes);
  }

  void free(host_queue& stream, void* data) {
    const location block = host_machine::get().known.locate(data);
    const std::lock_guard lock{mutex_};
    idle_.emplace(block.end - block.begin, idle_block{data, stream.now()});
  }

  void trim() {
    const std::lock_guard lock{mutex_};
    release_reached();
  }

 private:
  struct idle_block {
    void* data;
    host_queue::point freed;
  };

  void release_reached() {
    std::erase_if(idle_, [](const auto& entry) {
      if (!entry.second.freed.reached()) return false;
      host_machine::get().free(entry.second.data);
      return true;
    });
  }

  int device_;
  std::mutex mutex_;
  std::multimap<std::size_t, idle_block> idle_;
};

}  // namespace ferry::detail
