#pragma once

#include <ferry/core/size.hpp>

#include <cstddef>
#include <functional>
#include <stop_token>

namespace ferry {

/// Told after each chunk how many input elements are wholly done. It runs on the calling thread.
using progress_function = std::function<void(std::size_t done, std::size_t total)>;

/// How to watch a long `run`.
struct run_options {
  progress_function on_progress = nullptr;
  /// Once a stop is requested no further chunk starts, and the call throws `errc::cancelled`.
  std::stop_token stop{};  // NOLINT(readability-redundant-member-init): g++ warns of a missing one
};

/// How `for_each_chunk` cuts its inputs, and joins its outputs.
struct chunk_options {
  /// The records on each side of a chunk that its inputs show too, as far as there are any.
  any_size halo = 0;
  /// The elements of a record, such as a row. No record is cut, and the inputs hold whole ones.
  any_size multiple_of = 1;
  /// Each chunk says how many elements it wrote, and those are joined in order.
  bool varying = false;
  /// With `varying`, the most elements that a chunk writes for each of its own.
  any_size expansion = 1;
  /// What a chunk queues runs after all that the chunk before it queued. Copies still overlap.
  bool in_order = false;
  /// As in `run_options`.
  progress_function on_progress = nullptr;
  std::stop_token stop{};  // NOLINT(readability-redundant-member-init): g++ warns of a missing one
};

}  // namespace ferry
