#pragma once

#include <ferry/batch/batch_base.hpp>
#include <ferry/memory/transferable.hpp>

namespace ferry {
namespace detail {

// A batch outlives the call, so not even its device source may be a temporary buffer.
template <class Source, class Destination>
using why_no_read = decltype(first_of(
    why_not_batched<Destination>{}, why_no_blocking_download<Source, Destination>{},
    why_no_borrow<Source>{}, why_not_recorded<Source>{}, why_not_recorded<Destination>{}));

template <class Source, class SourceIds, class Destination, class DestinationIds>
using why_no_block_read = decltype(first_of(
    why_no_blocks<side::device, Source, side::host, Destination>{}, why_no_borrow<Source>{},
    why_no_ids<SourceIds>{}, why_no_ids<DestinationIds>{}));

}  // namespace detail

/// `downloadable_to`, from a source that is still there after the call.
template <class Source, class Destination>
concept readable_to = detail::accepted<detail::why_no_read<Source, Destination>>;

/// Device and host memory of one element type that outlive the call, each with its `block_ids`.
template <class Source, class SourceIds, class Destination, class DestinationIds>
concept block_readable =
    detail::accepted<detail::why_no_block_read<Source, SourceIds, Destination, DestinationIds>>;

/// Reads, to submit together. The destinations end as if they were read one by one, in order, and
/// must stay where they are for as long as the batch may be submitted.
/// A rejected entry throws `ferry::error` with its index, and leaves the batch as it was.
class read_batch : public detail::batch_base {
 public:
  using batch_base::batch_base;

  /// Records a read, and moves nothing until a submit. The batch owns neither side.
  template <class Source, class Destination>
    requires readable_to<Source, Destination>
  [[gnu::flatten]] void read(Source&& source, Destination&& destination) {
    list().record([&, this] {
      if constexpr (detail::tensor<Source> || detail::tensor<Destination> ||
                    detail::file_end<Destination>) {
        record_tensor(list(), "read", source, destination, detail::entry_kind::borrowed);
      } else if constexpr (detail::has_stand_in<Source> || detail::has_stand_in<Destination>) {
        record_entries(list(), "read", source, destination);
      } else {
        list().add_borrowed(detail::target_of("read", source, destination),
                            detail::bytes_of("read", source));
      }
    });
  }

  /// Reads block `source_ids[i]` to block `destination_ids[i]`, for every `i`. A block is
  /// `block_length` elements. It reads the ids now.
  template <class Source, class SourceIds, class Destination, class DestinationIds>
    requires block_readable<Source, SourceIds, Destination, DestinationIds>
  void read_blocks(Source&& source, const SourceIds& source_ids, Destination&& destination,
                   const DestinationIds& destination_ids, any_size block_length) {
    add_blocks("read_blocks", destination, destination_ids, source, source_ids, block_length);
  }

  // clang-format off
  template <class S, class D, class Why = detail::why_no_read<S, D>> requires(!detail::accepted<Why>)
  void read(S&&, D&&) = delete;
  template <class S, class I, class D, class J, class Why = detail::why_no_block_read<S, I, D, J>> requires(!detail::accepted<Why>)
  void read_blocks(S&&, const I&, D&&, const J&, any_size) = delete;
  // clang-format on
};

}  // namespace ferry
