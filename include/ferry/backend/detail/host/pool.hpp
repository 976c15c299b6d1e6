#pragma once

#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// A stream-ordered pool. It reuses a block as early as CUDA's may, at once on the stream that
/// freed it, so that a missing wait shows without a GPU.
template <class Lazy>
class host_pool {
 public:
  explicit host_pool(int device) noexcept : device_{device} {}
  host_pool(const host_pool&) = delete;
  host_pool& operator=(const host_pool&) = delete;

  ~host_pool() {
    for (const auto& entry : idle_) {
      attempt([&] { entry.second.freed.wait(); });
      basic_host_runtime<Lazy>::get().free(entry.second.data);
    }
  }

  void* allocate(const host_queue& stream, std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    auto at = idle_.lower_bound({bytes, stream.id});
    if (at != idle_.end() && at->first == key{bytes, stream.id}) return take(at);
    // Try the oldest block of this size from each of a few other streams.
    at = idle_.lower_bound({bytes, 0});
    for (int tries = 0; tries < 8 && at != idle_.end() && at->first.first == bytes; ++tries) {
      if (at->second.freed.reached()) return take(at);
      at = idle_.upper_bound(at->first);
    }
    // Releasing visits every idle block, so it is done rarely enough to be amortised O(1).
    if (8 * ++new_blocks_ >= idle_.size()) release_reached();
    return basic_host_runtime<Lazy>::get().allocate(device_, bytes);
  }

  void free(host_queue& stream, void* data) {
    const location block = basic_host_runtime<Lazy>::get().known.locate(data);
    const std::lock_guard lock{mutex_};
    idle_.emplace(key{block.end - block.begin, stream.id}, idle_block{data, stream.now()});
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

  using key =
      std::pair<std::size_t, std::uint64_t>;  ///< The bytes, and the stream that freed them.

  void* take(typename std::multimap<key, idle_block>::iterator at) {
    return idle_.extract(at).mapped().data;
  }

  void release_reached() {
    new_blocks_ = 0;
    std::erase_if(idle_, [](const auto& entry) {
      if (!entry.second.freed.reached()) return false;
      basic_host_runtime<Lazy>::get().free(entry.second.data);
      return true;
    });
  }

  int device_;
  std::mutex mutex_;
  std::multimap<key, idle_block> idle_;
  std::size_t new_blocks_ = 0;
};

}  // namespace ferry::detail
