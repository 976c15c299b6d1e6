#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/interop/memory_resource.hpp>
#include <ferry/interop/thrust.hpp>
#include <ferry/testing/allocator_laws.hpp>

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

#include <cuda/stream_ref>

BOOST_AUTO_TEST_SUITE(interop_memory_resource)

using namespace test;
using ferry::allocator::resource;

namespace {

#if CCCL_VERSION >= 3001000
static_assert(cuda::mr::resource_with<ferry::shared_resource, cuda::mr::device_accessible>);
using resource_ref = cuda::mr::resource_ref<cuda::mr::device_accessible>;
#else
static_assert(cuda::mr::async_resource_with<ferry::shared_resource, cuda::mr::device_accessible>);
using resource_ref = cuda::mr::async_resource_ref<cuda::mr::device_accessible>;
#endif

struct books {
  ferry::detail::driver_ptr device;
  int live = 0;

  void* take(std::size_t size) {
    if (size > 64 * mib) throw std::runtime_error{"over my limit"};
    ++live;
    return device->allocate(size);
  }
  void give(void* data) {
    --live;
    device->free(data);
  }
};

// One resource in each spelling.
struct ordered_new : books {
  void* allocate(cuda::stream_ref, std::size_t size, std::size_t) { return take(size); }
  void deallocate(cuda::stream_ref, void* data, std::size_t, std::size_t) { give(data); }
};
struct ordered_old : books {
  void* allocate_async(std::size_t size, std::size_t, cuda::stream_ref) { return take(size); }
  void deallocate_async(void* data, std::size_t, std::size_t, cuda::stream_ref) { give(data); }
};
struct blocking_new : books {
  void* allocate_sync(std::size_t size, std::size_t) { return take(size); }
  void deallocate_sync(void* data, std::size_t, std::size_t) { give(data); }
};
struct blocking_old : books {
  void* allocate(std::size_t size, std::size_t) { return take(size); }
  void deallocate(void* data, std::size_t, std::size_t) { give(data); }
};

static_assert(resource<ordered_new>::stream_ordered && resource<ordered_old*>::stream_ordered);
static_assert(!resource<blocking_new>::stream_ordered && !resource<blocking_old>::stream_ordered);
static_assert(!ferry::memory_resource<books>);

template <class Backend, class Upstream>
void serves_an_engine() {
  Upstream upstream{{Backend::open(0, std::nullopt)}};
  engine<Backend, resource<Upstream*>> gpu{ferry::options{.device_budget = 100 * mib},
                                           resource<Upstream*>{&upstream}};
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(bytes(1000, 4))), 4));
  FERRY_CHECK_ERROR(gpu.template allocate<char>(65 * mib), out_of_memory, "over my limit");
  FERRY_CHECK_ERROR(gpu.template allocate<char>(101 * mib), out_of_memory, "device_budget");
  gpu.trim();
  BOOST_TEST(upstream.live == 0);
}

}  // namespace

FERRY_TEST(every_spelling_serves_an_engine) {
  serves_an_engine<Backend, ordered_new>();
  serves_an_engine<Backend, ordered_old>();
  serves_an_engine<Backend, blocking_new>();
  serves_an_engine<Backend, blocking_old>();
}

FERRY_GPU_TEST(ferrys_allocators_keep_the_laws_through_cccls_reference) {
  for (ferry::shared_resource shared :
       {ferry::shared_resource{}, ferry::shared_resource{ferry::allocator::plain{}},
        ferry::shared_resource{ferry::allocator::arena{16 * mib}}}) {
    BOOST_TEST(ferry::testing::broken_allocator_law(resource<resource_ref>{resource_ref{shared}}, 0,
                                                    60) == "");
    void* const data = shared.allocate_sync(100, 16);
    BOOST_TEST(cudaMemset(data, 0, 100) == cudaSuccess);
    BOOST_TEST(cudaStreamSynchronize(nullptr) == cudaSuccess);
    shared.deallocate_sync(data, 100, 16);
  }
}

FERRY_GPU_TEST(thrust_and_an_engine_share_one) {
  const ferry::shared_resource memory{ferry::allocator::arena{16 << 20}};
  ferry::basic_engine<ferry::allocator::resource<ferry::shared_resource>> gpu{
      ferry::options{}, ferry::allocator::resource{memory}};
  thrust::device_vector<int, ferry::thrust_allocator<int>> numbers(
      1000, ferry::thrust_allocator<int>{memory});

  thrust::sequence(numbers.begin(), numbers.end());
  numbers.resize(2000);
  ferry::thrust_allocator<char> temporaries{memory};
  BOOST_TEST(thrust::reduce(thrust::device(temporaries), numbers.begin(), numbers.end()) ==
             499'500);
  BOOST_TEST(gpu.to_host(ferry::device_span{numbers.data().get(), numbers.size()})[999] == 999);
  FERRY_CHECK_ERROR(gpu.allocate<char>(16 * mib), out_of_memory, "the arena has no room");
  FERRY_CHECK_ERROR(numbers.resize(4 * mib), out_of_memory, "the arena has no room");
}

BOOST_AUTO_TEST_SUITE_END()
