// The rows of pitched memory.

#include "arena.hpp"
#include "baselines.hpp"
#include "rows.hpp"
#include "timing.hpp"

#include <ferry/ferry.hpp>
#include <ferry/interop/pitched_ptr.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace bench {
namespace {

using ferry::detail::round_up;

void move(ferry::engine& gpu, way direction, auto host, auto device) {
  if (direction == way::up) {
    gpu.upload(host, device);
    gpu.synchronize();
  } else {
    gpu.download(device, host);
  }
}

/// The usual CUDA call for the same views.
void move_by_cuda(way direction, auto host, auto device) {
  const arena& memory = arena::get();
  cudaPitchedPtr from = ferry::to_pitched_ptr(host);
  cudaPitchedPtr to = ferry::to_pitched_ptr(device);
  if (direction == way::down) std::swap(from, to);
  if constexpr (decltype(host)::rank == 2) {
    cuda(cudaMemcpy2DAsync(to.ptr, to.pitch, from.ptr, from.pitch, from.xsize, from.ysize,
                           cudaMemcpyDefault, memory.stream));
  } else {
    cudaMemcpy3DParms copy{};
    copy.srcPtr = from;
    copy.dstPtr = to;
    copy.extent = {from.xsize, host.extent().height, host.extent().depth};
    copy.kind = cudaMemcpyDefault;
    cuda(cudaMemcpy3DAsync(&copy, memory.stream));
  }
  memory.wait();
}

/// Moves fresh bytes, and compares them with what CUDA's own call reads from the device.
void check(ferry::engine& gpu, way direction, auto host, auto device) {
  const ferry::detail::triple size = ferry::detail::extent_of(host);
  const auto for_each_row = [&](auto visit) {
    for (std::size_t row = 0; row < size.y * size.z; ++row) visit(row % size.y, row / size.y);
  };
  for_each_row([&](std::size_t y, std::size_t z) {
    arena::scramble(std::as_writable_bytes(host.row(y, z)));
  });
  move(gpu, direction, host, device);
  using element = typename decltype(host)::element_type;
  auto storage = gpu.allocate_pinned<element>(host.size());
  const auto witness = ferry::host_pitched<element>(storage, host.extent());
  move_by_cuda(way::down, witness, device);
  for_each_row([&](std::size_t y, std::size_t z) {
    require(
        std::ranges::equal(ferry::as_bytes(host.row(y, z)), ferry::as_bytes(witness.row(y, z))));
  });
}

/// The device's rows are as `cudaMallocPitch` lays them. The host's are packed, or each padded to
/// the next multiple of 64 bytes.
void one_shape(report& out, ferry::engine& gpu, bool pinned, way direction,
               const ferry::extent2& size, bool padded) {
  arena& memory = arena::get();
  const std::size_t width = size.width;
  const ferry::pitch_bytes host_pitch{padded ? round_up(width + 1, 64) : width};
  const ferry::pitch_bytes device_pitch{round_up(width, 512)};
  const auto with_views = [&](auto work) {
    return [&, work] {
      const std::size_t at =
          memory.rotate(std::max(host_pitch.value, device_pitch.value) * size.height);
      work(ferry::host_pitched<std::byte>((pinned ? memory.pinned : memory.pageable).subspan(at),
                                          size, host_pitch),
           ferry::device_pitched<std::byte>(memory.device.subspan(at), size, device_pitch));
    };
  };
  const std::size_t bytes = width * size.height;
  const auto [ferry, plain, link] = race_for(
      0.015, with_views([&](auto host, auto device) { move(gpu, direction, host, device); }),
      with_views([&](auto host, auto device) { move_by_cuda(direction, host, device); }),
      [&] { memory.cross(direction, memory.pinned, bytes); });
  with_views([&](auto host, auto device) { check(gpu, direction, host, device); })();

  const baseline call{"2D call", plain};
  const bool up = direction == way::up;
  out.add({std::to_string(width) + " B x " + std::to_string(size.height) +
               (padded ? " padded " : " packed ") + name_of(direction),
           bytes,
           ferry,
           {call, link_of(direction, bytes, link)},
           !pinned || (up && width == 4)
               ? faster_than(ferry, call, up && !(pinned && padded) ? 3 : 2)
               : no_slower_than(ferry, call)});
}

void all_shapes(report& out, bool pinned) {
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    for (const ferry::extent2& size : {ferry::extent2{4, 1 << 20},
                                       {12, 1 << 20},
                                       {64, 1 << 20},
                                       {1000, 65'536},
                                       {11'520, 2160},
                                       {16'384, 8192}}) {
      for (const bool padded : {false, true}) one_shape(out, gpu, pinned, direction, size, padded);
    }
  }
}

}  // namespace

void pitched(report& out) { all_shapes(out, false); }

void pitched_pinned(report& out) { all_shapes(out, true); }

void faces(report& out) {
  constexpr std::size_t n = 512;
  struct face {
    const char* name;
    ferry::offset3 origin;
    ferry::extent3 size;
  };
  arena& memory = arena::get();
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    for (const face& each : {face{"x = 0", {}, {1, n, n}},
                             {"x = 511", {.x = n - 1}, {1, n, n}},
                             {"y = 0", {}, {n, 1, n}},
                             {"y = 511", {.y = n - 1}, {n, 1, n}},
                             {"z = 0", {}, {n, n, 1}},
                             {"z = 511", {.z = n - 1}, {n, n, 1}}}) {
      const auto with_views = [&](auto work) {
        return [&, work] {
          const std::size_t at = memory.rotate(gib);
          const ferry::extent3 grid{n, n, n};
          work(ferry::host_pitched<double>(memory.pageable.subspan(at), grid)
                   .subview(each.origin, each.size),
               ferry::device_pitched<double>(memory.device.subspan(at), grid)
                   .subview(each.origin, each.size));
        };
      };
      const auto [ferry, plain] = race_for(
          0.01, with_views([&](auto host, auto device) { move(gpu, direction, host, device); }),
          with_views([&](auto host, auto device) { move_by_cuda(direction, host, device); }));
      with_views([&](auto host, auto device) { check(gpu, direction, host, device); })();
      out.add({std::string{each.name} + " " + name_of(direction),
               0,
               ferry,
               {{"3D call", plain}},
               no_slower_than(ferry, {"3D call", plain})});
    }
  }
}

}  // namespace bench
