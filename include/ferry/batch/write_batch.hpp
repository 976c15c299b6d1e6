#pragma once

#include <ferry/batch/batch_base.hpp>
#include <ferry/batch/borrow.hpp>
#include <ferry/memory/transferable.hpp>

#include <span>
#include <type_traits>

namespace ferry {
namespace detail {

template <class Source, class Plain = std::remove_cvref_t<Source>>
struct written {
  using type = Source;
};
template <class Source, class View>
struct written<Source, borrowed<View>> {
  using type = View;
};

template <class Source, class Destination>
using why_no_write =
    decltype(first_of(why_not_batched<Source>{},
                      why_no_blocking_upload<typename written<Source>::type, Destination>{},
                      why_not_recorded<Source>{}, why_not_recorded<Destination>{},
                      unless<!operand<Source> || !has_stand_in<as_range<Destination>>,
                             because::a_batch_does_not_copy_blocks_wrap_the_source_in_borrow<
                                 std::remove_cvref_t<Source>>>{}));

template <class Source, class SourceIds, class Destination, class DestinationIds>
using why_no_block_write = decltype(first_of(
    why_not_borrowable<Source>{}, why_no_blocks<side::host, Source, side::device, Destination>{},
    why_no_ids<SourceIds>{}, why_no_ids<DestinationIds>{}));

}  // namespace detail

/// A host range or a `borrow` of one, which is `uploadable_to` the destination.
template <class Source, class Destination>
concept writable_to = detail::accepted<detail::why_no_write<Source, Destination>>;

/// `borrowable` host memory and device memory of one element type, each with its `block_ids`.
template <class Source, class SourceIds, class Destination, class DestinationIds>
concept block_writable =
    detail::accepted<detail::why_no_block_write<Source, SourceIds, Destination, DestinationIds>>;

/// Writes and fills, to submit together. Memory ends as if they were applied one by one, in order.
/// A rejected entry throws `ferry::error` with its index, and leaves the batch as it was.
class write_batch : public detail::batch_base {
 public:
  using batch_base::batch_base;

  /// Copies `source` now, unless it is a `borrow`, a selection of blocks or a part of a file.
  template <class Source, class Destination>
    requires writable_to<Source, Destination>
  [[gnu::flatten]] void write(Source&& source, Destination&& destination) {
    list().record([&, this] {
      using written = typename detail::written<Source>::type;
      if constexpr (detail::tensor<written> || detail::tensor<Destination> ||
                    detail::file_end<Source>) {
        if constexpr (std::is_same_v<written, Source>) {
          record_tensor(list(), "write", source, destination, detail::entry_kind::copied);
        } else {
          record_tensor(list(), "write", source.view, destination, detail::entry_kind::borrowed);
        }
      } else if constexpr (detail::has_stand_in<Source>) {
        record_entries(list(), "write", source, destination);
      } else if constexpr (detail::has_stand_in<Destination>) {
        record_entries(list(), "write", source.view, destination);
      } else if constexpr (detail::operand<Source>) {
        const auto value = detail::bytes_of("write", source);
        list().add_copied(value, detail::target_of("write", source, destination));
      } else {
        list().add_borrowed(detail::bytes_of("write", source.view),
                            detail::target_of("write", source.view, destination));
      }
    });
  }

  /// Sets every element to `value`. The batch keeps one copy of it.
  template <device_destination Destination>
  void fill(Destination&& destination,
            const detail::value_t<detail::as_range<Destination>>& value) {
    list().record([&, this] {
      const std::span<const std::byte> pattern = std::as_bytes(std::span{&value, 1});
      if constexpr (detail::tensor<Destination>) {
        record_fill(list(), destination, pattern);
      } else {
        list().add_fill(pattern, detail::bytes_of("fill", destination));
      }
    });
  }

  /// Writes block `source_ids[i]` to block `destination_ids[i]`, for every `i`. A block is
  /// `block_length` elements. It borrows `source`, and reads the ids now.
  template <class Source, class SourceIds, class Destination, class DestinationIds>
    requires block_writable<Source, SourceIds, Destination, DestinationIds>
  void write_blocks(Source&& source, const SourceIds& source_ids, Destination&& destination,
                    const DestinationIds& destination_ids, any_size block_length) {
    add_blocks("write_blocks", source, source_ids, destination, destination_ids, block_length);
  }

  // clang-format off
  template <class S, class D, class Why = detail::why_no_write<S, D>> requires(!detail::accepted<Why>)
  void write(S&&, D&&) = delete;
  template <class D, class V, class Why = detail::why_no_device_destination<D>> requires(!detail::accepted<Why>)
  void fill(D&&, V&&) = delete;
  template <class S, class I, class D, class J, class Why = detail::why_no_block_write<S, I, D, J>> requires(!detail::accepted<Why>)
  void write_blocks(S&&, const I&, D&&, const J&, any_size) = delete;
  // clang-format on
};

}  // namespace ferry
