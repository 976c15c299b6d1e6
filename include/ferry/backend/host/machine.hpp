#pragma once

#include <ferry/backend/driver.hpp>
#include <ferry/backend/host/queue.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/host_pages.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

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
    std::erase_if(queues_, [](const auto& known) { return known.expired(); });
    queues_.push_back(queue);
    return queue->ref();
  }

  void synchronize() {
    std::vector<host_queue::point> ends;
    {
      const std::lock_guard lock{mutex_};
      for (const auto& known : queues_) {
        if (const auto queue = known.lock()) ends.push_back(queue->now());
      }
    }
    for (const auto& end : ends) end.wait();
  }

  void* allocate(int device, std::size_t bytes) {
    void* data = nullptr;
    // As in CUDA, device memory shares no 2 MiB region with pageable memory.
    if (bytes > capacity ||
        ::posix_memalign(&data, huge_page_bytes, round_up(bytes, huge_page_bytes)) != 0) {
      fail(errc::out_of_memory, "the host backend is out of memory");
    }
    add({space::device, address_of(data), address_of(data) + bytes, device});
    return data;
  }

  void free(void* data) noexcept {
    remove(data);
    std::free(data);
  }

  void add(const location& range) {
    const std::lock_guard lock{mutex_};
    ranges_.insert_or_assign(range.begin, range);
  }

  void remove(const void* begin) noexcept {
    const std::lock_guard lock{mutex_};
    ranges_.erase(address_of(begin));
  }

  location locate(const void* address) {
    const std::lock_guard lock{mutex_};
    const auto after = ranges_.upper_bound(address_of(address));
    if (after == ranges_.begin()) return {};
    const location& range = std::prev(after)->second;
    return address_of(address) < range.end ? range : location{};
  }

 private:
  // Refused without asking, since sanitizers abort on a larger request.
  static constexpr std::size_t capacity = std::size_t{1} << 39;

  std::mutex mutex_;
  std::map<std::uintptr_t, location> ranges_;
  std::vector<std::weak_ptr<host_queue>> queues_;
};

}  // namespace ferry::detail
