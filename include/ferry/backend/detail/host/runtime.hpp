#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/backend/detail/host/thread_queue.hpp>
#include <ferry/backend/detail/memory_map.hpp>
#include <ferry/core/detail/resident_code.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>

#include <cstddef>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// The process-wide state of `backend::host`: its memory, its streams and the active race checker.
template <class Lazy>
class basic_host_runtime {
 public:
  static basic_host_runtime& get() {
    return backend_states::in<basic_host_runtime>(backend_states::get().host);
  }

  /// The active checker, or null. It watches the streams and engines that are made while it is.
  std::shared_ptr<host_checker> checker() noexcept {
    const std::lock_guard lock{mutex_};
    return checker_;
  }

  /// False if another checker is active.
  bool begin_checking(std::shared_ptr<host_checker> first) noexcept {
    const std::lock_guard lock{mutex_};
    if (checker_) return false;
    checker_ = std::move(first);
    return true;
  }

  void end_checking() noexcept {
    const std::lock_guard lock{mutex_};
    checker_.reset();
  }

  stream_ref create_stream(host_checker* checked) {
    keep_code_resident();
    const auto queue = checked != nullptr ? checked->start_queue() : thread_queue<Lazy>::start();
    const std::lock_guard lock{mutex_};
    queue->id = ++created_;
    if (checked != nullptr) return queue->ref();
    if (queues_.size() >= sweep_at_) {
      std::erase_if(queues_, [](const auto& each) { return each.second.expired(); });
      sweep_at_ = 2 * queues_.size() + 16;
    }
    try {
      queues_.emplace(queue->id, queue);
    } catch (...) {
      queue->close();
      throw;
    }
    return queue->ref();
  }

  /// Waits for each stream in turn. It allocates nothing, because frees call it.
  void synchronize(host_checker* checked) noexcept {
    if (checked != nullptr) checked->finish();
    std::unique_lock lock{mutex_};
    for (auto at = queues_.begin(); at != queues_.end();) {
      const std::size_t number = at->first;
      const auto queue = at->second.lock();
      lock.unlock();
      if (queue && !queue->process.in_forked_child()) queue->now().wait();
      lock.lock();
      at = queues_.upper_bound(number);
    }
  }

  void* allocate(int device, std::size_t bytes) {
    if (bytes == 0) fail(errc::invalid_argument, "an allocation has at least one byte");
    void* data = nullptr;
    // As in CUDA, device memory shares no 2 MiB region with pageable memory.
    if (bytes > capacity ||
        ::posix_memalign(&data, huge_page_bytes, round_up(bytes, huge_page_bytes)) != 0) {
      fail(errc::out_of_memory, "the host backend is out of memory");
    }
    try {
      known.add(space::device, data, bytes, device);
    } catch (...) {
      std::free(data);
      throw;
    }
    return data;
  }

  void free(void* data) noexcept {
    const location block = known.remove(data);
    if (const auto checking = checker()) {
      checking->quarantine(data, block.end - block.begin);
    } else {
      std::free(data);
    }
  }

  memory_map<Lazy> known;

 private:
  // A larger request never reaches `posix_memalign`, where the sanitizers would abort on it.
  static constexpr std::size_t capacity = std::size_t{1} << 39;

  std::mutex mutex_;

  std::map<std::size_t, std::weak_ptr<lazily<Lazy, host_queue>>> queues_;
  std::size_t created_ = 0;
  std::size_t sweep_at_ = 0;
  std::shared_ptr<host_checker> checker_;
};

using host_runtime = basic_host_runtime<void>;

}  // namespace ferry::detail
