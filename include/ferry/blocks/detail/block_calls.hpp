#pragma once

// The overloads by which an engine's calls and a batch's take a selection.

#include <ferry/blocks/detail/block_entries.hpp>
#include <ferry/blocks/detail/block_transfer.hpp>
#include <ferry/blocks/selection.hpp>

namespace ferry::detail {

template <class Source, class Destination>
concept either_selects = selection<Source> || selection<Destination>;

template <class Source, class Destination>
  requires either_selects<Source, Destination>
block_operands upload_operands(const char* call, Source& source, Destination& destination) {
  return block_operands_of(call, source, destination);
}

template <class Source, class Destination>
  requires either_selects<Source, Destination>
block_operands download_operands(const char* call, Source& source, Destination& destination) {
  return block_operands_of(call, source, destination);
}

template <class Source, class Destination>
  requires either_selects<Source, Destination>
void copy_call(engine_state& engine, Source& source, Destination& destination) {
  const block_operands what = block_operands_of("copy", source, destination);
  if (const std::size_t bytes = bytes_in(what); bytes != 0)
    engine.perform("copy", bytes, under_capture::works, [&] { execute(engine, what); });
}

template <class Source, class Destination>
  requires either_selects<Source, Destination>
void record_entries(entry_list& batch, const char* call, Source& source, Destination& destination) {
  const block_operands what = block_operands_of(call, source, destination);
  known_ids ids;
  as_call(call, 0, [&] {
    // A batch knows its device buffers, but not its pinned ones.
    for (std::size_t i = 0; i < what.host().planes; ++i) check_alive(what.host().plane(i).from);
    ids.copy_from(what);
  });
  if (bytes_in(what) != 0) add_entries(batch, what, ids);
}

}  // namespace ferry::detail
