#include "nvcomp_peer.hpp"

#ifdef BENCH_HAS_NVCOMP

#include "arena.hpp"
#include "timing.hpp"

#include <ferry/ferry.hpp>

#include <nvcomp/ans.hpp>
#include <nvcomp/bitcomp.hpp>
#include <nvcomp/cascaded.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace bench {
namespace {

/// Pieces cross the link on one stream, while the piece before is decompressed on another.
packed_baseline race_one(const std::string& name, nvcomp::nvcompManagerBase&& codec,
                         ferry::engine& unpacker, std::span<const std::byte> plain) {
  struct piece {
    std::size_t first;
    std::size_t offset;
    std::size_t bytes;
    nvcomp::DecompressionConfig config;
  };
  constexpr std::size_t piece_bytes = 32 * mib;
  arena& memory = arena::get();
  auto* const out = reinterpret_cast<std::uint8_t*>(memory.device.data());
  auto packed = unpacker.allocate<std::uint8_t>(2 * plain.size());
  memory.copy(out, plain.data(), plain.size());
  std::vector<piece> pieces;
  std::size_t stored = 0;
  for (std::size_t first = 0; first < plain.size(); first += piece_bytes) {
    const auto config = codec.configure_compression(std::min(piece_bytes, plain.size() - first));
    codec.compress(out + first, packed.data() + stored, config);
    unpacker.synchronize();
    const std::size_t bytes = codec.get_compressed_output_size(packed.data() + stored);
    pieces.push_back({first, stored, bytes, codec.configure_decompression(config)});
    stored += (bytes + 255) / 256 * 256;
  }
  memory.copy(memory.pinned.data(), packed.data(), stored);
  unpacker.fill(memory.device, std::byte{0});
  unpacker.synchronize();
  const auto [seconds] = race([&] {
    for (const piece& each : pieces) {
      memory.queue(packed.data() + each.offset, memory.pinned.data() + each.offset, each.bytes);
      unpacker.wait(memory.stream);
      codec.decompress(out + each.first, packed.data() + each.offset, each.config);
    }
    unpacker.synchronize();
  });
  memory.require_equal(plain, memory.device.data());
  return {{"nvCOMP " + name, seconds}, stored};
}

}  // namespace

std::optional<packed_baseline> race_nvcomp(std::span<const std::byte> plain,
                                           std::size_t element_bytes) {
  constexpr std::size_t chunk = 64 * kib;
  ferry::engine gpu;
  const nvcompType_t wide = element_bytes == 4 ? NVCOMP_TYPE_UINT : NVCOMP_TYPE_ULONGLONG;
  auto ans = nvcompBatchedANSCompressDefaultOpts;
  auto bitcomp = nvcompBatchedBitcompCompressDefaultOpts;
  auto cascaded = nvcompBatchedCascadedCompressDefaultOpts;
  if (element_bytes == 2) ans.data_type = NVCOMP_TYPE_FLOAT16;
  bitcomp.data_type = element_bytes == 2 ? NVCOMP_TYPE_USHORT : wide;
  cascaded.common_opts.data_type = wide;
  std::vector all{
      race_one("ANS",
               nvcomp::ANSManager{chunk, ans, nvcompBatchedANSDecompressDefaultOpts, gpu.stream()},
               gpu, plain),
      race_one("Bitcomp",
               nvcomp::BitcompManager{chunk, bitcomp, nvcompBatchedBitcompDecompressDefaultOpts,
                                      gpu.stream()},
               gpu, plain)};
  if (element_bytes != 2) {
    all.push_back(
        race_one("Cascaded",
                 nvcomp::CascadedManager{chunk, cascaded,
                                         nvcompBatchedCascadedDecompressDefaultOpts, gpu.stream()},
                 gpu, plain));
  }
  return std::ranges::min(all, {}, [](const auto& each) { return each.fastest.seconds.median; });
}

}  // namespace bench

#else

std::optional<bench::packed_baseline> bench::race_nvcomp(std::span<const std::byte>, std::size_t) {
  return std::nullopt;
}

#endif
