#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>
#include <ferry/staging/policy.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace ferry::detail {

/// What the engine knows of a transfer beyond its traits. It affects speed and memory, never bytes.
struct transfer_hints {
  staging::request request;
  std::size_t max_chunk_bytes = SIZE_MAX;
  std::size_t max_piece_bytes = 256 * kib;  ///< What one thread takes at a time.
  /// On most hosts more threads would only use CPU time. They join in if these fall behind.
  std::size_t enough_threads = SIZE_MAX;
  bool one_thread = false;      ///< Other threads could only wait for the first.
  bool after_pause = false;     ///< The helpers are asleep.
  bool units_use_slots = true;  ///< If not, a slot holds only the `extra_slot_bytes`.
  bool fresh_pages = false;     ///< It unpacks to zeroed pages that nothing has touched.
  bool runs_when_dry = false;   ///< The host could tell if a dry run skipped its chunks.
  bool embeddable = false;      ///< See `max_embedded_upload`.
  bool pageable_slots = false;  ///< It is to use slots that are not pinned.
  std::optional<stream_ref> only_on = std::nullopt;  ///< It is part of another transfer's chunk.
};

/// The number of helpers that are worth asking to copy `bytes`. One that is asleep arrives when the
/// caller has copied a third of a MiB, and waking it costs as much CPU time again.
constexpr std::size_t helpers_for(std::size_t bytes, bool asleep = false) noexcept {
  return bytes / (asleep ? mib : 96 * kib);
}

/// How a transfer is cut into chunks for the device, and those into pieces for threads.
struct chunk_layout {
  chunk_layout() = default;

  chunk_layout(const staging::transfer_traits& work, const transfer_hints& hints,
               std::size_t chunk_bytes) noexcept
      : units{work.units},
        chunk_units{std::min(
            std::max({chunk_bytes / work.unit_bytes, work.min_chunk_units, std::size_t{1}}),
            units)},
        chunks{divide_up(units, chunk_units)} {
    // Threads that fault the same huge page each clear one, and all but one throw theirs away.
    const std::size_t piece_bytes =
        hints.fresh_pages ? huge_page_bytes
                          : std::min(std::max(chunk_bytes / 16, 32 * kib), hints.max_piece_bytes);
    piece_units = std::max<std::size_t>(1, piece_bytes / work.unit_bytes);
    const std::size_t staged_bytes = hints.units_use_slots ? work.unit_bytes : 0;
    slot_bytes =
        round_up(std::max<std::size_t>(1, chunk_units * staged_bytes + work.extra_slot_bytes),
                 device_alignment);
    most_helpers = hints.one_thread ? 0 : helpers_for(units * staged_bytes);
    // Only for a plain copy does the size tell how long the work takes.
    const bool asleep = hints.after_pause && !hints.request.scattered && !hints.fresh_pages;
    helpers = std::min(
        {helpers_for(units * staged_bytes, asleep), hints.enough_threads - 1, most_helpers});
  }

  [[nodiscard]] staging::chunk at(std::size_t index, std::byte* slot) const noexcept {
    const std::size_t first = index * chunk_units;
    return {index, first, std::min(chunk_units, units - first), slot};
  }

  std::size_t units = 0;
  std::size_t chunk_units = 1;
  std::size_t chunks = 0;
  std::size_t piece_units = 1;
  std::size_t slot_bytes = 0;
  std::size_t helpers = 0;
  std::size_t most_helpers = 0;  ///< For a host that turns out slower than the link.
};

}  // namespace ferry::detail
