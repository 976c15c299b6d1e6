// The policies of doc/writing-allocators.md, with checks of what it says they do.

#include "support/support.hpp"

#include <ferry/testing/allocator_laws.hpp>

#include <optional>

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
// it

namespace doc_allocator {
namespace {

struct counting_allocator {
  using axis = ferry::allocator::axis;
  static constexpr bool stream_ordered = true;

  [[nodiscard]] void* allocate(ferry::stream_ref stream, std::size_t bytes, std::size_t) const {
    void* data = nullptr;
    if (cudaMallocAsync(&data, bytes, stream) != cudaSuccess) {
      cudaGetLastError();
      throw std::bad_alloc{};
    }
    ++*allocations;
    return data;
  }

  static void deallocate(ferry::stream_ref stream, void* data, std::size_t, std::size_t) noexcept {
    cudaFreeAsync(data, stream);
  }

  int* allocations;
};

struct host_alloc {
  using axis = ferry::pinned::axis;

  static void* allocate(std::size_t bytes, std::size_t) {
    void* data = nullptr;
    if (cudaHostAlloc(&data, bytes, cudaHostAllocPortable | cudaHostAllocMapped) == cudaSuccess)
      return data;
    cudaGetLastError();
    return nullptr;
  }

  static void deallocate(void* data, std::size_t, std::size_t) noexcept { cudaFreeHost(data); }
};

// NOLINTBEGIN(bugprone-unchecked-optional-access): the engine attaches it first
class on_any_backend {
 public:
  using axis = ferry::allocator::axis;

  void attach(const ferry::backend::any_device& device, const ferry::options&) { device_ = device; }

  void* allocate(ferry::stream_ref, std::size_t bytes, std::size_t) {
    return device_->allocate(bytes);
  }

  void deallocate(ferry::stream_ref, void* data, std::size_t, std::size_t) noexcept {
    device_->free(data);
  }

 private:
  std::optional<ferry::backend::any_device> device_;
};
// NOLINTEND(bugprone-unchecked-optional-access)

struct my_arena : ferry::allocator::arena {
  void* allocate(ferry::stream_ref stream, std::size_t bytes, std::size_t alignment) {
    return arena::allocate(stream, bytes, alignment);
  }
};

}  // namespace
}  // namespace doc_allocator

using doc_allocator::my_arena;

template <>
inline constexpr bool ferry::allocator::enable_reuse_at_once<my_arena> = true;

BOOST_AUTO_TEST_SUITE(doc_allocators)

using namespace doc_allocator;
using test::all_are;

FERRY_GPU_TEST(own_allocator) {
  int allocations = 0;
  ferry::basic_engine<counting_allocator> gpu{ferry::options{}, counting_allocator{&allocations}};
  BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(10)), 0));
  BOOST_TEST(allocations == 1);

  const std::string law = ferry::testing::broken_allocator_law(counting_allocator{&allocations});
  BOOST_TEST(law == "");
}

FERRY_GPU_TEST(own_pinned_memory) {
  ferry::basic_engine<host_alloc> gpu;
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(std::vector(1 << 20, 6))), 6));
  BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
  BOOST_TEST(ferry::testing::broken_pinned_law(host_alloc{}, 0, 40) == "");
}

FERRY_TEST(attached_allocators) {
  BOOST_TEST(ferry::testing::broken_allocator_law<Backend>(on_any_backend{}, 0, 50) == "");
  BOOST_TEST(ferry::testing::broken_allocator_law<Backend>(my_arena{}, 0, 50) == "");
}

BOOST_AUTO_TEST_SUITE_END()

// NOLINTEND(bugprone-derived-method-shadowing-base-method)
