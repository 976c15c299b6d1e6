// tensor_file FOLDER: writes a file of many tensors there, loads it into device memory, and saves
// it again. No tensor is ever whole in host memory.
//
// The format is a count, that many lengths, and the tensors' floats end to end.

#include <ferry/ferry.hpp>
#include <ferry/interop/file.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

namespace {

using tensors = std::vector<ferry::device_buffer<float>>;

tensors load(ferry::transfer_engine auto& gpu, const std::filesystem::path& path) {
  const auto file = ferry::file::open(path);
  std::size_t offset = 0;
  const auto next = [&]<class T>(T, std::size_t count) {
    auto loaded = gpu.to_device(file.source<T>(offset, count));
    offset += loaded.size_bytes();
    return loaded;
  };
  const std::uint64_t count = gpu.to_host(next(std::uint64_t{}, 1))[0];
  tensors all;
  for (const std::uint64_t length : gpu.to_host(next(std::uint64_t{}, count)))
    all.push_back(next(float{}, length));
  return all;
}

void save(ferry::transfer_engine auto& gpu, const tensors& all, const std::filesystem::path& path) {
  std::vector<std::uint64_t> header{all.size()};
  for (const auto& tensor : all) header.push_back(tensor.size());
  const auto file = ferry::file::create(path);
  gpu.download(gpu.to_device(header), file.sink<std::uint64_t>());
  std::size_t offset = header.size() * sizeof(std::uint64_t);
  for (const auto& tensor : all) {
    gpu.download(tensor, file.sink<float>(offset));
    offset += tensor.size_bytes();
  }
  file.sync();
}

bool same_bytes(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::ifstream first{a, std::ios::binary};
  std::ifstream second{b, std::ios::binary};
  using reader = std::istreambuf_iterator<char>;
  return std::equal(reader{first}, reader{}, reader{second}, reader{});
}

template <ferry::transfer_engine Engine>
bool round_trip(const std::filesystem::path& folder) {
  Engine gpu;
  tensors made;
  for (std::size_t i = 0; i < 200; ++i) {
    made.push_back(
        gpu.to_device(ferry::source<float>(i * i * 4, [i](std::span<float> slot, std::size_t at) {
          std::iota(slot.begin(), slot.end(), static_cast<float>(i + at));
        })));
  }
  save(gpu, made, folder / "tensors.bin");
  const tensors loaded = load(gpu, folder / "tensors.bin");
  save(gpu, loaded, folder / "tensors-again.bin");
  const bool same = same_bytes(folder / "tensors.bin", folder / "tensors-again.bin");
  std::printf("%zu tensors, %ju bytes: the two files %s\n", loaded.size(),
              std::filesystem::file_size(folder / "tensors.bin"), same ? "are the same" : "differ");
  return same && loaded.size() == made.size();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: tensor_file FOLDER"};
  if (ferry::backend::gpu::device_count() > 0) return round_trip<ferry::engine>(argv[1]) ? 0 : 1;
  std::puts("No GPU here: running on the host backend.");
  return round_trip<ferry::basic_engine<ferry::backend::host>>(argv[1]) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "tensor_file: %s\n", failure.what());
  return 1;
}
