#pragma once

#include <ferry/memory/device_buffer.hpp>

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace bench {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = kib * kib;
inline constexpr std::size_t gib = kib * mib;

enum class way : bool { up, down };

inline std::string name_of(way direction) { return direction == way::up ? "up" : "down"; }

/// Throws unless a baseline's CUDA call succeeded.
void cuda(cudaError_t status);

/// Throws unless a result is right.
void require(bool right);

/// The memory that all rows use, as a program without ferry would get it. It holds random bytes.
class arena {
 public:
  static constexpr std::size_t size = 2 * gib;

  static arena& get();

  /// Where the next run of `bytes` goes. Runs take turns over the whole arena, so none finds its
  /// data in a cache.
  std::size_t rotate(std::size_t bytes);

  /// A plain `cudaMemcpyAsync`, without and with the wait.
  void queue(void* to, const void* from, std::size_t bytes) const;
  void copy(void* to, const void* from, std::size_t bytes) const;
  void wait() const;

  /// The same between the device and `host`, which is one of the two arenas, at their next place.
  void cross(way direction, std::span<std::byte> host, std::size_t bytes);

  /// Gives host memory new random bytes, so that a check cannot pass on what was there before.
  static void scramble(std::span<std::byte> host);

  /// Throws unless `device_side` holds the bytes of `host`.
  void require_equal(std::span<const std::byte> host, const std::byte* device_side);

  std::span<std::byte> pageable;
  std::span<std::byte> pinned;
  ferry::device_span<std::byte> device;
  cudaStream_t stream = nullptr;

 private:
  arena();

  std::vector<std::byte> pageable_;
  ferry::device_buffer<std::byte> device_;
  std::byte* witness_ = nullptr;
  std::size_t cursor_ = 0;
};

}  // namespace bench
