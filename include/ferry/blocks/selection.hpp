#pragma once

#include <ferry/batch/batch_base.hpp>
#include <ferry/blocks/detail/block_operands.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// Ids that the device reads in stream order.
template <class Ids>
concept borrowed_ids = device_range<Ids> || is_pinned<std::remove_cvref_t<Ids>>;

template <class Ids>
constexpr auto diagnose_selected_ids() {
  if constexpr (borrowed_ids<Ids>) {
    return first_of(unless<integer<value_t<Ids>>,
                           because::block_ids_must_be_a_random_access_range_of_integers<Ids>>{},
                    why_no_borrow<Ids>{});
  } else {
    return why_no_ids<std::remove_reference_t<Ids>>{};
  }
}

template <class Ids>
using why_no_selection = decltype(diagnose_selected_ids<Ids>());

/// Ids as a selection holds them. It refers to a named host range, and owns a temporary one.
template <class Ids>
struct held_ids {
  static constexpr bool borrowed = false;

  [[nodiscard]] std::size_t size() const { return std::ranges::size(std::as_const(range)); }
  [[nodiscard]] id_list list() const noexcept {
    return {.where = id_list::kind::copied,
            .data = std::addressof(range),
            .copy = copy_ids<std::remove_cvref_t<Ids>>};
  }

  Ids range;
};

struct borrowed_id_list {
  static constexpr bool borrowed = true;

  [[nodiscard]] std::size_t size() const noexcept { return count; }
  [[nodiscard]] id_list list() const noexcept { return ids; }

  id_list ids;
  std::size_t count;
};

template <class Ids>
auto hold_ids(Ids&& ids) {
  if constexpr (borrowed_ids<Ids>) {
    const auto bytes = bytes_of("select", ids);
    const auto list = [&](id_list::kind where, origin from) {
      return borrowed_id_list{
          {where, bytes.data, from, sizeof(value_t<Ids>), std::is_signed_v<value_t<Ids>>},
          size_of(ids)};
    };
    if constexpr (device_range<Ids>) {
      return list(id_list::kind::device, bytes.from);
    } else {
      return list(id_list::kind::pinned, {});
    }
  } else {
    return held_ids<Ids>{std::forward<Ids>(ids)};
  }
}

/// Some planes of a pool.
struct plane_range {
  std::shared_ptr<const pool_state> pool;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// What `select` returns. `Plane` is a view of the kind of the pool's planes, and stands for them
/// in the checks of elements and memory spaces.
template <class Plane, class Ids>
class block_selection {
 public:
  block_selection(plane_range planes, Ids ids) : planes_{std::move(planes)}, ids_{std::move(ids)} {}

  /// The elements of the selected blocks in all planes, those of skipped ids included.
  [[nodiscard]] std::size_t size() const {
    return selected_bytes("select", end_of(*this)) / sizeof(element_t<Plane>);
  }

  friend block_end end_of(const block_selection& selected) {
    const auto& [pool, first, count] = selected.planes_;
    if (!pool) fail(errc::invalid_argument, "ferry: the selection has been moved from");
    return {pool.get(),           first, count,           selected.ids_.size(), pool->shape,
            selected.ids_.list(), {},    pool->on_device, pool->said_pinned};
  }

 private:
  plane_range planes_;
  Ids ids_;
};

template <class X>
inline constexpr bool is_selection = false;
template <class Plane, class Ids>
inline constexpr bool is_selection<block_selection<Plane, Ids>> = true;

template <class X>
concept selection = is_selection<std::remove_cvref_t<X>>;

template <class Plane, class Ids>
struct stand_in<block_selection<Plane, Ids>> {
  using type = Plane;
  using why_not_alone = because::blocks_go_only_to_upload_download_copy_or_a_batch<
      std::remove_cv_t<element_t<Plane>>>;
  using why_not_recorded =
      unless<!Ids::borrowed, because::a_batch_needs_ids_on_the_host_pass_a_std_span_of_them<Plane>>;
};

/// Either may be a selection, and the other flat memory.
template <class Source, class Destination>
block_operands block_operands_of(const char* call, Source& source, Destination& destination) {
  if constexpr (!selection<Source>) {
    const block_end to = end_of(destination);
    return {flat_end(call, bytes_of(call, source), to, true), to};
  } else if constexpr (!selection<Destination>) {
    const block_end from = end_of(source);
    return {from, flat_end(call, bytes_of(call, destination), from, false)};
  } else {
    return paired(call, end_of(source), end_of(destination));
  }
}

}  // namespace detail

/// What a pool's `select` gives, or a reference to it.
template <class X>
concept selected_blocks = detail::selection<X>;

/// Integer ids: any random-access range on the host, or a named buffer or a span of pinned or
/// device memory.
template <class Ids>
concept selectable_ids = detail::accepted<detail::why_no_selection<Ids>>;

}  // namespace ferry
