// A transfer that leaves all-zero blocks off the link: the device clears those itself.
// With an argument it runs on the GPU, and otherwise on the host backend.

#include <ferry/ferry.hpp>
#include <ferry/testing/transfer_laws.hpp>

#include <algorithm>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

namespace {

namespace staging = ferry::staging;

constexpr std::size_t block = 64 << 10;

class sparse_upload final : public staging::transfer {
 public:
  sparse_upload(std::span<const std::byte> from, ferry::device_span<std::byte> to)
      : transfer{{.units = (from.size() + block - 1) / block, .unit_bytes = block, .packs = true}},
        from_{from},
        to_{to.first(from.size())},
        is_zero_(traits().units) {}

  void begin(const ferry::backend::any_device& device, std::size_t) override { device_ = &device; }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    std::size_t packed = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      const auto bytes = from_.subspan(i * block, size_of(i));
      is_zero_[i] = std::ranges::count(bytes, std::byte{0}) == std::ssize(bytes) ? 1 : 0;
      if (is_zero_[i] != 0) continue;
      std::ranges::copy(bytes, part.slot + (i - part.first) * block);
      packed += bytes.size();
    }
    return packed;
  }

  void queue(const staging::chunk& part, const ferry::streams::chunk_streams& on) override {
    for (std::size_t i = part.first; i < part.first + part.count; ++i) {
      std::byte* const to = to_.data() + i * block;
      if (is_zero_[i] != 0) {
        device_->memset(on.stream, to, std::byte{0}, size_of(i));
      } else {
        device_->copy(on.stream, part.slot + (i - part.first) * block, to, size_of(i));
      }
    }
  }

 private:
  [[nodiscard]] std::size_t size_of(std::size_t i) const {
    return std::min(block, from_.size() - i * block);
  }

  std::span<const std::byte> from_;
  ferry::device_span<std::byte> to_;
  std::vector<char> is_zero_;  // threads write neighbours at once, so it is no vector<bool>
  const ferry::backend::any_device* device_ = nullptr;
};

template <class Backend>
int run() {
  std::vector<std::byte> host(40 * block + 5);
  for (std::size_t i = 0; i < host.size(); i += 10 * block) host[i + 1] = std::byte{7};

  const auto round_trip = [&](auto& gpu) {
    auto device = gpu.template allocate<std::byte>(host.size());
    gpu.fill(device, std::byte{0xFF});
    gpu.execute(sparse_upload{host, device}, host, device);
    std::vector<std::byte> back(host.size());
    gpu.download(device, back);
    return back;
  };
  ferry::basic_engine<Backend> gpu;
  const bool right = round_trip(gpu) == host && gpu.stats().upload.bytes == 4 * block + 5;
  std::printf("%zu of %zu bytes crossed the link\n", gpu.stats().upload.bytes, host.size());

  const std::string law = ferry::testing::broken_transfer_law<Backend>(round_trip);
  std::puts(law.empty() ? "it keeps the laws" : law.c_str());
  return right && law.empty() ? 0 : 1;
}

}  // namespace

int main(int argc, char**) {
  return argc > 1 ? run<ferry::backend::gpu>() : run<ferry::backend::host>();
}
