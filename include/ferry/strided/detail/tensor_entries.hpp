#pragma once

// Strided views, conversions and files as entries of batches. One that is flat or pitched memory
// once it is simplified becomes ordinary entries. Any other is deferred.

#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/memory/host_buffer.hpp>
#include <ferry/strided/detail/batch_steps.hpp>
#include <ferry/strided/detail/on_device.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace ferry::detail {

/// The same operands, on a packed copy of the host's elements.
inline tensor_operands with_source_copied(tensor_operands what) {
  const std::size_t element_bytes = what.from.element_bytes;
  strided_copy distinct = without_repeats(what.pairs);
  const auto kept = std::make_shared<host_buffer<std::byte>>(distinct.size() * element_bytes);
  strided_bytes{pointer_to(distinct.from), element_bytes, distinct.from_axes()}.gather(0, *kept);
  distinct.pack_from(address_of(kept->data()), element_bytes);
  what.pairs.from = distinct.from;
  std::ranges::copy(distinct.axes, what.pairs.axes.begin());
  what.pairs = simplified(std::move(what.pairs));
  what.from.said_pinned = false;
  what.from.owner = kept;
  return what;
}

inline void add_tensor(entry_list& batch, tensor_operands what, entry_kind kind) {
  if (what.size == 0) return;
  if (kind == entry_kind::copied && what.from.addressable() && !as_box(what))
    what = with_source_copied(std::move(what));
  const std::optional<box_pair> pair = as_box(what);
  if (!pair) {
    const std::size_t bytes = bytes_in(what);
    batch.add_deferred(std::make_shared<const tensor_operands>(std::move(what)), bytes,
                       submit_in_steps);
    return;
  }
  const host_box host{host_reach(what), pair->shape, pair->first};
  const device_box remote{remote_reach(what), pair->shape, pair->second};
  kind == entry_kind::copied ? batch.add_copied(host, remote) : batch.add_borrowed(host, remote);
}

/// A fill is an entry for each run.
inline void add_tensor_fill(entry_list& batch, const tensor_end& to,
                            std::span<const std::byte> pattern) {
  if (to.size == 0) return;
  strided_copy runs = places_to_fill(to);
  const device_bytes reach = device_reach(runs, to.memory);
  const std::size_t run_bytes = take_run(runs, pattern.size());
  batch.add_fill(pattern, reach, runs.size(), run_bytes,
                 [&](std::size_t run) { return place_of(runs, run).first - runs.from; });
}

}  // namespace ferry::detail
