#pragma once

// The two ends of a transfer that has a strided view or a conversion, with no element types.

#include <ferry/core/error.hpp>
#include <ferry/memory/detail/strided_copy.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/staging/detail/residence.hpp>
#include <ferry/strided/detail/kernel_abi.hpp>
#include <ferry/strided/strided_view.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Runs the part of a call that lies outside `perform`, and so names the call in its errors itself.
template <class Action>
auto planning(const char* call, Action action) {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    rethrow_for_call(call, 0);
  }
}

/// What holds the elements of one end, apart from their layout.
struct tensor_memory {
  /// Whether its addresses are those of memory, and not offsets in a sequence or a file.
  [[nodiscard]] bool addressable() const noexcept { return !function && file == nullptr; }

  std::size_t element_bytes = 0;
  bool on_device = false;
  bool said_pinned = false;
  origin from = {};
  /// A source or a sink. Its "addresses" are the offsets of its elements, in bytes.
  host_function function = {};
  const storage_layout* storage = nullptr;      ///< Where `function` reads or writes, if known.
  std::shared_ptr<const void> owner = nullptr;  ///< Of a temporary, or of what a batch has copied.
  const stored_file* file = nullptr;            ///< The `owner` keeps it open.
};

/// Any operand, before it is paired.
struct tensor_end {
  tensor_memory memory;
  std::uintptr_t first = 0;
  std::size_t size = 0;
  /// Innermost first. A flat end has none, and takes the shape of the other end.
  std::optional<std::vector<strided_axis>> axes = std::nullopt;
  conversion change = {};  ///< What happens to a source's elements.
};

template <class Bytes>
tensor_end flat_tensor(const Bytes& range, std::size_t element_bytes) {
  tensor_end end{{element_bytes}, address_of(range.data), range.size / element_bytes};
  if constexpr (std::is_same_v<Bytes, device_bytes>) {
    end.memory.on_device = true;
    end.memory.from = range.from;
  } else {
    end.memory.said_pinned = range.said_pinned;
  }
  return end;
}

template <flat_range X>
tensor_end tensor_of(const char* call, X& range) {
  return flat_tensor(bytes_of(call, range), sizeof(element_t<X>));
}

template <pitched_range X>
tensor_end tensor_of(const char* call, X& range) {
  const auto rows = bytes_of(call, range);
  const triple size = extent_of(range);
  tensor_end end = flat_tensor(rows.reach, sizeof(element_t<X>));
  end.size = size.x * size.y * size.z;
  end.axes = {{{size.x, sizeof(element_t<X>)},
               {size.y, static_cast<std::ptrdiff_t>(rows.steps.pitch)},
               {size.z, static_cast<std::ptrdiff_t>(rows.steps.slice)}}};
  end.axes->resize(view_t<X>::rank);
  return end;
}

inline tensor_end shaped_tensor(tensor_memory memory, const strided_shape& shape) {
  std::vector<strided_axis> axes;
  axes.reserve(shape.lengths.size());
  for (std::size_t axis = shape.lengths.size(); axis-- != 0;) {
    axes.push_back({shape.lengths[axis], static_cast<std::ptrdiff_t>(offset_of(
                                             memory.element_bytes, shape.strides[axis]))});
  }
  return {std::move(memory), shape.first, shape.size(), std::move(axes)};
}

template <memory_kind Kind, class T>
tensor_end tensor_of(const char*, const strided_view<Kind, T>& view) {
  return shaped_tensor(
      {sizeof(T), Kind == memory_kind::device, Kind == memory_kind::pinned, origin_of(view)},
      shape_of(view));
}

template <class T, class Function>
tensor_end tensor_of(const char*, const source_of<T, Function>& source) {
  return {{.element_bytes = sizeof(T), .function = erased(source), .storage = storage_of(source)},
          0,
          source.size()};
}

template <class T, class Function>
tensor_end tensor_of(const char*, const sink_of<T, Function>& sink) {
  return {{.element_bytes = sizeof(T), .function = erased(sink), .storage = storage_of(sink)},
          0,
          max_bytes / sizeof(T)};
}

/// Two ends that have been checked against each other.
struct tensor_operands {
  [[nodiscard]] bool up() const noexcept { return to.on_device; }
  [[nodiscard]] direction way() const noexcept { return up() ? direction::up : direction::down; }
  [[nodiscard]] const tensor_memory& host() const noexcept { return up() ? from : to; }
  [[nodiscard]] const tensor_memory& remote() const noexcept { return up() ? to : from; }

  tensor_memory from;
  tensor_memory to;
  conversion change;
  std::size_t size = 0;
  /// It is simplified. Over the link its `from` side is the host's, whichever way the elements go.
  strided_copy pairs = {};
  bool untouched_host = false;  ///< The destination is zeroed pages that nothing has touched.
};

inline std::size_t bytes_in(const tensor_operands& what) noexcept {
  return what.size * what.to.element_bytes;
}

/// The bytes from the lowest element of the `from` side to the end of the highest.
inline std::span<std::byte> from_reach(const strided_copy& copy,
                                       std::size_t element_bytes) noexcept {
  std::uintptr_t lowest = copy.from;
  for (const copy_axis& axis : copy.axes) {
    if (axis.from < 0) lowest += offset_of(axis.length - 1, axis.from);
    element_bytes += (axis.length - 1) * magnitude(axis.from);
  }
  return {pointer_to(lowest), element_bytes};
}

inline host_bytes host_reach(const tensor_operands& what) noexcept {
  const std::span<std::byte> all = from_reach(what.pairs, what.host().element_bytes);
  return {all.data(), all.size(), what.host().said_pinned};
}

inline device_bytes device_reach(const strided_copy& copy, const tensor_memory& from) noexcept {
  const std::span<std::byte> all = from_reach(copy, from.element_bytes);
  return {all.data(), all.size(), from.from};
}

inline device_bytes remote_reach(const tensor_operands& what) {
  return device_reach(reversed(what.pairs), what.remote());
}

inline void check_shapes(const char* call, const tensor_end& from, const tensor_end& to) {
  if (!to.axes) {
    check_fits(call, from.size, to.size);
    return;
  }
  const auto text_of = [](const std::vector<strided_axis>& axes) {
    std::vector<std::size_t> lengths;
    for (const strided_axis& axis : axes) lengths.insert(lengths.begin(), axis.length);
    return list_text<std::size_t>(lengths);
  };
  if (!from.axes && from.size != to.size) {
    fail(errc::out_of_range, "ferry::", call, ": the flat source has ", from.size,
         " elements, and the shape ", text_of(*to.axes), " has ", to.size);
  }
  if (from.axes &&
      !std::ranges::equal(*from.axes, *to.axes, {}, &strided_axis::length, &strided_axis::length)) {
    fail(errc::out_of_range, "ferry::", call, ": the shapes differ: ", text_of(*from.axes), " and ",
         text_of(*to.axes));
  }
}

/// `to` has the shape, unless both are flat.
inline strided_copy pairs_shaped_as(const tensor_end& from, const tensor_end& to) {
  const std::array<strided_axis, 1> flat{
      {{from.size, static_cast<std::ptrdiff_t>(to.memory.element_bytes)}}};
  strided_copy pairs =
      onto_itself(to.first, to.axes ? std::span<const strided_axis>{*to.axes} : flat);
  pairs.pack_from(from.first, from.memory.element_bytes);
  for (std::size_t axis = 0; from.axes && axis < pairs.axes.size(); ++axis)
    pairs.axes[axis].from = (*from.axes)[axis].step;
  return pairs;
}

/// Gives a flat end row-major strides for the other's shape.
inline strided_copy pairs_of(const tensor_end& from, const tensor_end& to) {
  return from.axes && !to.axes ? reversed(pairs_shaped_as(to, from)) : pairs_shaped_as(from, to);
}

inline void check_destination(const char* call, const tensor_end& to) {
  if (to.axes && overlaps_itself(*to.axes, to.memory.element_bytes))
    fail(errc::overlap, "ferry::", call, ": the destination's strides let its elements overlap");
}

inline void check_rank(const char* call, const strided_copy& simple) {
  if (simple.axes.size() > max_strided_rank) {
    fail(errc::invalid_argument, "ferry::", call, ": the layouts have ", simple.axes.size(),
         " axes that cannot be joined, and a transfer takes ", max_strided_rank);
  }
}

inline tensor_operands paired(const char* call, const tensor_end& from, const tensor_end& to) {
  check_shapes(call, from, to);
  tensor_operands what{from.memory, to.memory, from.change, from.size};
  if (what.size == 0) return what;
  check_destination(call, to);
  // The kernel loads and stores whole numbers.
  for (const tensor_end* end : {&from, &to}) {
    if (what.change && end->memory.on_device)
      check_aligned(call, pointer_to(end->first), end->memory.element_bytes);
  }
  what.pairs = simplified(what.up() ? pairs_of(from, to) : reversed(pairs_of(from, to)));
  check_rank(call, what.pairs);
  return what;
}

/// The same operands for the routes of flat and pitched memory, if those can take them.
inline std::optional<box_pair> as_box(const tensor_operands& what) {
  if (what.change || !what.host().addressable()) return std::nullopt;
  return as_box(what.pairs, what.from.element_bytes);
}

}  // namespace ferry::detail
