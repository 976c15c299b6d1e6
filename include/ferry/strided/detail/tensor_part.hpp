#pragma once

// How one strided or converted tensor crosses the link.
//
// It crosses packed, in the host's memory order and in the narrower of its two types. The host
// closes its own gaps, and converts if its type is the wider. The kernel does the rest: it
// reorders, repeats what a source broadcasts, and converts if the device's type is the wider.

#include <ferry/engine/detail/on_device.hpp>
#include <ferry/staging/detail/residence.hpp>
#include <ferry/strided/detail/device_copy.hpp>
#include <ferry/strided/detail/host_elements.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>
#include <ferry/strided/detail/tensor_overlap.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace ferry::detail {

/// Some elements of a part, as they cross the link.
struct link_range {
  std::size_t first;
  std::size_t count;
  std::byte* host;  ///< In a slot, or in the user's own memory.
  residence where = residence::pinned;
  std::byte* scratch = nullptr;  ///< Their place on the device. Without one, a kernel uses `host`.
};

/// One tensor of a transfer, with the choice of which side converts and reorders it.
class tensor_part {
 public:
  /// Call it within `perform`. It refuses host memory that the call cannot use.
  tensor_part(engine_state& engine, tensor_operands operands)
      : what{std::move(operands)},
        where{!what.host().addressable() ? residence::pageable
                                         : residence_of(engine.device, host_reach(what))},
        converts_on_host{what.change && (what.remote().element_bytes < what.host().element_bytes ||
                                         !has_tile_kernel(engine, what.change))},
        link_bytes{(converts_on_host ? what.remote() : what.host()).element_bytes},
        host{what.host(), without_repeats(what.pairs), link_bytes,
             converts_on_host ? what.change : conversion{}},
        sequence_{without_repeats(what.pairs)} {
    check_overlap(what);
    if (needs_staging(where)) engine.refuse_capture("pageable memory");
    sequence_.pack_from(0, link_bytes);
    sequence_ = simplified(std::move(sequence_));
    size = sequence_.size();
    const std::optional<box_pair> box = as_box(sequence_, link_bytes);
    flat_ = size == what.size && !device_change() && box && box->flat();
    by_kernel = !flat_ && has_tile_kernel(engine, device_change());
    if (engine.capturing()) check_capture(engine);
  }

  /// Checks the device's memory, for use in the current call.
  void track(engine_state& engine) const {
    if (flat_ && !by_kernel) {
      engine.track_use(remote_reach(what));
    } else {
      track_kernel_use(engine, remote_reach(what));
    }
  }

  /// Where an element is on the device, or null unless that holds the sequence as it is.
  [[nodiscard]] std::byte* flat_place(std::size_t element) const noexcept {
    return flat_ ? pointer_to(sequence_.to + element * link_bytes) : nullptr;
  }

  /// Whether the driver can copy the host's memory as it is.
  [[nodiscard]] bool needs_no_slots() const noexcept {
    return host.is_plain() && (flat_ || by_kernel);
  }
  [[nodiscard]] bool in_place() const noexcept { return needs_no_slots() && !needs_staging(where); }

  /// Whether a kernel could use the host's memory where it is.
  [[nodiscard]] bool reached_by_kernels(driver& device) const {
    return where == residence::pinned && device.locate(host_reach(what).data).same_address;
  }

  /// What the kernel converts, outside a graph.
  [[nodiscard]] conversion device_change() const noexcept {
    return converts_on_host ? conversion{} : what.change;
  }

  /// The elements that a chunk should not split, since each split costs the kernel more launches.
  [[nodiscard]] std::size_t granule() const noexcept {
    std::size_t elements = 1;
    for (const copy_axis& axis : sequence_.axes) {
      if (flat_ || elements * axis.length * link_bytes > 16 * kib) break;
      elements *= axis.length;
    }
    return elements;
  }

  /// Queues the device's work on some elements.
  void queue(driver& device, stream_ref stream, const link_range& range,
             std::uint64_t* report) const {
    const auto cross = [&, this](std::byte* remote) {
      copy_in_place(device, stream, what.way(), range.host, remote, range.count * link_bytes,
                    range.where);
    };
    if (flat_) {
      cross(flat_place(range.first));
      return;
    }
    std::byte* const scratch = by_kernel ? range.scratch : nullptr;
    if (scratch != nullptr && what.up()) cross(scratch);
    for_each_part(sequence_, range.first, range.count, [&, this](strided_copy part) {
      part.from += address_of(scratch != nullptr ? scratch : range.host) - range.first * link_bytes;
      for (const copy_axis& axis : what.pairs.axes) {
        if (axis.from == 0) part.axes.push_back(axis);
      }
      reorder(device, stream, std::move(part), link_bytes, device_change(), report,
              scratch == nullptr);
    });
    if (scratch != nullptr && !what.up()) cross(scratch);
  }

  /// A graph has no slots and no scratch, so the device does all of the work on the user's memory.
  void queue_in_graph(driver& device, stream_ref stream, std::uint64_t* report) const {
    reorder(device, stream, what.pairs, what.host().element_bytes, what.change, report, true);
  }

  tensor_operands what;
  residence where;
  bool converts_on_host;
  std::size_t link_bytes;  ///< Of an element.
  host_elements host;
  std::size_t size = 0;  ///< The elements that cross the link.
  bool by_kernel = false;

 private:
  void check_capture(engine_state& engine) {
    by_kernel = reached_by_kernels(engine.device) && has_tile_kernel(engine, what.change);
    if (where != residence::pinned)
      engine.refuse_capture("strided or converted memory in several registrations");
    if (!by_kernel && what.change) engine.refuse_capture("a conversion that no kernel can do");
  }

  /// `pairs` goes from the host's side to the device's, whichever way the elements go.
  void reorder(driver& device, stream_ref stream, strided_copy pairs, std::size_t host_bytes,
               const conversion& change, std::uint64_t* report, bool over_link) const {
    element_pair elements{host_bytes, what.remote().element_bytes, change};
    if (!what.up()) {
      pairs = reversed(std::move(pairs));
      std::swap(elements.from_bytes, elements.to_bytes);
    }
    if (by_kernel) {
      const side_on_host side = what.up() ? side_on_host::from : side_on_host::to;
      copy_by_tiles(device, stream, std::move(pairs), elements, report,
                    over_link ? side : side_on_host::neither);
    } else {
      copy_by_rows(device, stream, std::move(pairs), host_bytes);
    }
  }

  /// From the offsets of the elements on the link, to the device's memory.
  strided_copy sequence_;
  bool flat_ = false;  ///< The device's memory holds the sequence as it is.
};

}  // namespace ferry::detail
