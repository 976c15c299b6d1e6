// A batch reads pinned and managed memory as the stream's earlier work leaves it.

#include "batch/batch_support.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <cuda_runtime_api.h>

BOOST_AUTO_TEST_SUITE(batch_stream_order)

using namespace test;
using host = ferry::backend::host;
using byte_span = std::span<std::uint8_t>;

namespace {

/// Takes `block` for managed memory.
template <class Driver>
struct with_managed_memory : Driver {
  using Driver::Driver;
  ferry::detail::location locate(const void* address) override {
    const std::uintptr_t begin = ferry::detail::address_of(block.data());
    if (ferry::detail::address_of(address) - begin >= block.size()) return Driver::locate(address);
    return {ferry::detail::space::managed, begin, begin + block.size(), 0};
  }

  static inline std::array<std::uint8_t, 1600> block{};
};

const hold* earlier_work = nullptr;
bool copied_behind_it = false;

template <class Driver>
struct watches_copies : Driver {
  using Driver::Driver;
  void copy(ferry::stream_ref stream, const void* from, void* to, std::size_t size) override {
    if (earlier_work != nullptr && earlier_work->active()) copied_behind_it = true;
    Driver::copy(stream, from, to, size);
  }
};

/// Writes `count` pieces of 8 bytes from `source` to one run, while the stream has yet to write
/// `source`. `add_first` may record an entry before them.
template <class Backend, class Engine, class AddFirst>
void sees_the_late_write(Engine& gpu, byte_span source, std::size_t count, ferry::route way,
                         AddFirst add_first) {
  BOOST_TEST_INFO_SCOPE(count << " entries, route " << static_cast<int>(way));
  const bytes late = random_bytes(16 * count);
  const auto resident = gpu.to_device(late);
  auto device = gpu.template zeros<std::uint8_t>(8 * count);
  ferry::write_batch writes;
  add_first(writes, device);
  bytes wanted;
  for (std::size_t i = 0; i < count; ++i) {
    writes.write(ferry::borrow(source.subspan(16 * i, 8)), device.subspan(8 * i));
    wanted.insert(wanted.end(), &late[16 * i], &late[16 * i + 8]);
  }
  gpu.synchronize();
  std::ranges::fill(source, 0);
  const ferry::detail::driver_ptr driver = Backend::open(std::nullopt, std::nullopt);
  const hold busy{gpu.stream(), std::chrono::milliseconds{20}};
  // In two copies, since `source` may have a registration's end after 4 bytes.
  driver->copy(gpu.stream(), resident.data(), source.data(), 4);
  driver->copy(gpu.stream(), resident.data() + 4, source.data() + 4, late.size() - 4);
  gpu.submit(writes, {.route = way});
  BOOST_TEST(same(gpu.to_host(device), wanted));
}

template <class Backend, class Engine>
void sees_late_writes(Engine& gpu, byte_span source) {
  gpu.warm_up();
  for (const std::size_t count : {2U, 10U, 100U}) {
    for (const ferry::route way : all_routes)
      sees_the_late_write<Backend>(gpu, source, count, way, [](auto&, auto&) {});
  }
}

template <class Backend, class Engine>
void takes_managed_memory_in_place(byte_span managed) {
  Engine gpu;
  sees_late_writes<Backend>(gpu, managed);

  Engine unstaged{ferry::options{.pinned_budget = 0}};
  auto device = unstaged.to_device(bytes(200, 5));
  ferry::read_batch reads;
  ferry::write_batch writes;
  for (std::size_t at = 0; at < 200; at += 20) {
    reads.read(device.subspan(at, 1), managed.subspan(at));
    writes.write(ferry::borrow(ferry::pinned_span{&managed[at], 1}), device.subspan(at));
  }
  unstaged.submit_async(reads).wait();
  BOOST_TEST((managed[180] == 5 && unstaged.stats().download.routes.direct == 10));
  FERRY_CHECK_ERROR(unstaged.submit(writes), wrong_memory_space, "not pinned", "entry 0");
}

}  // namespace

FERRY_UNCHECKED_TEST(pinned_memory_is_gathered_after_earlier_work) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<std::uint8_t>(1600);
  sees_late_writes<Backend>(gpu, pinned);
}

FERRY_UNCHECKED_TEST(an_entry_across_registrations_is_read_after_earlier_work) {
  engine<Backend> gpu;
  ferry::host_buffer<std::uint8_t> memory{4 * mib};
  const registration<Backend> low{memory.data(), 2 * mib};
  const registration<Backend> high{memory.data() + 2 * mib, 2 * mib};
  sees_late_writes<Backend>(gpu, std::span{memory}.subspan(2 * mib - 4, 1600));
}

FERRY_UNCHECKED_TEST(pinned_memory_near_pageable_memory_is_read_after_earlier_work) {
  engine<Backend> gpu;
  gpu.warm_up();
  ferry::host_buffer<std::uint8_t> memory{2 * mib};
  const byte_span pageable = std::span{memory}.first(8);
  const byte_span pinned = std::span{memory}.subspan(64 * kib, 64 * kib);
  const registration<Backend> guard{pinned.data(), pinned.size()};
  for (const std::size_t count : {2U, 100U}) {
    sees_the_late_write<Backend>(gpu, pinned, count, ferry::route::automatic,
                                 [&](auto&, auto& device) { gpu.upload(pageable, device); });
  }
  sees_the_late_write<Backend>(
      gpu, pinned, 10, ferry::route::automatic,
      [&](auto& writes, auto& device) { writes.write(ferry::borrow(pageable), device); });
}

BOOST_AUTO_TEST_CASE(managed_memory_is_used_in_place_on_host) {
  takes_managed_memory_in_place<host, engine<altered<host, with_managed_memory>>>(
      with_managed_memory<ferry::detail::host_driver>::block);
}

FERRY_GPU_TEST(managed_memory_is_used_in_place) {
  void* managed = nullptr;
  BOOST_REQUIRE(cudaMallocManaged(&managed, 1600) == cudaSuccess);
  takes_managed_memory_in_place<ferry::backend::gpu, ferry::engine>(
      {static_cast<std::uint8_t*>(managed), 1600});
  BOOST_TEST(cudaFree(managed) == cudaSuccess);
}

FERRY_UNCHECKED_TEST(the_driver_gets_pageable_memory_only_after_earlier_work) {
  engine<altered<Backend, watches_copies>> gpu{ferry::options{.pinned_budget = 0}};
  auto device = gpu.template zeros<std::uint8_t>(4);
  bytes read(4);
  ferry::write_batch writes;
  ferry::read_batch reads;
  for (const std::size_t at : {0U, 2U}) {
    writes.write(bytes{7}, device.subspan(at));
    reads.read(device.subspan(at, 1), std::span{read}.subspan(at));
  }
  const auto submit_behind_work = [&](const auto& batch) {
    const hold busy{gpu.stream(), hold::briefly};
    earlier_work = &busy;
    gpu.submit(batch);
    earlier_work = nullptr;
  };
  copied_behind_it = false;
  submit_behind_work(writes);
  submit_behind_work(reads);
  BOOST_TEST(!copied_behind_it);
  BOOST_TEST(same(read, bytes{7, 0, 7, 0}));
  BOOST_TEST(gpu.stats().waits == 2U);
}

BOOST_AUTO_TEST_SUITE_END()
