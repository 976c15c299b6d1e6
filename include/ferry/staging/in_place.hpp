#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/staging/detail/file_mapping.hpp>
#include <ferry/staging/resources.hpp>
#include <ferry/staging/ring.hpp>
#include <ferry/staging/temporary_pin.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ferry::staging {

/// Pins a user's pages in pieces, ahead of the device's copies, so that no thread copies them. It
/// maps and pins a cached file in the same way. All other transfers, and any that it cannot pin, go
/// through the default `ring`.
///
/// The call unpins every piece before it returns, and each unpin waits for the whole device.
/// While it pins or unpins a piece, the CUDA calls of other threads wait.
struct in_place {
  using axis = staging::axis;

  /// Moves `work`. A transfer that it moves in place is done when it returns.
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): see `staging_policy`
  [[nodiscard]] method run(transfer& work, resources& with) const {
    const std::optional<host_end> end = with.host_end_of(work);
    if (end && with.request().bytes >= least_bytes && !with.request().coherent &&
        (end->memory.empty() ? move_file(*end, with) : move_memory(end->memory, with)))
      return with.finish_in_place();
    return ring<>{}.run(work, with);
  }

 private:
  // A smaller transfer is not worth a wait for the whole device.
  static constexpr std::size_t least_bytes = 4 * detail::mib;
  static constexpr std::size_t most_pinned_bytes = 1024 * detail::mib;

  static bool move_memory(std::span<std::byte> host, resources& with) {
    return move(host, with, [&](std::span<std::byte> piece) {
      return with.request().uploads ? temporary_pin{with.device(), std::as_bytes(piece)}
                                    : temporary_pin{with.device(), piece};
    });
  }

  /// If the file has shrunk it returns false, so that the ring reads the file and reports that.
  static bool move_file(const host_end& end, resources& with) {
    if (!with.device().properties().holds_pinned_pages) return false;
    const detail::file_mapping file{end.file, end.file_offset, with.request().bytes};
    const auto pin = [&](std::span<std::byte> piece) {
      return temporary_pin{with.device(), file.populate(piece)};
    };
    return file.is_cached() && move(file.bytes(), with, pin) && file.is_whole();
  }

  /// Returns once the copies are done. False if a piece could not be pinned, or copied as it is.
  template <class Pin>
  static bool move(std::span<std::byte> host, resources& with, const Pin& pin) {
    const std::size_t usual = std::clamp(host.size() / 8, least_bytes, 32 * detail::mib);
    const std::size_t piece_bytes = std::bit_floor(std::clamp(
        with.chunk_bytes({method::driver, usual, 0}), 64 * detail::kib, most_pinned_bytes));
    std::vector<temporary_pin> pinned;
    while (!host.empty()) {
      // Unpinning waits for the copies, so it is done in as few rounds as the limit allows.
      if (pinned.size() == most_pinned_bytes / piece_bytes) pinned.clear();
      // Pieces end at multiples of their size, so that none splits a huge page.
      const std::span<std::byte> piece = host.first(
          std::min(host.size(), piece_bytes - detail::address_of(host.data()) % piece_bytes));
      try {
        pinned.push_back(pin(piece));
        with.copy_in_place(piece);
      } catch (const error& failure) {
        if (!failure.recoverable()) throw;
        return false;
      }
      host = host.subspan(piece.size());
    }
    with.synchronize();
    return true;
  }
};

static_assert(staging_strategy<in_place>);

}  // namespace ferry::staging
