// Finds the edges in a large image, with a few rows of it on the GPU at a time.

#include <ferry/pipeline.cuh>

#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t width = 16'384;
constexpr std::size_t height = 8'192;

struct edge_strength {
  __host__ __device__ std::int16_t operator()(
      const ferry::static_window<std::uint8_t, 1>& w) const {
    using ferry::at;
    return static_cast<std::int16_t>(4 * at<0, 0>(w) - at<-1, 0>(w) - at<1, 0>(w) - at<0, -1>(w) -
                                     at<0, 1>(w));
  }
};

}  // namespace

int main() try {
  std::vector<std::uint8_t> image(width * height);
  for (std::size_t i = 0; i < image.size(); ++i) image[i] = static_cast<std::uint8_t>(i * i >> 9);
  std::vector<std::int16_t> edges(image.size());

  ferry::engine gpu;
  const auto find_edges =
      ferry::pipeline<std::uint8_t>{} | ferry::stencil<1>({.multiple_of = width}, edge_strength{});
  gpu.run(find_edges, image, edges);

  std::size_t wrong = 0;
  for (std::size_t i = 0; i < image.size(); ++i) {
    const int beside = image[i % width == 0 ? i : i - 1] + image[(i + 1) % width == 0 ? i : i + 1];
    const int across =
        image[i < width ? i : i - width] + image[i + width < image.size() ? i + width : i];
    if (edges[i] != 4 * image[i] - beside - across) ++wrong;
  }
  std::printf("%zu x %zu pixels through %zu MiB of device memory: %zu differ from the CPU's\n",
              width, height, gpu.stats().peak_device_bytes >> 20, wrong);
  return wrong == 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "row_stencil: %s\n", failure.what());
  return 1;
}
