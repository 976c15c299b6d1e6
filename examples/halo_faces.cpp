// Exchanges the halo of a periodic volume through the host, as a solver does before it sends faces
// to its neighbours. Each face is one call, however it is strided.

#include <ferry/ferry.hpp>

#include <array>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

constexpr std::size_t inner = 128;
constexpr std::size_t outer = inner + 2;  // with a halo of one cell

/// The origin of the layer at `depth` along `axis`, without the other axes' halo.
ferry::offset3 layer(std::size_t axis, std::size_t depth) {
  return {axis == 0 ? depth : 1, axis == 1 ? depth : 1, axis == 2 ? depth : 1};
}

ferry::extent3 face(std::size_t axis) {
  return {axis == 0 ? 1 : inner, axis == 1 ? 1 : inner, axis == 2 ? 1 : inner};
}

}  // namespace

int main() try {
  ferry::engine gpu;
  std::vector<double> cells(outer * outer * outer);
  std::iota(cells.begin(), cells.end(), 0.0);
  const auto before = ferry::host_pitched<double>(cells, ferry::extent3{outer, outer, outer});
  ferry::pitched_buffer<double, ferry::extent3> grid = gpu.to_device(before);

  std::vector<double> message(inner * inner);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto packed = ferry::host_pitched<double>(message, face(axis));
    for (const auto& [edge, halo] : {std::array<std::size_t, 2>{1, outer - 1}, {inner, 0}}) {
      gpu.download(grid.subview(layer(axis, edge), face(axis)), packed);
      gpu.upload(packed, grid.subview(layer(axis, halo), face(axis)));
    }
  }

  const ferry::host_buffer<double> result = gpu.to_host(grid);
  const auto after = ferry::host_pitched<double>(result, grid.extent());
  for (std::size_t i = 1; i <= inner; ++i) {
    for (std::size_t j = 1; j <= inner; ++j) {
      const bool low = after(0, i, j) == before(inner, i, j) &&
                       after(i, 0, j) == before(i, inner, j) &&
                       after(i, j, 0) == before(i, j, inner);
      const bool high = after(outer - 1, i, j) == before(1, i, j) &&
                        after(i, outer - 1, j) == before(i, 1, j) &&
                        after(i, j, outer - 1) == before(i, j, 1);
      if (!low || !high) throw std::runtime_error{"a wrong halo"};
    }
  }
  std::cout << "exchanged six faces of " << grid << '\n';
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "halo_faces: " << failure.what() << '\n';
  return 1;
}
