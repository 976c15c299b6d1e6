#pragma once

// Streams a range through device work and into another, chunk by chunk. It knows no element types.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/buffers.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/on_device.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/cargo.hpp>
#include <ferry/staging/host_copy.hpp>
#include <ferry/staging/in_place.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace ferry::detail {

/// One end of a pipeline.
struct port {
  std::byte* data = nullptr;
  std::size_t element_bytes = 0;
  std::optional<residence> host;  ///< Nothing for device memory.

  [[nodiscard]] bool pageable() const noexcept { return host && needs_staging(*host); }
  [[nodiscard]] std::byte* at(std::size_t element) const noexcept {
    return data + element * element_bytes;
  }
};

inline port open_port(context& engine, const host_bytes& range, std::size_t element_bytes) {
  return {range.data, element_bytes, residence_of(engine.device, range)};
}

inline port open_port(context& engine, const device_bytes& range, std::size_t element_bytes) {
  admit_for_kernel(engine, range);
  return {range.data, element_bytes, std::nullopt};
}

/// Elements on their way from one port, through `compute`, to another.
///
/// A chunk's input and output share its slot: the upload has read it before the download writes.
/// Each lane has device scratch of its own, which its chunks reuse in stream order.
class pipeline_cargo : public cargo {
 public:
  pipeline_cargo(context& engine, const port& in, const port& out, std::size_t count)
      : engine_{engine}, in_{in}, out_{out} {
    units = count;
    unit_bytes = std::max(in.element_bytes, out.element_bytes);
    packs = in.pageable();
    unpacks = out.pageable();
    lanes_are = lane_use::wanted;
  }

  /// Returns when the output is written. Call it within `perform`.
  void run() {
    if (overlap(in_.data, units * in_.element_bytes, out_.data, units * out_.element_bytes) &&
        (in_.data != out_.data || in_.element_bytes != out_.element_bytes)) {
      fail(errc::overlap, "the source and the destination overlap, and are not the same elements");
    }
    const staging::request transfer{units * unit_bytes, true, true};
    pack_ = packing_copy(transfer);
    unpack_ = unpacking_copy(transfer);
    const booking booked = engine_.staging.book(*this, transfer);
    allocate_scratch(booked.order.sizes);
    engine_.staging.ship(booked);
    engine_.wait_for_stream();
    count(engine_.counts.upload, in_, booked);
    count(engine_.counts.download, out_, booked);
  }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    pack_(in_.at(first), part.slot + (first - part.first) * in_.element_bytes,
          count * in_.element_bytes);
  }

  void send(const chunk& part, lane on) override {
    std::byte* const scratch = scratch_.data() + on.index * lane_bytes_;
    std::byte* const input = in_.host ? scratch : in_.at(part.first);
    std::byte* const output = out_.host ? scratch + input_bytes_ : out_.at(part.first);
    cross(direction::up, in_, part, input, on.stream);
    compute(input, output, part.count, on.stream);
    cross(direction::down, out_, part, output, on.stream);
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    unpack_(part.slot + (first - part.first) * out_.element_bytes, out_.at(first),
            count * out_.element_bytes);
  }

 private:
  /// Queues the work that turns `count` elements at `input` into as many at `output`.
  virtual void compute(const std::byte* input, std::byte* output, std::size_t count,
                       stream_ref stream) = 0;

  void allocate_scratch(const cut& sizes) {
    const auto bytes_for = [&](const port& end) {
      return end.host ? round_up(sizes.chunk_units() * end.element_bytes, device_alignment) : 0;
    };
    input_bytes_ = bytes_for(in_);
    lane_bytes_ = input_bytes_ + bytes_for(out_);
    const std::size_t lanes_used = sizes.chunks() > 1 ? engine_.streams.count() : 1;
    if (lane_bytes_ != 0) scratch_ = new_buffer<std::byte>(engine_, lanes_used * lane_bytes_);
  }

  void cross(direction way, const port& end, const chunk& part, std::byte* remote,
             stream_ref stream) {
    if (!end.host) return;
    const std::size_t bytes = part.count * end.element_bytes;
    if (end.pageable() && part.slot != nullptr) {
      copy_across(engine_.device, stream, way, part.slot, remote, bytes);
    } else {
      copy_in_place(engine_.device, stream, way, end.at(part.first), remote, bytes,
                    end.host == residence::pinned ? residence::pinned : residence::partly_pinned);
    }
  }

  void count(transfer_stats& side, const port& end, const booking& booked) const noexcept {
    if (!end.host) return;
    count_request(side, end.pageable() ? booked.route() : &route_stats::direct,
                  units * end.element_bytes);
  }

  context& engine_;
  port in_;
  port out_;
  copy_routine pack_ = nullptr;
  copy_routine unpack_ = nullptr;
  device_buffer<std::byte> scratch_;
  std::size_t input_bytes_ = 0;
  std::size_t lane_bytes_ = 0;
};

}  // namespace ferry::detail
