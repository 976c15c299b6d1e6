// How encoded memory moves, what that costs, and what is refused.

#include "encoded/encoded_support.hpp"
#include "strided/strided_support.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"

#include <ferry/task.hpp>

#include <thread>

BOOST_AUTO_TEST_SUITE(encoded_routes)

using namespace test;
using integers = std::vector<std::int64_t>;

FERRY_TEST(only_stored_bytes_cross_the_link) {
  engine<Backend> gpu;
  const integers values = integers_below(50'000, 64 * kib);
  const auto cold = ferry::encode(gpu, values);
  BOOST_TEST((gpu.stats().upload == ferry::transfer_stats{}));
  const auto device = gpu.to_device(cold);
  const auto offloaded = ferry::encode(gpu, device);
  for (const ferry::transfer_stats& side : {gpu.stats().upload, gpu.stats().download}) {
    BOOST_TEST(side.requested_bytes == 512 * kib);
    BOOST_TEST(side.bytes == 64 * (2048 + 16 + 8) + 8U);
    BOOST_TEST(side.routes.kernel == 1U);
  }
  BOOST_TEST(gpu.stats().peak_device_bytes == 512 * kib);

  gpu.reset_stats();
  const auto noise = gpu.to_device(ferry::encode(gpu, random_bytes(100'001)));
  BOOST_TEST(gpu.stats().upload.routes.direct == 1U);
  BOOST_TEST(gpu.stats().upload.bytes == 100'001U);
}

FERRY_TEST(calls_follow_the_streams_earlier_work) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<std::int64_t>(5000);
  auto pinned = gpu.template allocate_pinned<std::int64_t>(5000);
  // Loading a kernel may wait for the device, which would hide a missing wait.
  const auto zeros = ferry::encode(gpu, device);
  gpu.upload(zeros, device);

  const hold first{gpu.stream(), hold::briefly};
  gpu.fill(device, 7);
  BOOST_TEST(all_are(decoded(ferry::encode(gpu, device)), 7));
  const hold second{gpu.stream(), hold::briefly};
  const ferry::pending arriving = gpu.download_async(device, pinned);
  gpu.synchronize();
  const auto sevens = ferry::encode(gpu, pinned);

  hold third{gpu.stream(), hold::until_released};
  gpu.fill(device, 9);
  const ferry::pending sent = gpu.upload_async(sevens, device);
  BOOST_TEST((third.active() && !sent.ready()));
  third.release();
  BOOST_TEST(all_are(gpu.to_host(device), 7));
}

FERRY_UNCHECKED_TEST(pinned_memory_is_read_after_the_work_that_writes_it) {
  engine<Backend> gpu;
  const auto device = gpu.to_device(integers(5000, 7));
  auto pinned = gpu.template allocate_pinned<std::int64_t>(5000);
  std::ranges::fill(pinned, 0);
  const hold busy{gpu.stream(), hold::briefly};
  const ferry::pending arriving = gpu.download_async(device, pinned);
  BOOST_TEST(all_are(decoded(ferry::encode(gpu, pinned)), 7));
}

FERRY_UNCHECKED_TEST(a_graph_decodes_at_each_replay) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  const integers values = integers_below(1UL << 40, 300'000);
  const auto cold = ferry::encode(gpu, values);
  auto device = gpu.template allocate<std::int64_t>(values.size() - 3);
  const auto replay = capture(gpu, [&] {
    FERRY_CHECK_ERROR(gpu.upload(cold.first(9), device), capture_refused);
    FERRY_CHECK_ERROR(ferry::encode(gpu, device), capture_refused, "ferry::encode");
    static_cast<void>(gpu.upload_async(cold.subspan(3), device));
  });
  for (int round = 0; round < 2; ++round) {
    gpu.fill(device, -1);
    replay();
    BOOST_TEST(same(gpu.to_host(device), std::span{values}.subspan(3)));
  }
}

FERRY_TEST(a_full_device_needs_no_scratch) {
  const integers values = integers_below(1UL << 40, 256 * kib);
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
  auto device = gpu.to_device(values);
  const auto cold = ferry::encode(gpu, device);
  gpu.fill(device, 0);
  gpu.upload(cold, device);
  BOOST_TEST(same(gpu.to_host(device), values));
}

FERRY_UNCHECKED_TEST(async_calls_wait_for_no_free_of_scratch) {
  engine<Backend, ferry::allocator::plain> gpu;
  const integers values = integers_below(1UL << 40, 256 * kib);
  const auto cold = ferry::encode(gpu, values);
  auto device = gpu.to_device(cold);
  const auto turned = ferry::host_strided<std::int64_t>(values, {512, 512}).permute({1, 0});
  gpu.upload_async(turned, device).wait();
  hold busy{gpu.stream(), hold::until_released};
  const ferry::pending first = gpu.upload_async(turned, device);
  const ferry::pending second = gpu.upload_async(cold, device);
  BOOST_TEST(busy.active());
  busy.release();
  BOOST_TEST(same(gpu.to_host(device), values));
}

FERRY_TEST(the_host_decodes_for_a_device_with_no_kernels) {
  const integers values = integers_below(1000, 70'001);
  for (const std::size_t budget : {0UL, 256 * kib}) {
    engine<altered<Backend, has_no_kernels>> gpu{ferry::options{.pinned_budget = budget}};
    const auto cold = ferry::encode(gpu, values);
    auto device = gpu.to_device(cold);
    BOOST_TEST(same(gpu.to_host(device), values));
    BOOST_TEST(gpu.stats().upload.routes.kernel == 0U);
    FERRY_CHECK_ERROR(ferry::encode(gpu, device), backend_failure, "encode on the host");
    if (budget == 0) continue;
    gpu.upload_async(cold.subspan(1), device).wait();
    BOOST_TEST(same(gpu.to_host(device.first(70'000)), std::span{values}.subspan(1)));
  }
}

FERRY_TEST(bad_arguments_move_nothing) {
  engine<Backend> gpu;
  auto cold = ferry::encode(gpu, integers(3000, 1));
  auto device = gpu.template zeros<std::int64_t>(2000);
  integers host(2000);
  FERRY_CHECK_ERROR(gpu.upload(cold, device), out_of_range, "2000 elements for 3000");
  FERRY_CHECK_ERROR(ferry::decode(cold, host), out_of_range, "ferry::decode");
  FERRY_CHECK_ERROR(cold.subspan(2999, 2), out_of_range, "leave a view of 3000");
  FERRY_CHECK_ERROR(ferry::encode(gpu, std::span{device.data(), 9}), wrong_memory_space);
  FERRY_CHECK_ERROR(engine<ferry::backend::dry>{}.to_device(cold), wrong_memory_space,
                    "the encoded buffer belongs to");

  const ferry::encoded_span<std::int64_t> part = cold.first(2000);
  auto moved = std::move(cold);
  BOOST_TEST((cold.empty() && cold.stored_bytes() == 0));  // NOLINT(bugprone-use-after-move)
  BOOST_TEST(all_are(decoded(part), 1));
  moved = {};
  FERRY_CHECK_ERROR(gpu.upload(part, device), dangling_view);
  FERRY_CHECK_ERROR(gpu.upload_async(part, device), dangling_view);
  FERRY_CHECK_ERROR(gpu.to_device(part), dangling_view);
  FERRY_CHECK_ERROR(ferry::decode(part, host), dangling_view);
  BOOST_TEST((all_are(gpu.to_host(device), 0) && all_are(host, 0)));
}

FERRY_TEST(no_pinned_memory_is_a_clear_error) {
  engine<without_pinning<Backend>> gpu;
  const integers values(5000, 3);
  const auto device = gpu.to_device(values);
  FERRY_CHECK_ERROR(ferry::encode(gpu, values), out_of_memory, "ferry::encode");
  FERRY_CHECK_ERROR(ferry::encode(gpu, device), out_of_memory, "ferry::encode");
  BOOST_TEST(same(gpu.to_host(device), values));
}

FERRY_UNCHECKED_TEST(a_buffer_outlives_its_engine_and_serves_other_threads) {
  const integers values = integers_below(1UL << 40, 300'000);
  const auto cold = [&] {
    engine<Backend> maker{ferry::options{.threads = 3}};
    return ferry::encode(maker, values);
  }();
  engine<Backend> gpu;
  auto again =
      ferry::spawn(gpu, [&](auto& side) { return ferry::encode(side, side.to_device(cold)); });
  BOOST_TEST(same(gpu.to_host(gpu.to_device(cold)), values));
  BOOST_TEST(same(decoded(again.get()), values));
}

BOOST_AUTO_TEST_CASE(a_dry_run_reads_nothing_and_counts_the_worst_case) {
  engine<ferry::backend::dry> dry;
  const auto device = dry.allocate<float>(1UL << 33);
  const auto cold = ferry::encode(dry, device);
  BOOST_TEST(cold.stored_bytes() == device.size_bytes());
  const auto back = dry.to_device(cold);
  BOOST_TEST(dry.stats().upload.bytes == device.size_bytes());
  BOOST_TEST(all_are(decoded(cold.subspan(5, 100)), 0));
}

BOOST_AUTO_TEST_SUITE_END()
