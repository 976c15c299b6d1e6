#pragma once

#include <ferry/blocks/block_pool.hpp>
#include <ferry/blocks/detail/block_workspace.hpp>
#include <ferry/blocks/detail/plane_overlap.hpp>
#include <ferry/engine/basic_engine.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/pinned/detail/buffer_table.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

namespace ferry {

/// The blocks of a plane, in elements.
struct block_layout {
  any_size length = 0;
  any_size stride = 0;  ///< From the start of one block to that of the next. 0 means `length`.
};

namespace detail {

/// A range of ranges. One whose elements can be transferred, such as arrays, is a single plane,
/// unless they are device views.
template <class X>
concept plane_list = !device_range<X> && std::ranges::input_range<X&> &&
                     flat_range<std::ranges::range_reference_t<X&>> &&
                     (device_range<std::ranges::range_value_t<X&>> ||
                      !device_representable<std::ranges::range_value_t<X&>>);

/// A plane as a forwarding reference would deduce it. One that a temporary list owns is temporary.
template <class X>
struct plane_in : std::type_identity<X> {};
template <plane_list X>
struct plane_in<X> {
  using reference = std::ranges::range_reference_t<X&>;
  using type = std::conditional_t<outlives_call<X>, reference, std::remove_reference_t<reference>>;
};

template <class X, class Plane = typename plane_in<X>::type>
using why_no_pool = decltype(first_of(why_no_source<side::either, Plane>{}, why_not_flat<Plane>{},
                                      why_no_borrow<Plane>{}));

template <class X, class Plane = typename plane_in<X>::type>
using pool_for = std::conditional_t<device_range<Plane>, device_block_pool<element_t<Plane>>,
                                    host_block_pool<element_t<Plane>>>;

/// Checks the planes of a new pool, one by one.
class pool_builder {
 public:
  pool_builder(engine_state& engine, const block_layout& layout, std::size_t element_bytes)
      : engine_{engine}, element_bytes_{element_bytes} {
    const std::size_t length = layout.length;
    const std::size_t stride = layout.stride != 0 ? std::size_t{layout.stride} : length;
    if (length == 0) fail(errc::invalid_argument, "a block's length is 0");
    if (stride < length)
      fail(errc::invalid_argument, "the stride is below the length: ", stride, " for ", length);
    if (stride > max_bytes / element_bytes)
      fail(errc::size_overflow, "a stride of ", stride, " elements overflows a size");
    made_->shape = {0, length * element_bytes, stride * element_bytes};
    made_->backend = engine.device.backend();
  }

  void add(const device_bytes& plane) {
    made_->on_device = true;
    track_kernel_use(engine_, plane);
    add(plane.data, plane.size, plane.from);
  }

  void add(const host_bytes& plane) {
    made_->said_pinned = plane.said_pinned;
    if (plane.size != 0) residence_of(engine_.device, plane);
    add(plane.data, plane.size, pinned_buffer_table<>::buffer_at(plane.data));
  }

  plane_range finish() {
    if (starts_.empty()) fail(errc::invalid_argument, "it was given no plane");
    std::sort(starts_.begin(), starts_.end());
    if (planes_overlap(starts_, made_->shape)) fail(errc::overlap, "two of the planes overlap");
    // This loads the kernel, so that the first transfer need not. That transfer may be in a
    // capture, or beside a long kernel.
    block_workspace_of(engine_).has_kernel(engine_);
    return {made_, 0, starts_.size()};
  }

 private:
  void add(std::byte* data, std::size_t bytes, origin from) {
    plane_shape& shape = made_->shape;
    if (starts_.empty()) {
      plane_bytes_ = bytes;
      // The last block needs no padding.
      if (bytes >= shape.block_bytes) shape.blocks = (bytes - shape.block_bytes) / shape.stride + 1;
    } else if (bytes != plane_bytes_) {
      fail(errc::invalid_argument, "plane ", starts_.size(), " has ", bytes / element_bytes_,
           " elements, and plane 0 has ", plane_bytes_ / element_bytes_);
    }
    made_->planes.push_back({data, from});
    starts_.push_back(address_of(data));
  }

  engine_state& engine_;
  std::size_t element_bytes_;
  std::size_t plane_bytes_ = 0;
  std::shared_ptr<pool_state> made_ = std::make_shared<pool_state>();
  std::vector<std::uintptr_t> starts_;
};

}  // namespace detail

/// Flat memory that outlives the call, or a range of such ranges.
template <class X>
concept block_planes = detail::accepted<detail::why_no_pool<X>>;

/// A `host_block_pool` or a `device_block_pool` of one plane, or of a range of planes that have one
/// size and do not overlap. It owns none of that memory. Throws `ferry::error`.
template <transfer_engine Engine, block_planes Planes>
[[nodiscard]] detail::pool_for<Planes> blocks(Engine& gpu, Planes&& planes,
                                              const block_layout& layout) {
  detail::engine_state& state = state_of(gpu);
  return state.perform("blocks", 0, detail::under_capture::works, [&] {
    using plane = typename detail::plane_in<Planes>::type;
    detail::pool_builder pool{state, layout, sizeof(detail::element_t<plane>)};
    if constexpr (detail::plane_list<Planes>) {
      for (auto&& each : planes) pool.add(detail::bytes_of("blocks", each));
    } else {
      pool.add(detail::bytes_of("blocks", planes));
    }
    return detail::pool_for<Planes>{detail::trusted_t{}, pool.finish()};
  });
}

/// The same for a braced list of views.
template <transfer_engine Engine, block_planes View>
[[nodiscard]] detail::pool_for<View> blocks(Engine& gpu, std::initializer_list<View> planes,
                                            const block_layout& layout) {
  return blocks(gpu, std::span{planes.begin(), planes.size()}, layout);
}

template <transfer_engine Engine, class Planes, class Why = detail::why_no_pool<Planes>>
  requires(!block_planes<Planes>)
void blocks(Engine&, Planes&&, const block_layout&) = delete;

}  // namespace ferry
