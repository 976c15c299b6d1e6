// What only CUDA has: its special streams, allocations and global state.

#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <cuda_runtime_api.h>

#include <array>
#include <future>
#include <thread>

BOOST_AUTO_TEST_SUITE(backend_gpu)

using namespace test;

BOOST_AUTO_TEST_CASE(a_missing_device_is_named) {
  const int count = ferry::backend::gpu::device_count();
  FERRY_CHECK_ERROR(ferry::engine{ferry::options{.device = count}}, no_device, "ferry::engine",
                    count == 0 ? "driver" : "there is no device");
}

BOOST_AUTO_TEST_CASE(driver_errors_are_classified) {
  using ferry::detail::check;
  FERRY_CHECK_ERROR(check(cudaErrorInsufficientDriver, "a call"), no_device, "a call",
                    "driver version");
  FERRY_CHECK_ERROR(check(cudaErrorIllegalAddress, "a call"), device_fault, "illegal");
  BOOST_TEST(!ferry::error(ferry::errc::device_fault, "").recoverable());
  BOOST_TEST(ferry::error(ferry::errc::out_of_memory, "").recoverable());
}

FERRY_GPU_TEST(special_streams_work) {
  for (cudaStream_t stream : {cudaStream_t{}, cudaStreamLegacy, cudaStreamPerThread}) {
    ferry::engine gpu{stream};
    BOOST_TEST((gpu.stream() == stream));
    const bytes sent = random_bytes(9 * mib + 1);
    bytes back(sent.size());
    const auto device = gpu.to_device(sent);
    gpu.download_async(device, back).wait();
    BOOST_TEST(same(back, sent));

    auto pinned = gpu.allocate_pinned<std::uint8_t>(8 * mib);
    for (const ferry::route way : {ferry::route::copy_engine, ferry::route::kernel}) {
      std::ranges::fill(pinned, 0);
      ferry::read_batch reads;
      for (std::size_t i = 8; i-- != 0;)
        reads.read(device.subspan(i * mib, mib), pinned.subspan((7 - i) * mib));
      gpu.submit(reads, {.route = way});
      BOOST_TEST(same(pinned.subspan(mib, mib), std::span{sent}.subspan(6 * mib, mib)));
    }
  }
}

FERRY_GPU_TEST(a_per_thread_stream_stays_with_its_thread) {
  ferry::engine gpu{cudaStreamPerThread};
  auto doomed = gpu.to_device(bytes(mib, 0x11));
  auto kept = gpu.allocate<std::uint8_t>(mib);
  const hold busy{gpu.stream(), hold::briefly};
  gpu.copy(doomed, kept);
  std::thread{[&] {
    FERRY_CHECK_ERROR(gpu.synchronize(), invalid_argument, "per-thread");
    doomed = {};
    ferry::engine other = gpu.fork(cudaStreamPerThread);
    BOOST_TEST(all_are(other.to_host(other.zeros<std::uint8_t>(mib)), 0));
  }}.join();
  BOOST_TEST(all_are(gpu.to_host(kept), 0x11));
}

FERRY_GPU_TEST(a_users_own_allocations_work) {
  ferry::engine gpu;
  const bytes sent = random_bytes(3 * mib);
  void* plain = nullptr;
  void* managed = nullptr;
  void* pinned = nullptr;
  cuda(cudaMalloc(&plain, sent.size()));
  cuda(cudaMallocManaged(&managed, sent.size(), cudaMemAttachGlobal));
  cuda(cudaHostAlloc(&pinned, sent.size(), cudaHostAllocDefault));
  const ferry::pinned_span back{static_cast<std::uint8_t*>(pinned), sent.size()};
  for (void* device : {plain, managed}) {
    const ferry::device_span view{static_cast<std::uint8_t*>(device), sent.size()};
    std::ranges::fill(back, 0);
    gpu.upload(sent, view);
    gpu.download(view, back);
    BOOST_TEST(same(back, sent));
  }
  BOOST_TEST(
      same(gpu.to_host(gpu.to_device(std::span{static_cast<std::uint8_t*>(managed), sent.size()})),
           sent));
  cuda(cudaFree(plain));
  cuda(cudaFree(managed));
  cuda(cudaFreeHost(pinned));
}

FERRY_GPU_TEST(backends_do_not_mix) {
  ferry::engine gpu;
  engine<ferry::backend::host> host;
  auto real = gpu.zeros<int>(4);
  auto modelled = host.zeros<int>(4);
  FERRY_CHECK_ERROR(gpu.fill(modelled, 1), wrong_memory_space, "backend::host");
  FERRY_CHECK_ERROR(host.fill(real, 1), wrong_memory_space, "backend::gpu");
  FERRY_CHECK_ERROR(gpu.wait(host.record()), wrong_memory_space, "event");
  FERRY_CHECK_ERROR(gpu.fork(host.stream()), wrong_memory_space, "stream");
  FERRY_CHECK_ERROR(real.used_on(host.stream()), wrong_memory_space, "stream");
}

FERRY_GPU_TEST(nothing_global_changes) {
  cudaMemPool_t pool = nullptr;
  cuda(cudaDeviceGetDefaultMemPool(&pool, 0));
  ferry::engine gpu;
  gpu.warm_up();
  {
    const hold legacy{cudaStreamLegacy, hold::until_released};
    BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(4 * mib)), 0));
    BOOST_TEST(legacy.active());
  }
  FERRY_CHECK_ERROR(gpu.allocate<char>(std::size_t{1} << 50), out_of_memory, "1125899906842624");
  BOOST_TEST(cudaGetLastError() == cudaSuccess);
  for (const auto attribute : {cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrReservedMemHigh}) {
    std::uint64_t value = 1;
    cuda(cudaMemPoolGetAttribute(pool, attribute, &value));
    BOOST_TEST(value == 0U);
  }
}

FERRY_GPU_TEST(polling_leaves_no_last_error) {
  ferry::engine gpu;
  const hold busy{gpu.stream(), hold::until_released};
  BOOST_TEST(!gpu.record().ready());
  BOOST_TEST(cudaPeekAtLastError() == cudaSuccess);
}

FERRY_GPU_TEST(a_thread_keeps_having_no_context) {
  ferry::engine gpu;
  const auto context = [] {
    CUcontext current = nullptr;
    ferry::detail::driver_api::get().get_context(&current);
    return current;
  };
  std::async(std::launch::async, [&] {
    BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(mib)), 0));
    ferry::engine own;
    BOOST_TEST(all_are(own.to_host(own.zeros<int>(4)), 0));
    BOOST_TEST(context() == nullptr);
  }).get();
}

FERRY_GPU_TEST(batches_take_managed_memory) {
  ferry::engine gpu;
  void* managed = nullptr;
  cuda(cudaMallocManaged(&managed, 2 * mib, cudaMemAttachGlobal));
  const ferry::device_span view{static_cast<std::uint8_t*>(managed), 2 * mib};
  auto pinned = gpu.allocate_pinned<std::uint8_t>(2 * mib);
  for (const ferry::route way : {ferry::route::copy_engine, ferry::route::kernel}) {
    std::ranges::copy(random_bytes(pinned.size()), pinned.begin());
    ferry::write_batch writes;
    writes.write_blocks(pinned, std::array{0, 1}, view, std::array{1, 0}, mib);
    gpu.submit(writes, {.route = way});
    BOOST_TEST(same(gpu.to_host(view.first(mib)), pinned.subspan(mib)));
  }
  cuda(cudaFree(managed));
}

FERRY_GPU_TEST(the_legacy_stream_is_refused_while_it_would_spoil_a_capture) {
  cudaStream_t blocking = nullptr;
  cuda(cudaStreamCreate(&blocking));
  {
    ferry::engine captured{blocking};
    ferry::engine legacy = captured.fork(cudaStreamLegacy);
    auto device = captured.zeros<int>(4);
    captured.synchronize();
    capturer<ferry::backend::gpu>{}(captured, [&] {
      captured.fill(device, 1);
      FERRY_CHECK_ERROR(legacy.fill(device, 2), capture_refused, "legacy stream");
      FERRY_CHECK_ERROR(captured.wait(cudaStreamLegacy), capture_refused, "wait");
    })();
    BOOST_TEST(all_are(captured.to_host(device), 1));
  }
  cuda(cudaStreamDestroy(blocking));
}

BOOST_AUTO_TEST_SUITE_END()
