#pragma once

// The two ends of a block transfer, with no element type.

#include <ferry/blocks/detail/pool_state.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <type_traits>

namespace ferry::detail {

/// An id that the host has checked: a block's number, or `skipped`.
using checked_id = std::int64_t;
inline constexpr checked_id skipped = -1;

template <integer Id>
checked_id check_id(Id id, std::size_t place, std::size_t blocks, const char* side) {
  if constexpr (std::is_signed_v<Id>) {
    if (id < 0) return skipped;
  }
  if (static_cast<std::size_t>(id) >= blocks) {
    fail(errc::out_of_range, "block ", +id, " of the ", side, " is not among its ", blocks,
         " blocks (at index ", place, " of the ids)");
  }
  return static_cast<checked_id>(id);
}

struct id_list {
  enum class kind : unsigned char {
    none,    ///< Flat memory has no ids: pair `i` is its block `i`.
    copied,  ///< The call checks and copies them.
    pinned,  ///< The device reads them from pinned memory, in stream order.
    device,  ///< The device reads them from its own memory, in stream order.
  };

  [[nodiscard]] bool borrowed() const noexcept { return where >= kind::pinned; }

  kind where = kind::none;
  const void* data = nullptr;  ///< For copied ids, the range itself.
  origin from = {};
  unsigned id_bytes = 0;
  bool is_signed = false;
  /// For copied ids: checks them all, and writes them to `out`.
  void (*copy)(const void* range, std::size_t blocks, const char* side,
               std::span<checked_id> out) = nullptr;
};

template <class Ids>
void copy_ids(const void* range, std::size_t blocks, const char* side, std::span<checked_id> out) {
  auto next = std::ranges::begin(*static_cast<const Ids*>(range));
  for (std::size_t place = 0; place < out.size(); ++place, ++next)
    out[place] = check_id<std::ranges::range_value_t<const Ids>>(*next, place, blocks, side);
}

/// Some planes of a pool with a list of ids, or flat memory as planes that lie end to end.
struct block_end {
  [[nodiscard]] pool_state::plane plane(std::size_t index) const noexcept {
    if (pool != nullptr) return pool->planes[first_plane + index];
    return {flat.data + index * shape.reach(), flat.from};
  }

  const pool_state* pool = nullptr;
  std::size_t first_plane = 0;
  std::size_t planes = 0;
  std::size_t pairs = 0;
  plane_shape shape = {};
  id_list ids = {};
  pool_state::plane flat = {};
  bool on_device = false;
  bool said_pinned = false;
};

/// Both ends have the same number of planes and of pairs, and blocks of one size.
struct block_operands {
  [[nodiscard]] bool on_device() const noexcept { return from.on_device && to.on_device; }
  /// For a transfer between the host and the device.
  [[nodiscard]] direction way() const noexcept {
    return to.on_device ? direction::up : direction::down;
  }
  [[nodiscard]] const block_end& host() const noexcept { return from.on_device ? to : from; }
  [[nodiscard]] const block_end& remote() const noexcept { return from.on_device ? from : to; }
  [[nodiscard]] const pool_state& any_pool() const noexcept {
    return from.pool != nullptr ? *from.pool : *to.pool;
  }
  [[nodiscard]] bool borrows_ids() const noexcept {
    return from.ids.borrowed() || to.ids.borrowed();
  }

  block_end from;
  block_end to;
};

inline std::size_t bytes_in(const block_operands& what) noexcept {
  return what.from.planes * what.from.pairs * what.from.shape.block_bytes;
}

/// The bytes that an end selects.
inline std::size_t selected_bytes(const char* call, const block_end& end) {
  if (end.planes == 0) return 0;
  return checked_bytes(call, end.pairs, checked_bytes(call, end.planes, end.shape.block_bytes));
}

/// Flat memory that pairs with `selected`. A destination may be longer.
template <class Bytes>
block_end flat_end(const char* call, const Bytes& range, const block_end& selected,
                   bool is_source) {
  const std::size_t bytes = selected_bytes(call, selected);
  if (is_source ? range.size != bytes : range.size < bytes) {
    fail(errc::out_of_range, "ferry::", call, ": the flat ", is_source ? "source" : "destination",
         " has ", range.size, " bytes, and the selected blocks ", bytes);
  }
  const std::size_t block_bytes = selected.shape.block_bytes;
  block_end end{.planes = selected.planes,
                .pairs = selected.pairs,
                .shape = {selected.pairs, block_bytes, block_bytes},
                .flat = {range.data, {}}};
  if constexpr (std::is_same_v<Bytes, device_bytes>) {
    end.flat.from = range.from;
    end.on_device = true;
  } else {
    end.said_pinned = range.said_pinned;
  }
  return end;
}

inline block_operands paired(const char* call, const block_end& from, const block_end& to) {
  const auto require_equal = [call](std::size_t source, std::size_t destination, const char* what) {
    if (source != destination) {
      fail(errc::invalid_argument, "ferry::", call, ": the source has ", source, what,
           ", and the destination ", destination);
    }
  };
  require_equal(from.pairs, to.pairs, " ids");
  require_equal(from.planes, to.planes, " planes");
  require_equal(from.shape.block_bytes, to.shape.block_bytes, " bytes in a block");
  selected_bytes(call, from);
  return {from, to};
}

}  // namespace ferry::detail
