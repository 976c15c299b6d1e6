// Uploads padded video frames, inverts each in a kernel, and reads a hundred crops of it back in
// one submit.

#include <ferry/ferry.hpp>

#include <array>
#include <cstdint>
#include <iostream>
#include <random>
#include <vector>

namespace {

struct rgb8 {
  std::uint8_t r, g, b;
  friend bool operator==(const rgb8&, const rgb8&) = default;
};

// As a decoder hands frames over: 1366 pixels are 4098 bytes, in rows of 4160.
using frame_extent = ferry::static_extent<1366, 768>;
using frame_pitch = ferry::static_pitch<4160>;
using crop_extent = ferry::static_extent<64, 64>;

__host__ __device__ rgb8 inverse(rgb8 pixel) {
  const auto flip = [](std::uint8_t value) { return static_cast<std::uint8_t>(255 - value); };
  return {flip(pixel.r), flip(pixel.g), flip(pixel.b)};
}

__global__ void invert(ferry::device_pitched_view<rgb8> image) {
  const std::size_t x = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (x < image.extent().width) image(x, blockIdx.y) = inverse(image(x, blockIdx.y));
}

bool is_inverse(ferry::host_pitched_view<const rgb8> crop,
                ferry::host_pitched_view<const rgb8> original) {
  for (std::size_t y = 0; y < crop.extent().height; ++y) {
    if (!std::ranges::equal(crop.row(y), original.row(y), {}, {}, inverse)) return false;
  }
  return true;
}

}  // namespace

int main() try {
  ferry::engine gpu;
  std::minstd_rand random{std::random_device{}()};
  std::vector<std::uint8_t> decoded(frame_pitch::value * frame_extent::height);
  std::vector<std::array<rgb8, crop_extent::width * crop_extent::height>> crops(100);
  std::vector<ferry::offset2> corners(crops.size());

  const auto frame = ferry::host_pitched<rgb8>(decoded, frame_extent{}, frame_pitch{});
  auto image = gpu.allocate_pitched<rgb8>(frame_extent{});
  ferry::read_batch reads{ferry::disjoint};

  for (int count = 0; count < 10; ++count) {
    for (std::uint8_t& byte : decoded) byte = static_cast<std::uint8_t>(random());
    reads.clear();
    for (std::size_t i = 0; i < crops.size(); ++i) {
      corners[i] = {.x = random() % 1300, .y = random() % 700};
      reads.read(image.subview(corners[i], crop_extent{}),
                 ferry::host_pitched<rgb8>(crops[i], crop_extent{}));
    }

    gpu.upload(frame, image);
    gpu.launch(invert,
               {.grid = {(frame_extent::width + 255) / 256, frame_extent::height}, .block = 256},
               image);
    gpu.submit(reads);

    for (std::size_t i = 0; i < crops.size(); ++i) {
      if (!is_inverse(ferry::host_pitched<rgb8>(crops[i], crop_extent{}),
                      frame.subview(corners[i], crop_extent{}))) {
        throw std::runtime_error{"a wrong crop"};
      }
    }
  }
  std::cout << "read 100 crops of each of 10 frames, from " << image << '\n';
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "video_crops: " << failure.what() << '\n';
  return 1;
}
