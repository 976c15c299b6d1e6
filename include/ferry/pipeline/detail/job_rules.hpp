#pragma once

// The options of a chunked job, and the checks on them that need no engine.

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

struct job_rules {
  const progress_function& on_progress;
  const std::stop_token& stop;
  std::size_t halo = 0;    ///< In records.
  std::size_t record = 1;  ///< In elements.
  bool varying = false;
  std::size_t expansion = 1;
  bool in_order = false;
  bool elementwise = false;        ///< An output may be the very memory that the work reads.
  std::size_t output_record = 0;   ///< The most outputs of a record. `fit` sets it if it is 0.
  std::size_t scratch_factor = 1;  ///< A stage's largest input, as a multiple of the larger end.
  std::size_t length = 0;          ///< `fit` sets these two.
  bool open_ended = false;         ///< The source has no length, and `length` is only a limit.

  // What a pipeline has instead of the engine's policies.
  const any_streams* streams = nullptr;
  const any_staging* staging = nullptr;
  allocator_override allocator{};

  [[nodiscard]] std::size_t halo_elements() const noexcept { return halo * record; }
  [[nodiscard]] element_range with_halo(element_range own, std::size_t end) const noexcept {
    return own.widened(halo_elements(), end);
  }

  /// Refuses ends that do not go together. Limits the halo to the inputs' length, and each output
  /// to the most that can be written. Returns the inputs' length.
  std::size_t fit(const char* call, std::span<const endpoint> inputs, std::span<endpoint> outputs) {
    if (record == 0 || expansion == 0)
      fail(errc::invalid_argument, "ferry::", call, ": multiple_of and expansion may not be 0");
    if (!varying && expansion != 1)
      fail(errc::invalid_argument, "ferry::", call, ": an expansion needs varying outputs");
    if (output_record == 0) output_record = times(record, expansion);
    open_ended = inputs.front().read_some != nullptr;
    length = inputs.front().length();
    check_inputs(call, inputs);
    if (open_ended)
      length = std::max<std::size_t>(length / std::max(record, output_record), 1) * record;
    if (length % record != 0) {
      fail(errc::invalid_argument, "ferry::", call, ": ", length,
           " elements are not whole records of ", record);
    }
    const std::size_t most = times(length / record, output_record);
    for (endpoint& output : outputs) {
      if (!varying && !open_ended) check_output(call, inputs.front(), output, most);
      // So that only what can be written counts as overlap.
      output.size = std::min(output.size, most);
    }
    halo = std::min(halo, length / record);
    return length;
  }

 private:
  void check_inputs(const char* call, std::span<const endpoint> inputs) const {
    for (const endpoint& input : inputs) {
      if (input.part == column_part::values && halo != 0)
        fail(errc::invalid_argument, "ferry::", call, ": a ragged input cannot have a halo");
      if (input.length() == length) continue;
      fail(errc::out_of_range, "ferry::", call, ": the inputs' lengths differ: ", length, " and ",
           input.length(),
           input.part == column_part::offsets ? "; offsets have one more than there are rows" : "");
    }
  }

  void check_output(const char* call, const endpoint& input, const endpoint& output,
                    std::size_t count) const {
    if (output.has_shape && output.size != count)
      fail(errc::out_of_range, "ferry::", call, ": the destination's shape has ", output.size,
           " elements, for ", count);
    if (output_record == record && input.row != 0 && output.row != 0 && input.row != output.row)
      fail(errc::out_of_range, "ferry::", call, ": the rows differ: ", input.row, " and ",
           output.row, " elements");
    check_fits(call, count, output.size);
  }
};

/// What a call reports as its size. It is 0 if that is not known.
inline std::size_t input_bytes(std::span<const endpoint> inputs) noexcept {
  std::size_t bytes = 0;
  for (const endpoint& input : inputs) {
    if (input.read_some == nullptr) bytes += input.size * input.element_bytes;
  }
  return bytes;
}

/// What the inputs, or the outputs, need together.
struct side_summary {
  explicit side_summary(std::span<const endpoint> ends) noexcept {
    for (const endpoint& end : ends) {
      if (end.part != column_part::values) bytes += end.element_bytes;
      on_host = on_host || !end.device;
      staged = staged || end.staged();
      functions = functions || end.function;
      in_turn = in_turn || end.function.in_turn;
      needs_slots = needs_slots || (end.staged() && end.shaped);
    }
  }

  std::size_t bytes = 0;  ///< The sum of their element sizes, without ragged values.
  bool on_host = false;
  bool staged = false;
  bool functions = false;
  bool in_turn = false;
  bool needs_slots = false;  ///< The driver cannot copy one of them.
};

}  // namespace ferry::detail
