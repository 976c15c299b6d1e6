#pragma once

// Pitched, strided and converted ends of `run` and `for_each_chunk`.

#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/shaped_end.hpp>
#include <ferry/strided/detail/device_copy.hpp>
#include <ferry/strided/detail/host_elements.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>
#include <ferry/strided/detail/tensor_transfer.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace ferry::detail {

class tensor_chunks final : public shaped_end {
 public:
  /// `places` pairs the tensor's elements with themselves. A chunk has them with `element_bytes`.
  tensor_chunks(const char* call, direction way, const tensor_end& end, strided_copy places,
                std::size_t element_bytes)
      : way_{way},
        memory_{end.memory},
        element_bytes_{element_bytes},
        host_{end.memory, places, element_bytes, end.change} {
    stored_bytes = memory_.element_bytes;
    if (memory_.addressable()) reach = from_reach(places, stored_bytes);
    describe_storage();
    places.pack_from(0, element_bytes);
    sequence_ = simplified(std::move(places));
    if (memory_.on_device) check_rank(call, sequence_);
    const std::optional<box_pair> rows =
        end.change ? std::nullopt : as_box(sequence_, stored_bytes);
    has_long_rows = rows && rows->shape.row_bytes >= 512;
  }

  void prepare(engine_state& engine) override {
    const conversion& change = host_.change();
    by_kernel_ = has_tile_kernel(engine, change);
    if (change && !by_kernel_)
      fail(errc::backend_failure,
           "this device cannot run ferry's kernels, so it converts only host memory");
    if (change.misfit_report != 0) report_ = late_reports_of(engine).word();
  }

  void pack(std::size_t first, std::size_t count, std::byte* slot, copy_routine copy) override {
    if (count != 0 && !host_.pack(first, count, slot, copy)) misfit_ = true;
  }

  void unpack(std::size_t first, std::size_t count, std::byte* slot, copy_routine copy) override {
    host_.unpack(first, count, slot, copy);
  }

  void queue(driver& device, stream_ref stream, std::size_t first, std::size_t count,
             std::byte* packed) override {
    for_each_part(sequence_, first, count, [&, this](strided_copy part) {
      part.from += address_of(packed) - first * element_bytes_;
      part = simplified(way_ == direction::up ? reversed(std::move(part)) : std::move(part));
      if (by_kernel_) {
        copy_by_tiles(device, stream, std::move(part),
                      {stored_bytes, element_bytes_, host_.change()}, report_);
      } else {
        copy_by_rows(device, stream, std::move(part), element_bytes_);
      }
    });
  }

  void observe(const engine_state& engine, host_use use) const noexcept override {
    attempt([&, this] { observe_elements(engine, use, way_, reversed(sequence_), stored_bytes); });
  }

  void check_conversions() const override {
    if (misfit_) throw_report(host_.change().misfit_report);
  }

 private:
  void describe_storage() {
    if (memory_.function) {
      if (memory_.storage != nullptr) storage = *memory_.storage;
      return;
    }
    const std::optional<storage_id> id =
        memory_.file != nullptr ? memory_.file->id() : storage_id{};
    if (!id) return;
    storage = host_.walk().storage();
    storage->id = *id;
  }

  direction way_;
  tensor_memory memory_;
  std::size_t element_bytes_;
  host_elements host_;
  strided_copy sequence_;  ///< From the packed elements to the tensor's.
  bool by_kernel_ = false;
  std::uint64_t* report_ = nullptr;
  std::atomic<bool> misfit_{false};
};

inline endpoint endpoint_of(const char* call, direction way, const tensor_end& end,
                            std::size_t element_bytes) {
  const tensor_memory& memory = end.memory;
  endpoint made{.size = end.size, .element_bytes = element_bytes, .data = pointer_to(end.first)};
  if (memory.on_device) made.device = memory.from;
  made.said_pinned = memory.said_pinned;
  made.has_shape = end.axes.has_value();
  if (end.size == 0) return made;
  if (end.axes && end.axes->size() > 1) made.row = end.axes->front().length;
  if (way == direction::down) check_destination(call, end);
  if (end.change && memory.on_device) check_aligned(call, made.data, memory.element_bytes);
  const std::array<strided_axis, 1> flat{
      {{end.size, static_cast<std::ptrdiff_t>(memory.element_bytes)}}};
  const std::span<const strided_axis> axes =
      end.axes ? std::span<const strided_axis>{*end.axes} : flat;
  if (memory.addressable() && !end.change && strided_bytes{made.data, element_bytes, axes}.packed())
    return made;
  made.shaped =
      std::make_shared<tensor_chunks>(call, way, end, onto_itself(end.first, axes), element_bytes);
  if (const auto& stored = made.shaped->storage) made.storage = &*stored;
  if (memory.addressable()) return made;
  made.function = {made.shaped.get(),
                   [](void* target, std::byte* slot, std::size_t first, std::size_t count) {
                     static_cast<shaped_end*>(target)->pack(first, count, slot, copy_cached);
                   },
                   memory.function.in_turn};
  return made;
}

template <class X>
struct shaped_operand_support {
  static endpoint open(const char* call, direction way, X& end, std::size_t element_bytes) {
    return planning(call,
                    [&] { return endpoint_of(call, way, tensor_of(call, end), element_bytes); });
  }
};

}  // namespace ferry::detail
