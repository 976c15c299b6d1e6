// What CUDA's reference says of contexts, mappings, managed memory and drivers without a compiler.

#include "support/child.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#if __has_include(<dlpack/dlpack.h>)
#include <ferry/interop/dlpack.hpp>
#endif

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <array>
#include <cstdlib>
#include <future>
#include <optional>
#include <span>

BOOST_AUTO_TEST_SUITE(backend_cuda_rules)

using namespace test;

namespace {

using byte = std::uint8_t;

template <class Function, class... Arguments>
void call_driver(const char* name, unsigned version, Arguments... arguments) {
  void* entry = nullptr;
  cuda(cudaGetDriverEntryPointByVersion(name, &entry, version, cudaEnableDefault, nullptr));
  ferry::detail::check(reinterpret_cast<Function*>(entry)(arguments...), name);
}

#define FERRY_DRIVER(function, ...) call_driver<decltype(function)>(#function, 12000, __VA_ARGS__)

CUcontext current_context() {
  CUcontext current = nullptr;
  FERRY_DRIVER(cuCtxGetCurrent, &current);
  return current;
}

template <class Action>
bool leaves_no_context(Action action) {
  const auto on_new_thread = [&] {
    action();
    return current_context() == nullptr;
  };
  return std::async(std::launch::async, on_new_thread).get();
}

template <class Driver>
struct no_kernels : Driver {
  using Driver::Driver;
  bool has_kernels() override { return false; }
  bool load(const ferry::detail::builtin_kernel&) override { return false; }
  bool kernels_reach_pinned_memory() override { return false; }
  void move(ferry::stream_ref, const ferry::detail::descriptor_table&,
            const ferry::launch_shape&) override {
    refuse();
  }
  void move(ferry::stream_ref, const ferry::detail::box_descriptor&) override { refuse(); }
  void fill(ferry::stream_ref stream, void* to, std::size_t size,
            std::span<const std::byte> pattern) override {
    if (std::ranges::count(pattern, pattern[0]) != std::ssize(pattern)) refuse();
    Driver::fill(stream, to, size, pattern);
  }
  static void refuse() { throw std::logic_error{"a kernel was launched"}; }
};

/// Its pinned memory has another address on the device.
template <class Driver>
struct remapping : no_kernels<Driver> {
  using no_kernels<Driver>::no_kernels;
  bool kernels_reach_pinned_memory() override { return true; }
  ferry::detail::location locate(const void* address) override {
    ferry::detail::location found = Driver::locate(address);
    found.same_address = found.kind != ferry::detail::space::pinned;
    return found;
  }
};

/// Every call that has a kernel to use.
template <class Engine>
bool works_without_kernels() {
  Engine gpu;
  gpu.warm_up();
  bool right = true;
  auto flat = gpu.template allocate<int>(1001);
  gpu.fill(flat, 0x01020304);
  right = right && all_are(gpu.to_host(flat), 0x01020304);

  auto volume = gpu.template allocate_pitched<int>(ferry::extent3{3, 301, 5});
  gpu.fill(volume, 0x05060708);
  right = right && all_are(gpu.to_host(gpu.clone(volume)), 0x05060708);

  const bytes sent = random_bytes(4000);
  auto pinned = gpu.template allocate_pinned<byte>(sent.size());
  std::ranges::copy(sent, pinned.begin());
  right =
      right && same(gpu.to_host(gpu.to_device(ferry::host_pitched<byte>(sent, {4, 1000}))), sent);
  right =
      right && same(gpu.to_host(gpu.to_device(ferry::host_pitched<byte>(pinned, {4, 1000}))), sent);

  for (const ferry::route way : {ferry::route::automatic, ferry::route::kernel}) {
    auto scattered = gpu.template zeros<byte>(sent.size());
    bytes wanted(sent.size());
    ferry::write_batch writes;
    for (std::size_t at = 0; at < sent.size(); at += 40) {
      writes.write(std::span{sent}.subspan(at, 8), scattered.subspan(at));
      writes.fill(ferry::view_as<std::array<byte, 2>>(scattered.subspan(at + 10, 4)), {1, 2});
      std::copy_n(&sent[at], 8, &wanted[at]);
      std::ranges::copy(std::array<byte, 4>{1, 2, 1, 2}, &wanted[at + 10]);
    }
    gpu.submit(writes, {.route = way});
    right = right && same(gpu.to_host(scattered), wanted);
  }

  bytes kept(sent.size());
  return right && gpu.for_each_chunk(ferry::inputs(sent), ferry::outputs(kept), {.varying = true},
                                     [](auto& chunk) { chunk.keep(300); }) == 300;
}

const child_program without_jit{"without a compiler", [] {
                                  ::setenv("CUDA_DISABLE_PTX_JIT", "1", 1);
                                  ::setenv("CUDA_CACHE_DISABLE", "1", 1);
                                  return works_without_kernels<ferry::engine>() ? 0 : 1;
                                }};

const child_program first_engine{"first engine", [] {
                                   static_cast<void>(ferry::engine{}.zeros<int>(4));
                                   return current_context() == nullptr ? 0 : 1;
                                 }};

/// Each kind of call reads `source`, behind earlier work that sets all its bytes to a new value.
template <class Engine>
void reads_in_stream_order(Engine& gpu, std::span<byte> source, std::span<byte> written) {
  const auto raw = Engine::backend_type::open(0, std::nullopt);
  auto there = gpu.template allocate<byte>(source.size());
  auto values = gpu.template allocate<byte>(written.size());
  const auto offset = static_cast<std::size_t>(written.data() - source.data());
  byte value = 0;
  const auto sees_it = [&](auto read) {
    gpu.fill(there, 0);
    gpu.fill(values, ++value);
    const hold busy{gpu.stream(), hold::briefly};
    raw->copy(gpu.stream(), values.data(), written.data(), written.size());
    read();
    return gpu.to_host(there)[offset] == value;
  };
  const ferry::extent2 narrow{4, source.size() / 8};
  const ferry::pitch_bytes pitch{8};
  BOOST_TEST(sees_it([&] { gpu.upload(source, there); }));
  BOOST_TEST(sees_it([&] { gpu.upload_async(source, there).wait(); }));
  BOOST_TEST(sees_it([&] {
    gpu.upload(ferry::host_pitched<byte>(source, narrow, pitch),
               ferry::device_pitched<byte>(there, narrow, pitch));
  }));
  BOOST_TEST(sees_it([&] {
    gpu.for_each_chunk(ferry::inputs(source), ferry::outputs(there), {}, [&](auto& chunk) {
      raw->copy(chunk.stream, std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(),
                chunk.size);
    });
  }));
}

}  // namespace

FERRY_UNCHECKED_TEST(copies_take_over_where_there_are_no_kernels) {
  BOOST_TEST((works_without_kernels<engine<altered<Backend, no_kernels>>>()));
}

FERRY_GPU_TEST(a_driver_that_cannot_compile_ptx_works) {
  BOOST_TEST(without_jit.run() == "status 0");
}

FERRY_TEST(no_kernel_gets_a_host_address_that_differs_on_the_device) {
  engine<altered<Backend, remapping>> gpu;
  const bytes sent = random_bytes(8 * 70'000);
  auto pinned = gpu.template allocate_pinned<byte>(sent.size());
  std::ranges::copy(sent, pinned.begin());
  const auto image = gpu.to_device(ferry::host_pitched<byte>(pinned, {8, 300}));
  BOOST_TEST(same(gpu.to_host(image), std::span{sent}.first(2400)));
}

FERRY_UNCHECKED_TEST(a_source_that_the_stream_writes_is_read_in_its_order) {
  engine<Backend> gpu;
  const ferry::detail::host_pages pages{2 * mib};
  const std::span all{reinterpret_cast<byte*>(pages.data()), 2 * mib};
  const auto middle = all.subspan(512 * kib, mib);
  const auto guard = gpu.pin(middle);
  // Small and next to pageable memory; with many narrow rows; pinned at its start; at its end.
  static_cast<void>(gpu.to_device(all.first(64)));
  reads_in_stream_order(gpu, middle.first(kib), middle.first(kib));
  reads_in_stream_order(gpu, middle, middle);
  reads_in_stream_order(gpu, all.subspan(512 * kib), middle);
  reads_in_stream_order(gpu, all.first(mib), middle.first(512 * kib));
}

FERRY_GPU_TEST(managed_memory_is_read_in_stream_order) {
  void* managed = nullptr;
  cuda(cudaMallocManaged(&managed, mib, cudaMemAttachGlobal));
  const std::span all{static_cast<byte*>(managed), mib};
  ferry::engine gpu;
  reads_in_stream_order(gpu, all.first(kib), all.first(kib));
  reads_in_stream_order(gpu, all, all);
  FERRY_CHECK_ERROR(gpu.to_device(ferry::pinned_span{all.data(), 1}), wrong_memory_space,
                    "not pinned");
  cuda(cudaFree(managed));
}

FERRY_GPU_TEST(only_the_mapped_part_of_a_reservation_is_taken) {
  cuda(cudaFree(nullptr));
  CUdeviceptr base = 0;
  FERRY_DRIVER(cuMemAddressReserve, &base, 64 * mib, 0U, 0U, 0U);
  CUmemAllocationProp kind{};
  kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  // Two mappings in a row, a gap, and one that the device may not use.
  for (const std::size_t at : {std::size_t{0}, 2 * mib, 6 * mib}) {
    CUmemGenericAllocationHandle memory = 0;
    FERRY_DRIVER(cuMemCreate, &memory, 2 * mib, &kind, 0U);
    FERRY_DRIVER(cuMemMap, base + at, 2 * mib, 0U, memory, 0U);
    FERRY_DRIVER(cuMemRelease, memory);
  }
  const CUmemAccessDesc access{kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  FERRY_DRIVER(cuMemSetAccess, base, 4 * mib, &access, 1U);
  const ferry::device_span all{reinterpret_cast<byte*>(ferry::detail::pointer_to(base)), 64 * mib};

  ferry::engine gpu;
  bytes host = random_bytes(4 * mib);
  gpu.upload(host, all);
  BOOST_TEST(same(gpu.to_host(all.first(4 * mib)), host));
  for (const std::size_t at : {mib, 5 * mib, 6 * mib}) {
    const auto bad = all.subspan(at, host.size());
    ferry::write_batch writes;
    for (const auto& place : {all, bad}) writes.write(ferry::borrow(host), place);
    FERRY_CHECK_ERROR(gpu.upload(host, bad), out_of_range, "ends after");
    FERRY_CHECK_ERROR(gpu.download_async(bad, host), out_of_range, "ends after");
    FERRY_CHECK_ERROR(gpu.fill(bad, 1), out_of_range, "ends after");
    FERRY_CHECK_ERROR(gpu.clone(bad), out_of_range, "ends after");
    FERRY_CHECK_ERROR(gpu.adopt(bad.data(), bad.size()), out_of_range, "ends after");
#if __has_include(<dlpack/dlpack.h>)
    FERRY_CHECK_ERROR(ferry::to_dlpack(gpu, bad, gpu.stream()), out_of_range, "ends after");
#endif
    FERRY_CHECK_ERROR(gpu.submit(writes), out_of_range, "entry 1");
    FERRY_CHECK_ERROR(gpu.for_each_chunk(ferry::inputs(bad), ferry::outputs(), {}, [](auto&) {}),
                      out_of_range, "ends after");
  }
  gpu.synchronize();
  FERRY_DRIVER(cuMemUnmap, base, 4 * mib);
  FERRY_DRIVER(cuMemUnmap, base + 6 * mib, 2 * mib);
  FERRY_DRIVER(cuMemAddressFree, base, 64 * mib);
}

FERRY_GPU_TEST(nothing_leaves_a_context_on_a_thread_that_had_none) {
  BOOST_TEST(first_engine.run() == "status 0");
  const auto stream = foreign_stream<ferry::backend::gpu>();
  std::unique_ptr<ferry::engine> gpu;
  BOOST_TEST(leaves_no_context([&] { gpu = std::make_unique<ferry::engine>(stream.get()); }));
  bytes host(8 * mib);
  auto buffer = gpu->to_device(host);
  auto pinned = gpu->allocate_pinned<int>(4);
  bytes own(kib);
  auto guard = gpu->pin(own);
  ferry::pending borrow = gpu->download_async(buffer, host);
  ferry::event point = gpu->record();
  BOOST_TEST(leaves_no_context([&] { buffer.used_on(stream.get()); }));
  BOOST_TEST(leaves_no_context([&] { static_cast<void>(gpu->fork().stream()); }));
  BOOST_TEST(leaves_no_context([&] { gpu.reset(); }));
  BOOST_TEST(leaves_no_context([&] { borrow = {}; }));
  BOOST_TEST(leaves_no_context([&] { buffer = {}; }));
  BOOST_TEST(leaves_no_context([&] { pinned = {}; }));
  BOOST_TEST(leaves_no_context([&] { guard = {}; }));
  BOOST_TEST(leaves_no_context([&] { point = {}; }));
}

FERRY_GPU_TEST(a_stream_of_another_context_works_or_is_refused_at_once) {
  cuda(cudaFree(nullptr));
  CUcontext primary = current_context();
  CUcontext other = nullptr;
  call_driver<CUresult(CUcontext*, unsigned, CUdevice)>("cuCtxCreate", 3020, &other, 0U, 0);
  cudaStream_t stream = nullptr;
  cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  FERRY_DRIVER(cuCtxSetCurrent, primary);
  {
    const bytes sent = random_bytes(20 * mib);
    ferry::engine there{stream};
    auto buffer = there.to_device(sent);
    there.fill(ferry::view_as<int>(buffer.first(4)), 0x01020304);
    BOOST_TEST(same(there.to_host(buffer.subspan(4)), std::span{sent}.subspan(4)));

    ferry::engine here;
    here.wait(stream);
    here.zeros<int>(4).used_on(stream);
    here.synchronize();
    FERRY_CHECK_ERROR(here.fork(stream), invalid_argument, "ferry::fork", "context");
    BOOST_TEST(current_context() == primary);
  }
  FERRY_DRIVER(cuCtxDestroy, other);
}

#undef FERRY_DRIVER

BOOST_AUTO_TEST_SUITE_END()
