#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/link_shape.hpp>
#include <ferry/blocks/detail/block_kernel.hpp>
#include <ferry/blocks/detail/block_operands.hpp>
#include <ferry/blocks/detail/block_workspace.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

namespace ferry::detail {

/// Queues a block transfer as launches of the kernel. The addresses of the planes, and the ids that
/// the host has copied, go in the launches' parameters. So nothing is staged, and a graph needs no
/// memory for them. With borrowed ids, one launch takes any number of pairs.
class block_launcher {
 public:
  block_launcher(const block_operands& what, const known_ids& ids, std::uint64_t* bad_id) noexcept
      : what_{what}, ids_{ids} {
    launch_.block_bytes = what.from.shape.block_bytes;
    launch_.bad_id = bad_id;
  }

  void queue(driver& device, stream_ref stream) {
    const auto& [from, to] = what_;
    const std::size_t copied_bytes = bytes_of_copied_id(from) + bytes_of_copied_id(to);
    for (std::size_t plane = 0; plane < from.planes; plane += launch_.planes) {
      set_planes(plane, std::min(from.planes - plane, block_descriptor::max_planes));
      // One word is left for aligning the second list.
      const std::size_t room = sizeof launch_.table - (2 * launch_.planes + 1) * word;
      for (std::size_t pair = 0; pair < from.pairs; pair += launch_.pairs) {
        launch_.first_pair = pair;
        launch_.pairs =
            std::min(from.pairs - pair, copied_bytes != 0 ? room / copied_bytes : SIZE_MAX);
        std::size_t offset = 2 * word * launch_.planes;
        launch_.from = side_of(from, ids_.from, offset);
        launch_.to = side_of(to, ids_.to, offset);
        device.run(stream, block_kernel, shape(), std::as_writable_bytes(std::span{&launch_, 1}));
      }
    }
  }

 private:
  static constexpr std::size_t word = sizeof(std::uint64_t);

  static unsigned bytes_of_copied_id(const block_end& end) noexcept {
    if (end.ids.where != id_list::kind::copied) return 0;
    if (end.shape.blocks <= INT16_MAX) return 2;
    return end.shape.blocks <= INT32_MAX ? 4 : 8;
  }

  void set_planes(std::size_t first, std::size_t count) noexcept {
    std::uintptr_t bits = launch_.block_bytes | what_.from.shape.stride | what_.to.shape.stride;
    for (std::size_t i = 0; i < count; ++i) {
      bits |= launch_.table[i] = address_of(what_.from.plane(first + i).data);
      bits |= launch_.table[count + i] = address_of(what_.to.plane(first + i).data);
    }
    launch_.planes = static_cast<unsigned>(count);
    launch_.step = bits % word_bytes == 0 ? word_bytes : 1;
    if (bits % word_bytes != 0 && bits % 4 == 0) launch_.step = 4;
  }

  /// Puts copied ids at `offset` in the table, and advances it.
  block_side side_of(const block_end& end, std::span<const checked_id> known,
                     std::size_t& offset) noexcept {
    const unsigned each = bytes_of_copied_id(end);
    if (each == 0) {
      return {address_of(end.ids.data) + launch_.first_pair * end.ids.id_bytes,
              end.shape.blocks,
              end.shape.stride,
              end.ids.id_bytes,
              end.ids.is_signed,
              false};
    }
    std::byte* next = reinterpret_cast<std::byte*>(launch_.table) + offset;
    for (const checked_id id : known.subspan(launch_.first_pair, launch_.pairs)) {
      std::memcpy(next, &id, each);  // CUDA's hosts are little-endian
      next += each;
    }
    return {std::exchange(offset, offset + round_up(launch_.pairs * each, word)),
            end.shape.blocks,
            end.shape.stride,
            each,
            true,
            true};
  }

  [[nodiscard]] launch_shape shape() const {
    const std::size_t group = group_size_for(launch_.step);
    const std::size_t per_block =
        divide_up(launch_.block_bytes, group * block_depth * launch_.step);
    const std::size_t threads = per_block * launch_.pairs * launch_.planes * group;
    if (!what_.on_device())
      return link_shape(threads, launch_.block_bytes / (per_block * group),
                        bytes_in_flight(!what_.to.on_device, launch_.block_bytes));
    // A copy within the device is short, and its speed grows with the multiprocessors.
    return {.grid = std::min<std::size_t>(divide_up(threads, kernel_block_threads), 4096),
            .block = kernel_block_threads};
  }

  const block_operands& what_;
  const known_ids& ids_;
  block_descriptor launch_{};
};

}  // namespace ferry::detail
