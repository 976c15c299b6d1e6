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
/// The call unpins every page before it returns, and that waits for the whole device. While it pins
/// or unpins a piece, the CUDA calls of other threads wait.
struct in_place {
  using axis = staging::axis;

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): see `staging_policy`
  [[nodiscard]] method run(transfer& work, resources& with) const {
    const std::optional<plain_copy> ends = with.plain_copy_of(work);
    if (ends && with.request().bytes >= least_bytes &&
        (ends->host != nullptr ? move_memory(*ends, with) : move_file(*ends, with)))
      return with.finish_in_place();
    return ring<>{}.run(work, with);
  }

 private:
  // Less is not worth a wait for the whole device.
  static constexpr std::size_t least_bytes = 4 * detail::mib;
  static constexpr std::size_t most_pinned_bytes = 1024 * detail::mib;

  static bool move_memory(const plain_copy& ends, resources& with) {
    return !with.request().coherent &&
           move({ends.host, with.request().bytes}, ends.device, with, nullptr);
  }

  /// If the file has shrunk, the ring reports that.
  static bool move_file(const plain_copy& ends, resources& with) {
    if (!with.device().properties().holds_pinned_pages) return false;
    const detail::file_mapping file{ends.file, ends.file_offset, with.request().bytes};
    return file.is_cached() && move(file.bytes(), ends.device, with, &file) && file.is_whole();
  }

  /// False if a piece could not be pinned.
  static bool move(std::span<std::byte> host, std::byte* remote, resources& with,
                   const detail::file_mapping* file) {
    const std::size_t usual =
        std::clamp(std::bit_floor(host.size() / 8), least_bytes, 32 * detail::mib);
    const std::size_t piece_bytes = std::clamp(with.chunk_bytes({method::driver, usual, 0}),
                                               64 * detail::kib, most_pinned_bytes);
    std::vector<temporary_pin> pinned;
    while (!host.empty()) {
      // Unpinning waits for the copies, so it is done in as few rounds as the limit allows.
      if (pinned.size() == most_pinned_bytes / piece_bytes) pinned.clear();
      // Pieces end at multiples of their size, so that none splits a huge page.
      const std::span<std::byte> piece = host.first(
          std::min(host.size(), piece_bytes - detail::address_of(host.data()) % piece_bytes));
      if (file != nullptr) file->populate(piece);
      try {
        pinned.emplace_back(with.device(), piece, with.request().uploads);
      } catch (const error& failure) {
        if (!failure.recoverable()) throw;
        return false;
      }
      with.copy_in_place(piece, remote);
      remote += piece.size();
      host = host.subspan(piece.size());
    }
    with.synchronize();
    return true;
  }
};

static_assert(staging_strategy<in_place>);

}  // namespace ferry::staging
