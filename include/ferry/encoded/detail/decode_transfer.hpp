#pragma once

#include <ferry/encoded/detail/encoded_copy.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/on_device.hpp>

#include <cstddef>

namespace ferry::detail {

struct encoded_operands {
  encoded_bytes from;
  device_bytes to;
};

/// An upload of encoded memory. It needs no staging, unless the device cannot run the kernel. Then
/// the host decodes as it packs, and a unit is a plain byte.
class decode_transfer final : public engine_transfer {
 public:
  decode_transfer(engine_state& owner, const encoded_operands& what) noexcept
      : engine_transfer{owner}, what_{what} {
    describe(direction::up, what.from.size, 1);
  }

  void validate() override {
    staged = pageable = !check_encoded(engine, what_.from);
    track_kernel_use(engine, what_.to);
    if (staged) engine.refuse_capture("decoding on the host");
    packs_borrowed = false;
    waits_at_end = !staged;
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    what_.from.part(first, count).decode_to(part.slot + (first - part.first));
    return count;
  }

  void queue_unstaged() override {
    if (staged) {
      run_in_pageable_slots(*this);
      waits_at_end = true;
    } else {
      copy_.queue(*this, direction::up, what_.from, what_.to.data);
    }
  }

  void after_chunks() override { copy_.release(); }

  void count() override {
    staged ? count_request(engine.counts.upload, route(), what_.from.size)
           : count_encoded_request(engine.counts.upload, what_.from.size, what_.from.link_bytes());
  }

 private:
  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    engine.device.copy(on.stream, part.slot, what_.to.data + part.first, part.count);
  }

  encoded_operands what_;
  encoded_copy copy_;
};

inline std::size_t bytes_in(const encoded_operands& what) noexcept { return what.from.size; }

template <class Execute>
auto with_transfer(engine_state& engine, const encoded_operands& what, Execute execute) {
  return execute(decode_transfer{engine, what});
}

}  // namespace ferry::detail
