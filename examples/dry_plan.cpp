// A prover makes several passes over many columns. The more of them it keeps on the device, the
// less it uploads. This dry-runs each strategy, takes the best that fits a budget, and runs that
// for real.

#include <ferry/ferry.hpp>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <vector>

namespace {

using column = std::vector<std::uint32_t>;

constexpr std::size_t budget = 48 << 20;

/// Keeps the first `cached` columns on the device, and uploads the others in every pass.
template <class Backend>
ferry::stats prove(const std::vector<column>& columns, std::size_t cached) {
  ferry::basic_engine<Backend, ferry::allocator::arena> gpu{
      ferry::options{.device_budget = budget}};
  std::vector<ferry::device_buffer<std::uint32_t>> resident(columns.size());
  for (int pass = 0; pass < 3; ++pass) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (resident[i].empty()) resident[i] = gpu.to_device(columns[i]);
      auto extended = gpu.template zeros<std::uint32_t>(2 * columns[i].size());
      gpu.copy(resident[i], extended);  // where the prover's kernels would stand
      if (i >= cached) resident[i] = {};
    }
  }
  return gpu.stats();
}

std::optional<ferry::stats> rehearse(const std::vector<column>& columns, std::size_t cached) {
  try {
    return prove<ferry::backend::dry>(columns, cached);
  } catch (const ferry::error& failure) {
    if (failure.code() != ferry::errc::out_of_memory) throw;
    return std::nullopt;
  }
}

}  // namespace

int main() try {
  std::vector<column> columns(16);
  for (std::uint32_t i = 0; i < 16; ++i) columns[i].assign(700'000 + 40'000 * i, i);

  std::size_t best = 0;
  ferry::stats foretold;
  for (std::size_t cached = 0; cached <= columns.size(); cached += 4) {
    const std::optional<ferry::stats> counts = rehearse(columns, cached);
    if (!counts) {
      std::printf("keep %2zu: does not fit\n", cached);
      continue;
    }
    std::printf("keep %2zu: uploads %3zu MiB, peak %zu bytes\n", cached, counts->upload.bytes >> 20,
                counts->peak_device_bytes);
    if (cached != 0 && counts->upload.bytes >= foretold.upload.bytes) continue;
    best = cached;
    foretold = *counts;
  }

  const bool has_gpu = ferry::backend::gpu::device_count() > 0;
  const ferry::stats real = has_gpu ? prove<ferry::backend::gpu>(columns, best)
                                    : prove<ferry::backend::host>(columns, best);
  std::printf("keep %2zu, on %s: peak %zu bytes\n", best, has_gpu ? "the GPU" : "the host backend",
              real.peak_device_bytes);
  return real.peak_device_bytes == foretold.peak_device_bytes ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "dry_plan: %s\n", failure.what());
  return 1;
}
