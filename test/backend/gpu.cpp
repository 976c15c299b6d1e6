// What only CUDA has: its special streams, graphs, allocations and global state.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <cuda_runtime_api.h>

#include <array>
#include <numeric>
#include <thread>

BOOST_AUTO_TEST_SUITE(backend_gpu)

using namespace test;

namespace {

void cuda(cudaError_t status) { BOOST_TEST_REQUIRE(status == cudaSuccess); }

/// Captures what `record` queues on the engine's stream.
class graph {
 public:
  template <class Record>
  graph(ferry::engine& gpu, Record record) : stream_{gpu.stream()} {
    cuda(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    record();
    cudaGraph_t captured = nullptr;
    cuda(cudaStreamEndCapture(stream_, &captured));
    cuda(cudaGraphInstantiate(&ready_, captured, 0));
    cuda(cudaGraphDestroy(captured));
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() { cudaGraphExecDestroy(ready_); }

  void replay() const {
    cuda(cudaGraphLaunch(ready_, stream_));
    cuda(cudaStreamSynchronize(stream_));
  }

 private:
  cudaStream_t stream_;
  cudaGraphExec_t ready_ = nullptr;
};

}  // namespace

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

FERRY_GPU_TEST(captured_work_replays) {
  ferry::engine gpu;
  auto in = gpu.allocate_pinned<int>(100);
  auto out = gpu.allocate_pinned<int>(200);
  auto first = gpu.allocate<int>(100);
  auto second = gpu.allocate<int>(200);
  const graph steps{gpu, [&] {
                      BOOST_TEST(gpu.upload_async(in, first).ready());
                      gpu.fill(second, 0x01020304);
                      gpu.copy(first, second);
                      BOOST_TEST(gpu.download_async(second, out).ready());
                    }};
  for (int round = 1; round <= 3; ++round) {
    std::ranges::fill(in, round);
    std::ranges::fill(out, 0);
    steps.replay();
    BOOST_TEST(all_are(out.subspan(0, 100), round));
    BOOST_TEST(all_are(out.subspan(100), 0x01020304));
  }
}

FERRY_GPU_TEST(captured_batches_of_pinned_memory_replay) {
  ferry::engine gpu;
  auto in = gpu.allocate_pinned<int>(8);
  auto out = gpu.allocate_pinned<int>(8);
  auto device = gpu.allocate<int>(8);
  std::vector<int> pageable(8);
  const graph steps{
      gpu, [&] {
        ferry::write_batch writes;
        ferry::read_batch reads;
        writes.fill(device, 0x01020304);
        writes.write_blocks(in, std::array{0, 1, 2}, device, std::array{5, 3, 1}, 1);
        reads.read_blocks(device, std::array{3, 2, 1, 0}, out, std::array{0, 1, 2, 3}, 2);
        BOOST_TEST((gpu.submit_async(writes).ready() && gpu.submit_async(reads).ready()));
        FERRY_CHECK_ERROR(gpu.submit(writes), capture_refused, "submit");
        writes.write(in, device);
        reads.read(device, pageable);
        FERRY_CHECK_ERROR(gpu.submit_async(writes), capture_refused, "a copied write", "entry 4");
        FERRY_CHECK_ERROR(gpu.submit_async(reads), capture_refused, "pageable", "entry 4");
      }};
  for (int round = 1; round <= 3; ++round) {
    std::iota(in.begin(), in.end(), 10 * round);
    steps.replay();
    constexpr int filled = 0x01020304;
    BOOST_TEST(same(out, std::array{filled, filled, filled, in[0], filled, in[1], filled, in[2]}));
  }
}

FERRY_GPU_TEST(captured_pitched_work_replays) {
  ferry::engine gpu;
  auto in = gpu.allocate_pinned<int>(1000);
  auto out = gpu.allocate_pinned<int>(2000);
  auto image = gpu.allocate_pitched<int>({2, 1000});
  std::vector<int> pageable(2000);
  const graph steps{
      gpu, [&] {
        gpu.fill(image, -5);
        BOOST_TEST(
            gpu.upload_async(ferry::host_pitched<int>(in, {1, 1000}), image.subview({}, {1, 1000}))
                .ready());
        BOOST_TEST(
            gpu.download_async(image, ferry::host_pitched<int>(out, image.extent())).ready());
        FERRY_CHECK_ERROR(
            gpu.download_async(image, ferry::host_pitched<int>(pageable, image.extent())),
            capture_refused, "pageable");
      }};
  for (int round = 1; round <= 3; ++round) {
    std::ranges::fill(in, round);
    steps.replay();
    BOOST_TEST(same(out.subspan(1996), std::array{round, -5, round, -5}));
  }
}

FERRY_GPU_TEST(a_refusal_leaves_the_capture_valid) {
  ferry::engine gpu;
  ferry::engine side = gpu.fork();
  std::vector<int> host(100);
  auto device = gpu.zeros<int>(100);
  auto doomed = gpu.zeros<int>(100);
  const graph steps{
      gpu, [&] {
        FERRY_CHECK_ERROR(gpu.upload(host, device), capture_refused, "upload");
        FERRY_CHECK_ERROR(gpu.download(device, host), capture_refused, "download");
        FERRY_CHECK_ERROR(gpu.upload_async(host, device), capture_refused, "pageable");
        FERRY_CHECK_ERROR(gpu.download_async(device, host), capture_refused, "pageable");
        FERRY_CHECK_ERROR(gpu.to_device(host), capture_refused, "to_device");
        FERRY_CHECK_ERROR(gpu.to_host(device), capture_refused, "to_host");
        FERRY_CHECK_ERROR(gpu.allocate<int>(1), capture_refused, "allocate");
        FERRY_CHECK_ERROR(gpu.synchronize(), capture_refused, "synchronize");
        doomed = {};
        BOOST_TEST(same(side.to_host(side.to_device(host)), host));
        ferry::engine{gpu.stream()}.fill(device, 7);
      }};
  steps.replay();
  BOOST_TEST(all_are(gpu.to_host(device), 7));
  gpu.synchronize();
  gpu.reset_stats();
  gpu.synchronize();
  BOOST_TEST(gpu.stats().peak_device_bytes == device.size_bytes());
}

BOOST_AUTO_TEST_SUITE_END()
