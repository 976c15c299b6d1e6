#pragma once

#include <ferry/core/detail/config.hpp>

#include <cstdint>

namespace ferry {
namespace detail {

/// The threads of a thread block that encodes or decodes.
inline constexpr unsigned codec_threads = 128;

enum class reduction : unsigned char { sum, min, max };

struct scan_result {
  std::int64_t before;  ///< Of the lower ranks. Only a sum has it.
  std::int64_t all;
};

FERRY_DETAIL_HOST_DEVICE constexpr std::int64_t combined(reduction how, std::int64_t a,
                                                         std::int64_t b) noexcept {
  if (how == reduction::sum)
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  return (a < b) == (how == reduction::min) ? a : b;
}

/// What joins several host threads into a group. Only the law suite has such groups.
class host_group {
 public:
  virtual scan_result scan(unsigned rank, reduction how, std::int64_t value) noexcept = 0;

 protected:
  ~host_group() = default;
};

#ifdef __CUDA_ARCH__
[[gnu::noinline]] inline __device__ scan_result scan_thread_block(reduction how,
                                                                  std::int64_t value) {
  constexpr unsigned warps = codec_threads / 32;
  __shared__ std::int64_t of_warp[warps];  // NOLINT(modernize-avoid-c-arrays)
  const unsigned lane = threadIdx.x % 32;
  std::int64_t so_far = value;
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    const std::int64_t lower = __shfl_up_sync(~0U, so_far, distance);
    if (lane >= distance) so_far = combined(how, lower, so_far);
  }
  const std::int64_t in_warp = __shfl_up_sync(~0U, so_far, 1);
  __syncthreads();  // the last scan's results have been read
  if (lane == 31) of_warp[threadIdx.x / 32] = so_far;
  __syncthreads();
  scan_result result{lane != 0 ? in_warp : 0, of_warp[0]};
  for (unsigned warp = 1; warp < warps; ++warp) {
    if (warp == threadIdx.x / 32) result.before = combined(how, result.all, result.before);
    result.all = combined(how, result.all, of_warp[warp]);
  }
  return result;
}
#endif

}  // namespace detail

namespace codec {

/// The threads that encode or decode one block together: a thread block on the device, and one
/// thread on the host.
///
/// Every thread must make the same calls in the same order, `rank` and `size` aside. Each of those
/// calls waits for all threads, and then each thread sees what the others wrote before it.
class group {
 public:
  /// The calling host thread alone.
  group() = default;

  FERRY_DETAIL_HOST_DEVICE group(detail::host_group* others, unsigned rank, unsigned size) noexcept
      : others_{others}, rank_{rank}, size_{size} {}

  /// This thread's number, which is below `size()`.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned rank() const noexcept { return rank_; }
  /// A power of two, up to 128.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned size() const noexcept { return size_; }

  FERRY_DETAIL_HOST_DEVICE void sync() const noexcept {
#ifdef __CUDA_ARCH__
    __syncthreads();
#else
    static_cast<void>(sum(0));
#endif
  }

  /// These three take a value from each thread, and give every thread the same result.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::int64_t sum(std::int64_t value) const noexcept {
    return scan(detail::reduction::sum, value).all;
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::int64_t min(std::int64_t value) const noexcept {
    return scan(detail::reduction::min, value).all;
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::int64_t max(std::int64_t value) const noexcept {
    return scan(detail::reduction::max, value).all;
  }

  /// The sum of the values of the threads with a lower rank.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::int64_t exclusive_sum(
      std::int64_t value) const noexcept {
    return scan(detail::reduction::sum, value).before;
  }

 private:
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE detail::scan_result scan(
      detail::reduction how, std::int64_t value) const noexcept {
#ifdef __CUDA_ARCH__
    return detail::scan_thread_block(how, value);
#else
    return others_ != nullptr ? others_->scan(rank_, how, value) : detail::scan_result{0, value};
#endif
  }

  detail::host_group* others_ = nullptr;
  unsigned rank_ = 0;
  unsigned size_ = 1;
};

}  // namespace codec
}  // namespace ferry
