#pragma once

// The laws of a backend's device, for any test framework.

#include <ferry/backend/any_device.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

/// Checks one group of laws on fresh resources. Each check returns the law broken, or null.
class backend_law_checker {
 public:
  explicit backend_law_checker(backend::any_device device) : device_{std::move(device)} {}
  backend_law_checker(const backend_law_checker&) = delete;
  backend_law_checker& operator=(const backend_law_checker&) = delete;

  ~backend_law_checker() {
    // On a broken device either kind of wait may return early, and queued work uses this object.
    attempt([this] { device_.synchronize_device(); });
    for (const stream_ref stream : streams_) attempt([&, this] { device_.synchronize(stream); });
    attempt([this] { wait_for_host_functions(); });
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
    for (const stream_ref stream : streams_) device_.destroy_stream(stream);
  }

  const char* streams() {
    const stream_ref first = stream();
    if (first.get() == stream().get()) return "two streams have one handle";
    if (device_.capture_of(first) != capture_id::none || device_.is_capturing(first))
      return "a new stream is in a capture";
    delay(first);
    device_.synchronize(first);
    if (delays_done_ == 0) return "synchronize returned before a host function had run";
    if (delays_done_ > 1) return "a host function ran twice";

    const stream_ref destroyed = device_.create_stream();
    {
      const finally destroy{[&, this] { device_.destroy_stream(destroyed); }};
      delay(destroyed);
    }
    device_.synchronize_device();
    return delayed() ? "synchronize_device returned before a destroyed stream's work was done"
                     : nullptr;
  }

  const char* memory() {
    for (const std::size_t bytes : {std::size_t{1}, std::size_t{1}, size + 1, 3 * mib}) {
      const std::byte* const block = allocate(bytes);
      if (block == nullptr || address_of(block) % device_alignment != 0)
        return "a block is null, or not aligned to 256 bytes";
      if (!lies_in(block, bytes, space::device))
        return "locate does not give a block as this device's memory, with its bounds";
    }
    if (device_.locate(pages_.data()).kind != space::pageable)
      return "locate does not give ordinary memory as pageable";
    device_.pin(pages_.data(), size);
    const bool pinned = lies_in(pages_.data(), size, space::pinned);
    device_.unpin(pages_.data());
    if (!pinned) return "locate does not give a pinned range as pinned, with its bounds";
    if (device_.locate(pages_.data()).kind != space::pageable)
      return "memory is still pinned after unpin";
    if (device_.is_dry()) return nullptr;
    try {
      allocate(std::size_t{1} << 50);
    } catch (const error& refusal) {
      if (refusal.code() == errc::out_of_memory) return nullptr;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it breaks the law too
    }
    return "allocating a pebibyte did not throw errc::out_of_memory";
  }

  const char* events() {
    const stream_ref first = stream();
    const stream_ref second = stream();
    auto* const event = device_.create_event();
    undo_.emplace_back([this, event] { device_.destroy_event(event); });
    delay(first);
    device_.record_event(event, first);
    if (device_.query_event(event) && delayed()) return "an event was ready before its work was";
    device_.synchronize_event(event);
    if (delayed()) return "synchronize_event returned before the event's work was done";
    if (!device_.query_event(event)) return "an event was not ready after synchronize_event";

    for (const bool record_again : {false, true}) {
      delay(first);
      device_.record_event(event, first);
      device_.wait_event(second, event);
      if (record_again) device_.record_event(event, stream());
      device_.synchronize(second);
      if (delayed()) {
        return record_again ? "recording an event again changed an earlier wait for it"
                            : "a stream did not wait for an event";
      }
    }
    return nullptr;
  }

  /// Each operation is queued behind slow work that it must follow, and is mirrored in `expected_`.
  const char* copies() {
    if (device_.is_dry()) return nullptr;
    const stream_ref on = stream();
    std::byte* const block = allocate(size);
    std::byte* const host = pinned();
    expected_.assign(host, host + size);
    device_.copy(on, host, block, size);
    if (!holds_expected(on, block)) return "a copy to the device and back changed the bytes";

    overwrite_late(on, block);
    device_.copy(on, block + 1, block + 2001, 999);
    std::copy_n(&expected_[1], 999, &expected_[2001]);
    if (!holds_expected(on, block)) return "a copy within the device is wrong, or out of order";

    overwrite_late(on, block);
    device_.memset(on, block + 3, std::byte{0xA5}, 1001);
    std::fill_n(&expected_[3], 1001, std::byte{0xA5});
    if (!holds_expected(on, block)) return "a memset is wrong, or out of order";

    overwrite_late(on, block);
    device_.copy_2d(on, host + 5, 40, block + 7, 100, 33, 9);
    for (std::size_t row = 0; row < 9; ++row)
      std::copy_n(host + 5 + row * 40, 33, &expected_[7 + row * 100]);
    if (!holds_expected(on, block)) return "a 2D copy is wrong, or out of order";

    overwrite_late(on, block);
    const std::array<const void*, 3> from{host + 1, host + 500, host + 77};
    const std::array<std::size_t, 3> offsets{3000, 9, 1500};
    const std::array<std::size_t, 3> bytes{1, 300, 1000};
    std::array<void*, 3> to{};
    for (std::size_t i = 0; i < to.size(); ++i) {
      to[i] = block + offsets[i];
      std::copy_n(static_cast<const std::byte*>(from[i]), bytes[i], &expected_[offsets[i]]);
    }
    device_.copy_batch(on, from, to, bytes);
    return holds_expected(on, block) ? nullptr : "a batched copy is wrong, or out of order";
  }

  /// A block is freed on a busy stream that has yet to write it, and another stream asks for one.
  const char* pools() {
    auto* const pool = device_.create_pool();
    if (pool == nullptr) return nullptr;
    undo_.emplace_back([this, pool] { device_.destroy_pool(pool); });
    const stream_ref first = stream();
    const stream_ref second = stream();
    pinned();
    void* const earlier = device_.allocate_async(pool, first, size);
    {
      const finally give_back{[&, this] { device_.free_async(pool, first, earlier); }};
      delay(first);
      device_.memset(first, earlier, std::byte{1}, size);
    }
    auto* const later = static_cast<std::byte*>(device_.allocate_async(pool, second, size));
    undo_.emplace_back([this, pool, second, later] { device_.free_async(pool, second, later); });
    if (address_of(later) % device_alignment != 0 || !lies_in(later, size, space::device))
      return "a pool's block is not aligned device memory";
    device_.memset(second, later, std::byte{2}, size);
    device_.synchronize(second);
    device_.trim_pool(pool);
    expected_.assign(size, std::byte{2});
    return device_.is_dry() || holds_expected(first, later)
               ? nullptr
               : "a pool gave another stream a block that was still in use";
  }

 private:
  static constexpr std::size_t size = 4 * kib;

  stream_ref stream() {
    streams_.reserve(streams_.size() + 1);
    return streams_.emplace_back(device_.create_stream());
  }

  std::byte* allocate(std::size_t bytes) {
    void* const block = device_.allocate(bytes);
    if (block != nullptr) undo_.emplace_back([this, block] { device_.free(block); });
    return static_cast<std::byte*>(block);
  }

  /// Pins `pages_`: `size` varied bytes to copy from, then room to copy back to.
  std::byte* pinned() {
    for (std::size_t i = 0; i < size; ++i) pages_.data()[i] = static_cast<std::byte>(i % 251);
    device_.pin(pages_.data(), 2 * size);
    undo_.emplace_back([this] { device_.unpin(pages_.data()); });
    return pages_.data();
  }

  bool lies_in(const std::byte* data, std::size_t bytes, space kind) const {
    return std::ranges::all_of(std::array{data, data + bytes - 1}, [&, this](const std::byte* at) {
      const location found = device_.locate(at);
      return found.kind == kind && found.begin <= address_of(data) &&
             found.end >= address_of(data) + bytes &&
             (kind != space::device || found.device == device_.ordinal());
    });
  }

  /// Queues a slow host function. A synchronous device has run it by the time this returns.
  void delay(stream_ref on) {
    device_.launch_host_function(
        on,
        [](void* done) {
          std::this_thread::sleep_for(std::chrono::milliseconds{20});
          ++*static_cast<std::atomic<int>*>(done);
        },
        &delays_done_);
    ++delays_;
  }

  [[nodiscard]] bool delayed() const noexcept { return delays_done_ < delays_; }

  /// It gives up after a second, since a broken device may never run them.
  void wait_for_host_functions() const {
    for (int tries = 0; tries < 1000 && delayed(); ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }

  /// Zeroes the block now, and restores it after a delay. So work that runs too early shows.
  void overwrite_late(stream_ref on, std::byte* block) {
    device_.memset(on, block, std::byte{0}, size);
    delay(on);
    device_.copy(on, pages_.data(), block, size);
    expected_.assign(pages_.data(), pages_.data() + size);
  }

  bool holds_expected(stream_ref on, const std::byte* block) {
    std::byte* const back = pages_.data() + size;
    device_.copy(on, block, back, size);
    device_.synchronize(on);
    return std::equal(expected_.begin(), expected_.end(), back);
  }

  backend::any_device device_;
  host_pages pages_{2 * size};
  std::vector<std::byte> expected_;
  std::vector<stream_ref> streams_;
  std::vector<std::function<void()>> undo_;
  int delays_ = 0;
  std::atomic<int> delays_done_{0};
};

}  // namespace detail

namespace testing {

/// Opens `policy`'s default device, and tries its streams, memory, events, copies and pools. It
/// needs 4 MiB there, and a fraction of a second. Returns the first law of `backend::device` or of
/// an optional concept that it breaks, or an empty string. A failure of `open` is thrown.
template <backend_policy Policy>
[[nodiscard]] std::string broken_backend_law(Policy policy) {
  using check = detail::backend_law_checker;
  const backend::any_device device{detail::open_device(policy, std::nullopt, std::nullopt)};
  try {
    for (const auto laws :
         {&check::streams, &check::memory, &check::events, &check::copies, &check::pools}) {
      check fresh{device};
      if (const char* const law = (fresh.*laws)()) return law;
    }
  } catch (const std::exception& failure) {
    return detail::join("a valid call threw: ", failure.what());
  }
  return {};
}

}  // namespace testing
}  // namespace ferry
