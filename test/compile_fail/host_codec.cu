// The codec lacks __host__ __device__, of which nvcc would by itself only warn.
#include <ferry/encoded.hpp>

struct for_the_host {
  using value_type = int;
  static std::size_t encode(ferry::codec::group, const int*, std::uint64_t*, std::size_t) noexcept;
  static void decode(ferry::codec::group, const std::uint64_t*, int*) noexcept;
};

auto misuse(ferry::engine& gpu, std::span<int> ints) { return ferry::encode(gpu, ints, for_the_host{}); }
