#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/in_place.hpp>
#include <ferry/staging/policy.hpp>

#include <cstddef>

namespace ferry::detail {

/// Contiguous bytes, going either way.
class flat_cargo final : public cargo {
 public:
  flat_cargo(driver& device, direction way, std::byte* host, std::byte* remote, std::size_t bytes,
             bool alone) noexcept
      : driver_{device}, way_{way}, host_{host}, remote_{remote}, alone_{alone} {
    units = bytes;
    packs = way == direction::up;
    unpacks = !packs;
    const bool middling = packs && !alone && bytes >= middling_upload && bytes < long_transfer;
    copy_ = middling ? streaming_copy(true) : one_way_copy(request());
    // Short pieces, since the call returns with the last thread's.
    if (middling) max_piece_bytes = 32 * kib;
    // The driver puts so little into the stream itself, if it is not pinned.
    may_pass_the_queue = packs && bytes <= 64 * kib;
  }

  [[nodiscard]] staging::request request() const noexcept {
    return {units, packs, unpacks, false, alone_};
  }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    copy_(host_ + first, part.slot + (first - part.first), count);
  }

  void send(const chunk& part, lane on) override {
    copy_across(driver_, on.stream, way_, part.slot, remote_ + part.first, part.count);
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    copy_(part.slot + (first - part.first), host_ + first, count);
  }

 private:
  driver& driver_;
  direction way_;
  std::byte* host_;
  std::byte* remote_;
  bool alone_;
  copy_routine copy_;
};

}  // namespace ferry::detail
