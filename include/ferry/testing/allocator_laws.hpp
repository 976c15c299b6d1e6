#pragma once

// The laws of allocator and pinned policies, for any test framework.

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/backend/gpu.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pinned/policy.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <random>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

/// Checks the laws of an allocator. It has at most 8 blocks of 1 MiB at a time.
class allocator_law_checker {
 public:
  allocator_law_checker(const driver_ptr& device, any_allocator& allocator, space kind)
      : driver_{*device},
        allocator_{allocator},
        kind_{kind},
        first_{make_stream(device)},
        second_{make_stream(device)} {}

  allocator_law_checker(const allocator_law_checker&) = delete;
  allocator_law_checker& operator=(const allocator_law_checker&) = delete;

  ~allocator_law_checker() {
    while (!live_.empty()) free_block(live_.size() - 1);
    attempt([this] { driver_.synchronize(first_.get()); });
  }

  std::string run(std::uint64_t seed, std::size_t rounds) try {
    std::mt19937_64 random{seed};
    for (std::size_t round = 0; round < rounds; ++round) {
      if (live_.size() == 8 || (!live_.empty() && random() % 3 == 0))
        free_block(random() % live_.size());
      if (random() % 16 == 0) allocator_.trim();
      if (const char* law = allocate_block(1 + random() % (mib >> random() % 20)))
        return join(law, " (seed ", seed, ", round ", round, ")");
    }
    while (!live_.empty()) free_block(0);
    if (!refuses_too_much()) return "it gave more memory than any device has";
    if (allocator_.reuses == reuse::in_stream_order && !keeps_stream_order()) {
      return "it is stream_ordered, yet gave another stream a block that was still in use";
    }
    if (allocator_.reuses == reuse::at_once && !keeps_freed_memory())
      return "it has enable_reuse_at_once, yet a freed block is no longer device memory";
    if (allocator_.reuses != reuse::when_done && !leaves_busy_blocks_alone())
      return "it changed a freed block that was still in use";
    return {};
  } catch (const std::exception& failure) {
    return join("it threw: ", failure.what());
  }

 private:
  struct held {
    void* data;
    std::size_t bytes;
  };

  /// Null if it says that it is exhausted, in any of the allowed ways.
  void* try_allocate(stream_ref stream, std::size_t bytes) try {
    return allocator_.allocate(stream, bytes, device_alignment);
  } catch (const std::bad_alloc&) {
    return nullptr;
  } catch (const error& failure) {
    if (failure.code() != errc::out_of_memory) throw;
    return nullptr;
  }

  const char* allocate_block(std::size_t bytes) {
    void* const data = try_allocate(first_.get(), bytes);
    if (data == nullptr) return "it ran out with under 8 MiB in use, so it loses what is freed";
    const auto shares_bytes = [&](const held& other) {
      return overlap(data, bytes, other.data, other.bytes);
    };
    if (std::any_of(live_.begin(), live_.end(), shares_bytes)) return "two blocks in use overlap";
    live_.push_back({data, bytes});
    if (address_of(data) % device_alignment != 0) return "a block is not aligned";
    driver_.synchronize(first_.get());
    for (const held& each : live_) {
      for (const std::size_t at : {std::size_t{0}, each.bytes - 1}) {
        const space found = driver_.locate(static_cast<std::byte*>(each.data) + at).kind;
        if (found != kind_ && (found != space::managed || kind_ != space::device))
          return "a block in use is not all memory of its kind";
      }
    }
    return nullptr;
  }

  void free_block(std::size_t index) noexcept {
    allocator_.deallocate(first_.get(), live_[index].data, live_[index].bytes, device_alignment);
    live_.erase(live_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  bool refuses_too_much() {
    constexpr std::size_t too_much = std::size_t{1} << 50;
    void* const data = try_allocate(first_.get(), too_much);
    if (data != nullptr) live_.push_back({data, too_much});
    return data == nullptr;
  }

  bool keeps_freed_memory() {
    void* const data = allocator_.allocate(first_.get(), mib, device_alignment);
    allocator_.deallocate(first_.get(), data, mib, device_alignment);
    driver_.synchronize(first_.get());
    const space found = driver_.locate(data).kind;
    return found == space::device || found == space::managed;
  }

  void keep_busy(stream_ref stream) {
    driver_.call(
        stream, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds{100}); },
        nullptr);
  }

  /// A block is freed while a busy stream has yet to read it.
  bool leaves_busy_blocks_alone() {
    live_.push_back({allocator_.allocate(first_.get(), 1, device_alignment), 1});
    void* const data = allocator_.allocate(first_.get(), mib, device_alignment);
    driver_.fill(first_.get(), data, mib, std::array{std::byte{3}});
    driver_.synchronize(first_.get());
    keep_busy(first_.get());
    driver_.copy(first_.get(), data, live_.back().data, 1);
    const owned_stream& freed_on = allocator_.reuses == reuse::at_once ? second_ : first_;
    allocator_.deallocate(freed_on.get(), data, mib, device_alignment);
    std::byte found{};
    driver_.copy(first_.get(), live_.back().data, &found, 1);
    driver_.synchronize(first_.get());
    driver_.synchronize(second_.get());
    return found == std::byte{3};
  }

  /// A block is freed on a busy stream that has yet to write it, and another stream asks for one.
  bool keeps_stream_order() {
    const auto mark = [&, this](stream_ref stream, void* data, std::byte value) {
      driver_.fill(stream, data, mib, std::array{value});
    };
    driver_.has_kernels();
    void* const earlier = allocator_.allocate(first_.get(), mib, device_alignment);
    keep_busy(first_.get());
    mark(first_.get(), earlier, std::byte{1});
    allocator_.deallocate(first_.get(), earlier, mib, device_alignment);
    live_.push_back({allocator_.allocate(second_.get(), mib, device_alignment), mib});
    mark(second_.get(), live_.back().data, std::byte{2});
    driver_.synchronize(second_.get());
    std::byte found{};
    driver_.copy(first_.get(), live_.back().data, &found, 1);
    driver_.synchronize(first_.get());
    return found == std::byte{2};
  }

  driver& driver_;
  any_allocator& allocator_;
  space kind_;
  owned_stream first_;
  owned_stream second_;
  std::vector<held> live_;
};

/// Gives a pinned policy the interface of an allocator policy.
template <class Policy>
struct pinned_as_allocator {
  using axis = allocator::axis;

  void attach(const backend::any_device& device, const options& sizes) {
    attach_policy(policy, device, sizes);
  }
  void* allocate(stream_ref, std::size_t bytes, std::size_t alignment) {
    if constexpr (pinned::enable_allocate_staging<Policy>) {
      if (bytes % 2 == 1) return policy.allocate_staging(bytes, alignment);
    }
    return policy.allocate(bytes, alignment);
  }
  void deallocate(stream_ref, void* data, std::size_t bytes, std::size_t alignment) noexcept {
    policy.deallocate(data, bytes, alignment);
  }

  Policy policy;
};

}  // namespace detail

namespace testing {

/// Gives `policy` `rounds` seeded requests on `Backend`, for which it needs 16 MiB. Returns the
/// first law of `allocator_policy` that it breaks, or an empty string.
template <backend_policy Backend = backend::gpu, allocator_policy Policy>
[[nodiscard]] std::string broken_allocator_law(Policy policy, std::uint64_t seed = 0,
                                               std::size_t rounds = 500) {
  Backend opener{};
  const detail::driver_ptr device = detail::open_device(opener, std::nullopt, std::nullopt);
  const detail::driver_scope scope{*device};
  detail::erased_allocator<Policy> erased{std::move(policy), device,
                                          options{.device_budget = 16 * detail::mib}};
  return detail::allocator_law_checker{device, erased, detail::space::device}.run(seed, rounds);
}

/// The same for `pinned_policy`.
template <backend_policy Backend = backend::gpu, pinned_policy Policy>
[[nodiscard]] std::string broken_pinned_law(Policy policy, std::uint64_t seed = 0,
                                            std::size_t rounds = 200) {
  using adapted = detail::pinned_as_allocator<Policy>;
  Backend opener{};
  const detail::driver_ptr device = detail::open_device(opener, std::nullopt, std::nullopt);
  const detail::driver_scope scope{*device};
  detail::erased_allocator<adapted> erased{adapted{std::move(policy)}, device, options{}};
  return detail::allocator_law_checker{device, erased, detail::space::pinned}.run(seed, rounds);
}

}  // namespace testing
}  // namespace ferry
