#pragma once

#include <ferry/backend/driver.hpp>
#include <ferry/backend/host/queue.hpp>
#include <ferry/backend/memory_map.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/host_pages.hpp>

#include <cstddef>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>

namespace ferry::detail {

/// What CUDA keeps for a whole process, for `backend::host`: which memory is what, and all streams.
class host_machine {
 public:
  static constexpr int devices = 4;

  /// Never destroyed, because engines and buffers may be globals too.
  [[gnu::visibility("default")]] static host_machine& get() {
    static auto* const machine = new host_machine;
    return *machine;
  }

  stream_ref create_stream() {
    const auto queue = host_queue::start();
    const std::lock_guard lock{mutex_};
    std::erase_if(queues_, [](const auto& each) { return each.second.expired(); });
    queues_.emplace(++created_, queue);
    return queue->ref();
  }

  /// Waits for each stream in turn. It allocates nothing, because frees call it.
  void synchronize() noexcept {
    std::unique_lock lock{mutex_};
    for (auto at = queues_.begin(); at != queues_.end();) {
      const std::size_t number = at->first;
      const auto queue = at->second.lock();
      lock.unlock();
      if (queue) queue->now().wait();
      lock.lock();
      at = queues_.upper_bound(number);
    }
  }

  void* allocate(int device, std::size_t bytes) {
    void* data = nullptr;
    // As in CUDA, device memory shares no 2 MiB region with pageable memory.
    if (bytes > capacity ||
        ::posix_memalign(&data, huge_page_bytes, round_up(bytes, huge_page_bytes)) != 0) {
      fail(errc::out_of_memory, "the host backend is out of memory");
    }
    known.add({space::device, address_of(data), address_of(data) + bytes, device});
    return data;
  }

  void free(void* data) noexcept {
    known.remove(data);
    std::free(data);
  }

  memory_map known;

 private:
  // Refused without asking, since sanitizers abort on a larger request.
  static constexpr std::size_t capacity = std::size_t{1} << 39;

  std::mutex mutex_;

  std::map<std::size_t, std::weak_ptr<host_queue>> queues_;
  std::size_t created_ = 0;
};

}  // namespace ferry::detail
