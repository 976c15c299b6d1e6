// Streams a file through the GPU and back, checks the result against the CPU, and compares the
// speed with plain CUDA's.

#include <ferry/pipeline.cuh>

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace {

using bytes = std::vector<std::uint8_t>;

struct square {
  __host__ __device__ std::uint32_t operator()(std::uint8_t x) const {
    return std::uint32_t{x} * x;
  }
};

struct tone {
  std::uint32_t knee;

  __host__ __device__ std::uint8_t operator()(std::uint32_t energy) const {
    return static_cast<std::uint8_t>(255 * energy / (energy + knee));
  }
};

constexpr tone curve{.knee = 4096};

/// Reads to the end, so that pipes and files whose size is unknown work too.
bytes read_file(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file{std::fopen(path.c_str(), "rb"), close};
  bytes data;
  bytes block(std::size_t{1} << 20);
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    const std::size_t got = std::fread(block.data(), 1, block.size(), file.get());
    data.insert(data.end(), block.data(), block.data() + got);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot read " + path};
  }
  return data;
}

bytes generate(std::size_t size) {
  bytes data(size);

  std::ranges::generate(ferry::view_as<std::uint64_t>(data),
                        std::mt19937_64{std::random_device{}()});
  return data;
}

/// Runs `job` to warm up, then three times. Prints the median, and checks what the last run wrote.
template <class Job>
double measure(const char* name, const bytes& input, Job job) {
  bytes output(input.size());
  std::vector<double> seconds;
  for (int run = 0; run < 4; ++run) {
    std::ranges::fill(output, 0xFF);  // the curve never gives this
    const auto start = std::chrono::steady_clock::now();
    job(output);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    if (run > 0) seconds.push_back(took.count());
  }
  if (!std::ranges::equal(output, input, {}, {},
                          [](std::uint8_t x) { return curve(square{}(x)); })) {
    throw std::runtime_error{std::string{name} + " gave a wrong result"};
  }
  std::ranges::sort(seconds);
  std::printf("%-11s %9.2f ms %7.2f GB/s   matches the CPU\n", name, seconds[1] * 1e3,
              static_cast<double>(input.size()) / seconds[1] / 1e9);
  return seconds[1];
}

/// Redraws one line when the percentage changes, and wipes it at the end.
void show_progress(std::size_t done, std::size_t total) {
  static std::size_t shown = 0;
  const std::size_t percent = 100 * done / total;
  if (std::exchange(shown, percent) != percent) std::fprintf(stderr, "\r%3zu%%", percent);
  if (done == total) std::fputs("\r    \r", stderr);
}

template <ferry::transfer_engine Engine>
double with_ferry(const bytes& input) {
  Engine gpu;
  const auto stages = ferry::pipeline<std::uint8_t>{} | ferry::map(square{}) | ferry::map(curve);
  ferry::run_options how;
  if (::isatty(STDERR_FILENO) != 0) how.on_progress = show_progress;
  return measure("ferry", input, [&](bytes& output) { gpu.run(stages, input, output, how); });
}

__global__ void both_maps(std::uint8_t* data, std::size_t size, tone second) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < size) data[i] = second(square{}(data[i]));
}

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error{cudaGetErrorString(status)};
}

double with_plain_cuda(const bytes& input) {
  // In parts, so that a file larger than the GPU's memory works here too.
  const std::size_t part = std::min(input.size(), std::size_t{1} << 30);
  std::uint8_t* device = nullptr;
  check(cudaMalloc(&device, part));
  const double seconds = measure("plain CUDA", input, [&](bytes& output) {
    for (std::size_t at = 0; at < input.size(); at += part) {
      const std::size_t size = std::min(part, input.size() - at);
      check(cudaMemcpy(device, &input[at], size, cudaMemcpyHostToDevice));
      both_maps<<<static_cast<unsigned>((size + 255) / 256), 256>>>(device, size, curve);
      check(cudaGetLastError());
      check(cudaMemcpy(&output[at], device, size, cudaMemcpyDeviceToHost));
    }
  });
  check(cudaFree(device));
  return seconds;
}

}  // namespace

int main(int argc, char** argv) try {
  const bool has_gpu = ferry::backend::gpu::device_count() > 0;
  const bytes input =
      argc > 1 ? read_file(argv[1]) : generate(std::size_t{has_gpu ? 512U : 64U} << 20);
  std::printf("%zu bytes of %s, through two maps and back\n", input.size(),
              argc > 1 ? argv[1] : "generated data");
  if (!has_gpu) {
    std::puts("No GPU here: running on the host backend, whose speed says nothing of a GPU's.");
    with_ferry<ferry::basic_engine<ferry::backend::host>>(input);
    return 0;
  }
  const double ferry = with_ferry<ferry::engine>(input);
  if (!input.empty()) std::printf("ferry is %.1f times as fast\n", with_plain_cuda(input) / ferry);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "stream_file: %s\n", failure.what());
  return 1;
}
