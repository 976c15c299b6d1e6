#pragma once

// How a chunked job is cut, and the checks that need no engine. Pure.

#include <ferry/core/error.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/scratch_pool.hpp>
#include <ferry/staging/detail/any_staging.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <stop_token>

namespace ferry::detail {

/// Elements `[begin, end)` of a whole input or output.
struct element_range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] constexpr std::size_t size() const noexcept { return end - begin; }

  /// With `margin` more on each side, as far as `length` goes.
  [[nodiscard]] constexpr element_range widened(std::size_t margin,
                                                std::size_t length) const noexcept {
    return {begin - std::min(margin, begin), end + std::min(margin, length - end)};
  }
};

struct job_rules {
  const progress_function& on_progress;
  const std::stop_token& stop;
  std::size_t halo = 0;    ///< In records.
  std::size_t record = 1;  ///< In elements.
  bool varying = false;
  std::size_t expansion = 1;
  bool in_order = false;
  bool elementwise = false;  ///< An output may be the very memory that the work reads.

  // What a pipeline has instead of the engine's policies.
  const any_streams* streams = nullptr;
  const any_staging* staging = nullptr;
  allocator_override allocator{};

  [[nodiscard]] std::size_t halo_elements() const noexcept { return halo * record; }
  [[nodiscard]] element_range with_halo(element_range own, std::size_t length) const noexcept {
    return own.widened(halo_elements(), length);
  }

  /// Refuses ends that do not go together. Cuts the halo, and outputs of a fixed length, to the
  /// inputs' length, which it returns.
  std::size_t fit(const char* call, std::span<const endpoint> inputs, std::span<endpoint> outputs) {
    const std::size_t length = inputs.front().size;
    if (record == 0 || expansion == 0)
      fail(errc::invalid_argument, "ferry::", call, ": multiple_of and expansion may not be 0");
    if (!varying && expansion != 1)
      fail(errc::invalid_argument, "ferry::", call, ": an expansion needs varying outputs");
    for (const endpoint& input : inputs) {
      if (input.size == length) continue;
      fail(errc::out_of_range, "ferry::", call, ": the inputs' lengths differ: ", length, " and ",
           input.size);
    }
    if (length % record != 0) {
      fail(errc::invalid_argument, "ferry::", call, ": ", length,
           " elements are not whole records of ", record);
    }
    for (endpoint& output : outputs) {
      if (!varying) check_fits(call, length, output.size);
      // So that only what can be written counts as overlap.
      if (output.size / expansion >= length) output.size = length * expansion;
    }
    halo = std::min(halo, length / record);
    return length;
  }
};

/// What the inputs, or the outputs, need together.
struct side_summary {
  explicit side_summary(std::span<const endpoint> ends) noexcept {
    for (const endpoint& end : ends) {
      bytes += end.element_bytes;
      on_host = on_host || !end.device;
      staged = staged || end.staged();
      functions = functions || end.function;
      in_turn = in_turn || end.function.in_turn;
    }
  }

  std::size_t bytes = 0;  ///< Of one element of each.
  bool on_host = false;
  bool staged = false;
  bool functions = false;
  bool in_turn = false;
};

}  // namespace ferry::detail
