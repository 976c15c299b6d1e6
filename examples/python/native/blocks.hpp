#pragma once

// Block pools of bytes, and copies of their selections.

#include "engine.hpp"

#include <ferry/blocks.hpp>

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

namespace native {

struct pool {
  std::variant<ferry::host_block_pool<std::byte>, ferry::device_block_pool<std::byte>> blocks;
};

/// Axis 0 of each plane counts its blocks.
inline pool make_pool(engine& self, const std::vector<const tensor*>& planes) {
  ferry::block_layout layout{};
  std::vector<std::span<std::byte>> on_host;
  std::vector<ferry::device_span<std::byte>> on_device;
  for (const tensor* plane : planes) {
    plane->with_view<std::byte>([&](const auto& view) {
      const std::vector<std::size_t> shape = view.shape();
      const std::vector<std::ptrdiff_t> strides = view.strides();
      std::size_t length = 1;
      for (std::size_t axis = shape.size(); --axis != 0; length *= shape[axis]) {
        if (shape[axis] != 1 && std::cmp_not_equal(strides[axis], length))
          refuse("the elements of each block must be contiguous");
      }
      if (strides[0] <= 0) refuse("the blocks of a plane must follow each other in memory");
      const auto stride = shape[0] == 1 ? length : static_cast<std::size_t>(strides[0]);
      if (layout.stride != 0 && stride != layout.stride)
        refuse("the planes have different strides");
      layout = {length, stride};
      const std::size_t bytes = (shape[0] - 1) * stride + length;
      plane->on_device() ? void(on_device.emplace_back(view.data(), bytes))
                         : void(on_host.emplace_back(view.data(), bytes));
    });
  }
  if (on_device.empty()) return {ferry::blocks(self.gpu, on_host, layout)};
  return {ferry::blocks(self.gpu, on_device, layout)};
}

struct selection {
  selection(pool from, std::vector<std::int64_t> on_host)
      : source{std::move(from)}, ids{std::move(on_host)} {}

  selection(pool from, const tensor& on_device) : source{std::move(from)} {
    if (on_device.type() == dtype_of<std::int32_t>) {
      ids = ferry::device_view<const std::int32_t>(on_device.described);
    } else if (on_device.type() == dtype_of<std::int64_t>) {
      ids = ferry::device_view<const std::int64_t>(on_device.described);
    } else {
      refuse("ids on the device must be int32 or int64");
    }
  }

  pool source;
  std::variant<std::vector<std::int64_t>, ferry::device_span<const std::int32_t>,
               ferry::device_span<const std::int64_t>>
      ids;
};

void with_operand(const selection& chosen, auto visit) {
  std::visit([&](const auto& planes, const auto& ids) { visit(planes.select(ids)); },
             chosen.source.blocks, chosen.ids);
}

void with_operand(const tensor& flat, auto visit) {
  flat.on_device() ? visit(ferry::device_view<std::byte>(flat.described))
                   : visit(ferry::host_view<std::byte>(flat.described));
}

/// Either side is a selection, and the other may be a contiguous tensor.
template <class Source, class Destination>
void copy_blocks(engine& self, const Source& source, const Destination& destination,
                 pending* later) {
  with_operand(source, [&](const auto& from) {
    with_operand(destination, [&](const auto& to) { transfer(self.gpu, from, to, later); });
  });
}

}  // namespace native
