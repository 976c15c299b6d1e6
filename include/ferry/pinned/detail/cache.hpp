#pragma once

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/pinned/detail/buffer_table.hpp>
#include <ferry/pinned/detail/store.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// The allocator of pinned buffers. It keeps finished blocks for the next buffer of the same size.
/// Unpinning waits for the whole device, so only `keep_at_most` unpins, and an allocation that
/// would otherwise fail.
template <class Lazy = void>
class pinned_cache final : public any_allocator {
 public:
  /// A block over `cap` bytes is the first to be evicted.
  pinned_cache(std::shared_ptr<pinned_store> store, std::size_t cap) noexcept
      : any_allocator{reuse::when_done}, store_{std::move(store)}, cap_{cap} {}
  pinned_cache(const pinned_cache&) = delete;
  pinned_cache& operator=(const pinned_cache&) = delete;
  ~pinned_cache() override { keep_at_most(0); }

  void* allocate(stream_ref, std::size_t bytes, std::size_t) override {
    if (void* const data = take(bytes)) return data;
    try {
      return store_->allocate(bytes, pinned_use::buffer);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory) throw;
    }
    keep_at_most(0);
    return store_->allocate(bytes, pinned_use::buffer);
  }

  void deallocate(stream_ref, void* data, std::size_t bytes, std::size_t) noexcept override {
    if (!attempt([&, this] { keep(data, bytes); })) store_->deallocate(data, bytes);
  }

  /// Unpins the oldest idle blocks beyond so many bytes. Any thread may call it at any time.
  void keep_at_most(std::size_t bytes) noexcept {
    for (std::unique_lock lock{mutex_}; idle_bytes_ > bytes; lock.lock()) {
      const auto [age, size] = *sizes_by_age_.begin();
      void* const data = remove(by_size_.find({size, age}));
      lock.unlock();
      store_->deallocate(data, size);
    }
  }

 private:
  using size_map = std::map<std::pair<std::size_t, std::int64_t>, void*>;

  /// The newest block of that size, or null.
  void* take(std::size_t bytes) noexcept {
    const std::lock_guard lock{mutex_};
    const auto after = by_size_.upper_bound({bytes, INT64_MAX});
    if (after == by_size_.begin() || std::prev(after)->first.first != bytes) return nullptr;
    return remove(std::prev(after));
  }

  void keep(void* data, std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    ++kept_;
    const std::int64_t age = bytes > cap_ ? -kept_ : kept_;
    // Both nodes are made before either map changes.
    size_map one{{{bytes, age}, data}};
    sizes_by_age_.emplace(age, bytes);
    by_size_.merge(one);
    idle_bytes_ += bytes;
  }

  void* remove(size_map::iterator idle) noexcept {
    void* const data = idle->second;
    idle_bytes_ -= idle->first.first;
    sizes_by_age_.erase(idle->first.second);
    by_size_.erase(idle);
    return data;
  }

  std::shared_ptr<pinned_store> store_;
  std::size_t cap_;
  std::mutex mutex_;
  size_map by_size_;
  std::map<std::int64_t, std::size_t> sizes_by_age_;
  std::int64_t kept_ = 0;
  std::size_t idle_bytes_ = 0;
};

/// The manager of pinned buffers. A free brings the deferred memory under `options::pinned_cache`,
/// and the cached memory too, and waits if it must. An allocation waits only when it would fail.
template <class Lazy = void>
class pinned_manager final : public memory_manager {
 public:
  static std::shared_ptr<memory_manager> make(const std::shared_ptr<pinned_store>& store,
                                              const std::shared_ptr<stream_set>& streams,
                                              const options& sizes) {
    auto* const cache = new pinned_cache<Lazy>{store, sizes.pinned_cache};
    std::unique_ptr<any_allocator> allocator{cache};
    const fork_rules forks{.protect_forks = sizes.protect_forks, .host_memory = true};
    return share(new pinned_manager{{allocator, streams, forks}, *cache, sizes.pinned_cache});
  }

 private:
  pinned_manager(const manager_setup& setup, pinned_cache<Lazy>& cache, std::size_t limit)
      : memory_manager{setup}, cache_{cache}, limit_{limit} {}

  void on_allocated(const block& made, const request&) override {
    pinned_buffer_table<Lazy>::add(made.data, made.bytes,
                                   {const_cast<block*>(&made), made.generation});
  }

  void on_finished(block& finished) override { pinned_buffer_table<Lazy>::remove(finished.data); }

  void limit_idle_memory() override {
    if (deferred_bytes_ > limit_) collect();
    if (deferred_bytes_ > limit_) reclaim();
    cache_.keep_at_most(limit_);
  }

  void trim_allocator() override { cache_.keep_at_most(0); }

  pinned_cache<Lazy>& cache_;
  std::size_t limit_;
};

}  // namespace ferry::detail
