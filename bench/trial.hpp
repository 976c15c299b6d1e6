#pragma once

#include "arena.hpp"
#include "baselines.hpp"
#include "report.hpp"
#include "timing.hpp"

#include <ferry/ferry.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace bench {

/// One kind of transfer, by ferry and by its baselines.
struct trial {
  way direction;
  std::size_t bytes;
  bool pinned = false;
  bool async = false;
  arena& memory = arena::get();

  [[nodiscard]] std::span<std::byte> host(std::size_t at) const {
    return (pinned ? memory.pinned : memory.pageable).subspan(at, bytes);
  }

  void by_ferry(ferry::transfer_engine auto& gpu, std::size_t at) const {
    const auto device = memory.device.subspan(at, bytes);
    if (async) {
      (direction == way::up ? gpu.upload_async(host(at), device)
                            : gpu.download_async(device, host(at)))
          .wait();
    } else if (direction == way::up) {
      gpu.upload(host(at), device);
      gpu.synchronize();
    } else {
      gpu.download(device, host(at));
    }
  }

  [[nodiscard]] auto ferry(ferry::transfer_engine auto& gpu) const {
    return [this, &gpu] { by_ferry(gpu, memory.rotate(bytes)); };
  }
  [[nodiscard]] auto link() const {
    return [this] { memory.cross(direction, memory.pinned, bytes); };
  }
  [[nodiscard]] auto plain() const {
    return [this] { memory.cross(direction, pinned ? memory.pinned : memory.pageable, bytes); };
  }

  [[nodiscard]] auto double_buffered() const {
    return [this] { by_double_buffer(memory.rotate(bytes)); };
  }

  /// The link's time, given that of `link()`.
  [[nodiscard]] baseline link_from(const timing& raced) const {
    return link_of(direction, bytes, raced);
  }

  void check(ferry::transfer_engine auto& gpu) const {
    check_at([&, this](std::size_t at) { by_ferry(gpu, at); });
  }

  /// Races `gpu` with the link, plain CUDA and the double buffer, and checks the results.
  /// `judge(ferry, link, plain)` gives the verdict.
  [[nodiscard]] result beside_baselines(const std::string& variant,
                                        ferry::transfer_engine auto& gpu, auto judge) const {
    const auto [by_engine, of_pinned, by_cuda, by_hand] =
        race(ferry(gpu), link(), plain(), double_buffered());
    check(gpu);
    check_double_buffer();
    const baseline of_link = link_from(of_pinned);
    const baseline of_plain{"plain", by_cuda};
    return {variant,
            bytes,
            by_engine,
            {of_link, of_plain, {"double buffer", by_hand}},
            judge(by_engine, of_link, of_plain)};
  }

  void check_double_buffer() const {
    check_at([this](std::size_t at) { by_double_buffer(at); });
  }

  void by_double_buffer(std::size_t at) const {
    double_buffer::get().move(direction, host(at), memory.device.data() + at);
  }

  void check_at(auto move) const {
    const std::size_t at = memory.rotate(bytes);
    arena::scramble(host(at));
    move(at);
    memory.require_equal(host(at), memory.device.data() + at);
  }
};

}  // namespace bench
