#pragma once

#include <ferry/blocks/selection.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/device_ptr.hpp>
#include <ferry/memory/device_span.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

/// A view of equal blocks in one or more planes, from `blocks`. The planes' memory must stay where
/// it is while the pool is used, and the pool must outlive a graph that uses it. It is cheap to
/// copy, and any threads and engines of its backend may use it together.
template <class Plane>
class block_pool {
 public:
  block_pool(trusted_t, plane_range planes) noexcept : planes_{std::move(planes)} {}
  // It has no moves, so that every pool has planes.
  block_pool(const block_pool&) = default;
  block_pool& operator=(const block_pool&) = default;

  /// Adds `const` to the elements.
  template <class Other>
    requires(device_range<Other> == device_range<Plane> &&
             qualifies_to<element_t<Other>, element_t<Plane>>)
  block_pool(const block_pool<Other>& other) noexcept : planes_{other.planes_} {}

  [[nodiscard]] std::size_t plane_count() const noexcept { return planes_.count; }
  /// The blocks in each plane.
  [[nodiscard]] std::size_t block_count() const noexcept { return planes_.pool->shape.blocks; }
  /// The elements in each block.
  [[nodiscard]] std::size_t block_length() const noexcept {
    return planes_.pool->shape.block_bytes / sizeof(element_t<Plane>);
  }

  /// The pool of `count` of its planes. Throws `errc::out_of_range` unless it has them.
  [[nodiscard]] block_pool planes(any_size first, any_size count) const {
    if (first > planes_.count || count > planes_.count - first) {
      fail(errc::out_of_range, "ferry::planes: ", std::size_t{count}, " planes from plane ",
           std::size_t{first}, " leave a pool of ", planes_.count);
    }
    return {trusted_t{}, {planes_.pool, planes_.first + first, count}};
  }

  /// These blocks of every plane, as an operand of a transfer. A negative id skips its pair.
  ///
  /// Pinned and device ids are borrowed, and read in stream order. Other ids are read by each
  /// transfer call, so a named range must outlive the selection; a temporary one is kept in it.
  template <selectable_ids Ids>
  [[nodiscard]] auto select(Ids&& ids) const {
    auto held = hold_ids(std::forward<Ids>(ids));
    return block_selection<Plane, decltype(held)>{planes_, std::move(held)};
  }

  /// The same for a braced list of ids, which the selection copies.
  template <integer Id>
  [[nodiscard]] auto select(std::initializer_list<Id> ids) const {
    return select(as_call("select", 0, [&] { return std::vector<Id>(ids); }));
  }

  template <class Ids, class Why = why_no_selection<Ids>>
    requires(!accepted<Why>)
  void select(Ids&&) const = delete;

 private:
  template <class>
  friend class block_pool;

  plane_range planes_;
};

template <class Plane>
struct stand_in<block_pool<Plane>> {
  using why_not_alone = because::a_block_pool_is_no_operand_call_select_with_its_ids<Plane>;
  using why_not_recorded = fine;
};

}  // namespace detail

/// A pool of blocks in host memory, pinned or not.
template <pointee T>
using host_block_pool = detail::block_pool<std::span<T>>;

/// A pool of blocks in device memory.
template <pointee T>
using device_block_pool = detail::block_pool<device_span<T>>;

}  // namespace ferry
