// A stream of padded video frames, of which three are in flight. Each goes through a lookup table,
// a vertical blur and cuFFT, to the power spectrum of every row. Some rows are checked on the CPU.

#include <ferry/pipeline.cuh>
#include <ferry/task.hpp>

#include <cufft.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <map>
#include <numbers>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

namespace {

constexpr std::size_t width = 1920;
constexpr std::size_t height = 1080;
constexpr std::size_t pitch = 2048;
constexpr std::size_t bins = width / 2 + 1;

struct to_linear {
  __host__ __device__ float operator()(std::uint8_t pixel, const float* table) const {
    return table[pixel];
  }
};

struct blur {
  __host__ __device__ float operator()(const ferry::static_window<float, 1>& w) const {
    return (ferry::at<0, -1>(w) + 2 * ferry::at<0, 0>(w) + ferry::at<0, 1>(w)) / 4;
  }
};

struct power {
  __host__ __device__ float operator()(float2 z) const { return z.x * z.x + z.y * z.y; }
};

void check(cufftResult result) {
  if (result != CUFFT_SUCCESS)
    throw std::runtime_error{"cuFFT failed with " + std::to_string(result)};
}

/// A plan has a work area, so each stream index needs its own. The last chunk may be shorter.
class row_plans {
 public:
  row_plans() = default;
  row_plans(const row_plans&) = delete;
  row_plans& operator=(const row_plans&) = delete;
  ~row_plans() {
    for (const auto& [key, plan] : plans_) cufftDestroy(plan);
  }

  cufftHandle get(std::size_t stream_index, std::size_t rows) {
    const std::pair key{stream_index, rows};
    if (!plans_.contains(key)) {
      cufftHandle plan = 0;
      check(cufftPlan1d(&plan, width, CUFFT_R2C, static_cast<int>(rows)));
      plans_[key] = plan;
    }
    return plans_[key];
  }

  [[nodiscard]] std::size_t size() const { return plans_.size(); }

 private:
  std::map<std::pair<std::size_t, std::size_t>, cufftHandle> plans_;
};

struct frame_in_flight {
  std::vector<std::uint8_t> pixels = std::vector<std::uint8_t>(pitch * height);
  std::vector<float> spectrum = std::vector<float>(bins * height);
  row_plans plans;
  ferry::task<std::size_t> work;
};

/// Compares some bins of the first, a middle and the last row with the sums that define them.
bool is_right(const frame_in_flight& frame, const std::array<float, 256>& table) {
  for (const std::size_t y : {std::size_t{0}, height / 2, height - 1}) {
    for (std::size_t bin = 0; bin < bins; bin += 60) {
      std::complex<double> sum;
      for (std::size_t x = 0; x < width; ++x) {
        const auto at = [&](std::size_t row) {
          return double{table[frame.pixels[row * pitch + x]]};
        };
        const double blurred =
            (at(y == 0 ? 0 : y - 1) + 2 * at(y) + at(std::min(y + 1, height - 1))) / 4;
        sum += std::polar(blurred, -2 * std::numbers::pi * static_cast<double>(x * bin) / width);
      }
      if (std::abs(std::sqrt(frame.spectrum[y * bins + bin]) - std::abs(sum)) > 1e-2) return false;
    }
  }
  return true;
}

}  // namespace

int main() try {
  ferry::engine gpu;
  std::array<float, 256> gamma{};
  for (std::size_t i = 0; i < gamma.size(); ++i)
    gamma[i] = std::pow(static_cast<float>(i) / 255, 2.2F);
  const auto table = gpu.to_device(gamma);
  const auto blurred = ferry::pipeline<std::uint8_t>{} | ferry::map(to_linear{}, table) |
                       ferry::stencil<1>({}, blur{});

  const auto process = [&](ferry::engine& side, frame_in_flight& frame) {
    const auto transform = [&frame](auto& chunk) {
      const cufftHandle plan = frame.plans.get(chunk.stream_index, chunk.size / width);
      check(cufftSetStream(plan, chunk.stream));
      // An out-of-place transform from real to complex does not write its input.
      check(cufftExecR2C(plan, const_cast<float*>(std::get<0>(chunk.in).data()),
                         std::get<0>(chunk.out).data()));
    };
    return side.run(
        blurred | ferry::call<float, float2>({.takes = width, .gives = bins}, transform) |
            ferry::map(power{}),
        ferry::host_pitched<std::uint8_t>(frame.pixels, {width, height}, ferry::pitch_bytes{pitch}),
        frame.spectrum);
  };

  constexpr std::size_t frames = 30;
  std::array<frame_in_flight, 3> ring;
  std::mt19937 random;
  std::size_t right = 0;
  for (std::size_t number = 0; number < frames + ring.size(); ++number) {
    frame_in_flight& frame = ring[number % ring.size()];
    if (number >= ring.size() && frame.work.get() == bins * height && is_right(frame, gamma))
      ++right;
    if (number >= frames) continue;
    for (std::uint8_t& pixel : frame.pixels) pixel = static_cast<std::uint8_t>(random());
    frame.work = ferry::spawn(gpu, [&](ferry::engine& side) { return process(side, frame); });
  }
  std::printf("%zu of %zu frames match the CPU's, with %zu plans for each frame in flight\n", right,
              frames, ring[0].plans.size());
  return right == frames ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "video_spectrum: %s\n", failure.what());
  return 1;
}
