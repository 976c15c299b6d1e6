// A batch of one, of a few and of many entries takes the same memory, blocking or async.

#include "batch/batch_support.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

BOOST_AUTO_TEST_SUITE(batch_agreement)

using namespace test;
using host = ferry::backend::host;

namespace {

/// One way to submit. Each count takes another planner.
struct variant {
  template <class Batch>
  [[nodiscard]] Batch batch() const {
    return promised ? Batch{ferry::disjoint} : Batch{};
  }

  std::size_t count;
  ferry::route way;
  bool async;
  bool promised;
};

constexpr std::size_t most_bytes = 16 * 100;

template <class Check>
void for_each_variant(Check check) {
  for (const std::size_t count : {1U, 2U, 4U, 5U, 100U}) {
    for (const ferry::route way : all_routes) {
      for (const unsigned flags : {0U, 1U, 2U, 3U}) {
        BOOST_TEST_INFO_SCOPE(count << " entries, route " << static_cast<int>(way) << ", flags "
                                    << flags);
        check(variant{count, way, (flags & 1) != 0, (flags & 2) != 0});
      }
    }
  }
}

/// Writes 8 of every 16 bytes of `memory` to `device` by `gpu`, and reads them back. `owner` is an
/// engine on the memory's own device. Returns what the two batches cost.
template <class Engine, class Owner>
ferry::stats round_trip(Engine& gpu, Owner& owner, std::span<std::uint8_t> memory,
                        ferry::device_span<std::uint8_t> device, const variant& how) {
  std::ranges::copy(random_bytes(memory.size()), memory.begin());
  bytes wanted(memory.size());
  auto writes = how.batch<ferry::write_batch>();
  auto reads = how.batch<ferry::read_batch>();
  for (std::size_t at = 0; at < 16 * how.count; at += 16) {
    writes.write(ferry::borrow(memory.subspan(at, 8)), device.subspan(at));
    reads.read(device.subspan(at, 8), memory.subspan(at));
    std::copy_n(&memory[at], 8, &wanted[at]);
  }
  owner.fill(device, 0);
  owner.synchronize();
  gpu.reset_stats();
  submit_and_wait(gpu, writes, how.async, how.way);
  std::ranges::fill(memory, 0);
  submit_and_wait(gpu, reads, how.async, how.way);
  const ferry::stats cost = gpu.stats();
  BOOST_TEST(same(memory, wanted));
  BOOST_TEST(same(owner.to_host(device), wanted));
  return cost;
}

std::size_t by_kernel(const ferry::stats& cost) {
  return cost.upload.routes.kernel + cost.download.routes.kernel;
}

template <class Backend, class Engine>
void needs_no_staging_for_pinned_memory(Engine gpu) {
  auto pinned = engine<Backend>{}.template allocate_pinned<std::uint8_t>(most_bytes);
  auto device = gpu.template zeros<std::uint8_t>(most_bytes);
  const bytes pageable(8, 1);
  for_each_variant([&](const variant& how) {
    const ferry::stats cost = round_trip(gpu, gpu, pinned, device, how);
    BOOST_TEST((cost.upload.routes == ferry::route_stats{.direct = how.count}));

    auto fills = how.batch<ferry::write_batch>();
    for (std::size_t i = 0; i < how.count; ++i)
      fills.fill(ferry::view_as<std::uint16_t>(device.subspan(16 * i, 8)), 0x0201);
    submit_and_wait(gpu, fills, how.async, how.way);
    BOOST_TEST(same(gpu.to_host(device.subspan(16 * how.count - 10, 3)), bytes{1, 2, 0}));
    if (!how.async) return;

    gpu.fill(device, 0);
    const std::string entry = "entry " + std::to_string(how.count);
    auto copies = fills;
    copies.write(pageable, device.subspan(8));
    fills.write(ferry::borrow(pageable), device.subspan(8));
    FERRY_CHECK_ERROR(gpu.submit_async(copies, {.route = how.way}), out_of_memory, "a copied write",
                      entry);
    FERRY_CHECK_ERROR(gpu.submit_async(fills, {.route = how.way}), out_of_memory, "pageable",
                      entry);
    BOOST_TEST(all_are(gpu.to_host(device), 0));
  });
}

template <class Backend>
void takes_another_devices_memory() {
  engine<Backend> near{ferry::options{.device = 0}};
  engine<Backend> far{ferry::options{.device = 1}};
  auto remote = far.template zeros<std::uint8_t>(most_bytes);
  const ferry::device_span by_pointer{remote.data(), remote.size()};
  auto pinned = near.template allocate_pinned<std::uint8_t>(most_bytes);
  bytes pageable(most_bytes);
  for_each_variant([&](const variant& how) {
    for (const std::span<std::uint8_t> memory : {std::span{pinned}, std::span{pageable}}) {
      BOOST_TEST(by_kernel(round_trip(near, far, memory, remote, how)) == 0U);
      BOOST_TEST(by_kernel(round_trip(near, far, memory, by_pointer, how)) == 0U);
    }
    auto writes = how.batch<ferry::write_batch>();
    for (std::size_t i = 0; i < how.count; ++i) writes.write(bytes{7}, remote.subspan(16 * i));
    submit_and_wait(near, writes, how.async, how.way);
    BOOST_TEST(same(far.to_host(remote.subspan(16 * (how.count - 1), 1)), bytes{7}));
    writes.fill(remote.subspan(8, 1), 1);
    FERRY_CHECK_ERROR(submit_and_wait(near, writes, how.async, how.way), wrong_memory_space,
                      "on device 1", "entry " + std::to_string(how.count));
  });

  near.warm_up();
  ferry::write_batch writes;
  for (const std::size_t at : {0U, 2U}) {
    writes.write(bytes{9}, remote.subspan(at));
    const hold busy{near.stream(), hold::briefly};
    near.submit(writes);
    BOOST_TEST(same(far.to_host(remote.subspan(at, 1)), bytes{9}));
  }
}

verdict two_gpus(boost::unit_test::test_unit_id) {
  return ferry::backend::gpu::device_count() > 1 ? verdict{true}
                                                 : failure("there are not two GPUs");
}

/// Reports that the device maps all pinned memory at other addresses.
template <class Driver>
struct remaps : Driver {
  using Driver::Driver;
  ferry::detail::location locate(const void* address) override {
    ferry::detail::location found = Driver::locate(address);
    found.same_address = found.kind != ferry::detail::space::pinned;
    return found;
  }
};

template <class Driver>
struct must_not_load_kernels : Driver {
  using Driver::Driver;
  bool kernels_reach_pinned_memory() override {
    throw ferry::error{ferry::errc::backend_failure, "the kernels were loaded"};
  }
};

}  // namespace

FERRY_TEST(pinned_memory_and_fills_need_no_staging) {
  needs_no_staging_for_pinned_memory<Backend>(engine<Backend>{ferry::options{.pinned_budget = 0}});
  needs_no_staging_for_pinned_memory<Backend>(engine<without_pinning<Backend>>{});
}

FERRY_TEST(an_entry_across_two_registrations_needs_no_staging) {
  engine<Backend> gpu{ferry::options{.pinned_budget = 0}};
  auto device = gpu.template zeros<std::uint8_t>(most_bytes);
  ferry::host_buffer<std::uint8_t> memory{4 * mib};
  const registration<Backend> low{memory.data(), 2 * mib};
  const registration<Backend> high{memory.data() + 2 * mib, 2 * mib};
  for_each_variant([&](const variant& how) {
    const auto across = std::span{memory}.subspan(2 * mib - 4, most_bytes);
    const ferry::stats cost = round_trip(gpu, gpu, across, device, how);
    if (how.async) BOOST_TEST((cost.upload.routes == ferry::route_stats{.direct = how.count}));
  });
}

BOOST_AUTO_TEST_CASE(another_devices_memory_goes_by_the_copy_engine_on_host) {
  takes_another_devices_memory<host>();
}

BOOST_AUTO_TEST_CASE(another_devices_memory_goes_by_the_copy_engine_on_two_gpus,
                     *boost::unit_test::precondition(two_gpus)) {
  takes_another_devices_memory<ferry::backend::gpu>();
}

FERRY_TEST(no_kernel_is_given_memory_that_the_device_maps_elsewhere) {
  engine<altered<Backend, remaps>> gpu;
  auto pinned = engine<Backend>{}.template allocate_pinned<std::uint8_t>(most_bytes);
  auto device = gpu.template zeros<std::uint8_t>(most_bytes);
  for_each_variant([&](const variant& how) {
    const ferry::stats cost = round_trip(gpu, gpu, pinned, device, how);
    BOOST_TEST((cost.upload.routes == ferry::route_stats{.direct = how.count}));
    BOOST_TEST((cost.download.routes == ferry::route_stats{.direct = how.count}));
  });
}

FERRY_TEST(every_batch_works_without_kernels) {
  engine<altered<Backend, lacks_kernels>> gpu;
  auto pinned = gpu.template allocate_pinned<std::uint8_t>(most_bytes);
  bytes pageable(most_bytes);
  auto device = gpu.template zeros<std::uint8_t>(most_bytes);
  for_each_variant([&](const variant& how) {
    BOOST_TEST(by_kernel(round_trip(gpu, gpu, pinned, device, how)) == 0U);
    BOOST_TEST(by_kernel(round_trip(gpu, gpu, pageable, device, how)) == 0U);
  });
}

BOOST_AUTO_TEST_CASE(a_batch_that_needs_no_kernel_loads_none) {
  engine<altered<host, must_not_load_kernels>> gpu;
  const bytes values = random_bytes(128 * kib);
  auto device = gpu.allocate<std::uint8_t>(2 * mib);
  ferry::write_batch writes{ferry::disjoint};
  for (std::size_t i = 0; i < 8; ++i)
    writes.write(ferry::borrow(values), device.subspan(i * 256 * kib));
  for (const bool async : {false, true}) submit_and_wait(gpu, writes, async);
  BOOST_TEST(same(gpu.to_host(device.subspan(256 * kib, values.size())), values));
}

BOOST_AUTO_TEST_SUITE_END()
