#pragma once

#include <ferry/core/size.hpp>

#include <cstddef>
#include <functional>
#include <stop_token>

namespace ferry {

/// Called after each chunk, on the calling thread, with the number of finished input elements.
using progress_function = std::function<void(std::size_t done, std::size_t total)>;

/// Progress and cancellation for a long `run`.
struct run_options {
  progress_function on_progress = nullptr;
  /// Once a stop is requested no further chunk starts, and the call throws `errc::cancelled`.
  std::stop_token stop{};  // NOLINT(readability-redundant-member-init): g++ warns of a missing one
};

/// How `for_each_chunk` splits its inputs, and joins its outputs.
struct chunk_options {
  /// The extra records on each side of a chunk that its input views include, where they exist.
  any_size halo = 0;
  /// The elements of a record, such as a row. None is split, and the inputs hold whole records.
  any_size multiple_of = 1;
  /// Each chunk says how many elements it wrote, and those are joined in order.
  bool varying = false;
  /// With `varying`, the most elements that a chunk writes for each input element.
  any_size expansion = 1;
  /// What a chunk queues runs after all that the chunk before it queued. Copies still overlap.
  bool in_order = false;
  /// As in `run_options`.
  progress_function on_progress = nullptr;
  std::stop_token stop{};  // NOLINT(readability-redundant-member-init): g++ warns of a missing one
};

}  // namespace ferry
