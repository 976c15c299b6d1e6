// Each call under graph capture: what works replays, and what is refused leaves the capture valid.

#include "support/graph.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <array>
#include <future>
#include <numeric>
#include <optional>

BOOST_AUTO_TEST_SUITE(engine_capture)

using namespace test;

FERRY_UNCHECKED_TEST(captured_work_replays) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  auto in = gpu.template allocate_pinned<int>(100);
  auto out = gpu.template allocate_pinned<int>(200);
  auto first = gpu.template allocate<int>(100);
  auto second = gpu.template allocate<int>(200);
  const auto replay = capture(gpu, [&] {
    BOOST_TEST(gpu.upload_async(in, first).ready());
    gpu.fill(second, 0x01020304);
    gpu.copy(first, second);
    BOOST_TEST(gpu.download_async(second, out).ready());
  });
  for (int round = 1; round <= 3; ++round) {
    std::ranges::fill(in, round);
    std::ranges::fill(out, 0);
    replay();
    BOOST_TEST(all_are(out.subspan(0, 100), round));
    BOOST_TEST(all_are(out.subspan(100), 0x01020304));
  }
}

FERRY_UNCHECKED_TEST(captured_batches_of_pinned_memory_replay) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  auto in = gpu.template allocate_pinned<int>(8);
  auto out = gpu.template allocate_pinned<int>(8);
  auto device = gpu.template allocate<int>(8);
  std::vector<int> pageable(8);
  const auto replay = capture(gpu, [&] {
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
  });
  for (int round = 1; round <= 3; ++round) {
    std::iota(in.begin(), in.end(), 10 * round);
    replay();
    constexpr int filled = 0x01020304;
    BOOST_TEST(same(out, std::array{filled, filled, filled, in[0], filled, in[1], filled, in[2]}));
  }
}

FERRY_UNCHECKED_TEST(captured_pitched_work_replays) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  auto in = gpu.template allocate_pinned<int>(1000);
  auto out = gpu.template allocate_pinned<int>(2000);
  auto image = gpu.template allocate_pitched<int>({2, 1000});
  std::vector<int> pageable(2000);
  const auto replay = capture(gpu, [&] {
    gpu.fill(image, -5);
    BOOST_TEST(
        gpu.upload_async(ferry::host_pitched<int>(in, {1, 1000}), image.subview({}, {1, 1000}))
            .ready());
    BOOST_TEST(gpu.download_async(image, ferry::host_pitched<int>(out, image.extent())).ready());
    FERRY_CHECK_ERROR(gpu.download_async(image, ferry::host_pitched<int>(pageable, image.extent())),
                      capture_refused, "pageable");
  });
  for (int round = 1; round <= 3; ++round) {
    std::ranges::fill(in, round);
    replay();
    BOOST_TEST(same(out.subspan(1996), std::array{round, -5, round, -5}));
  }
}

FERRY_UNCHECKED_TEST(a_refusal_leaves_the_capture_valid) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  engine<Backend> side = gpu.fork();
  std::vector<int> host(100);
  auto pinned = gpu.template allocate_pinned<int>(100);
  auto device = gpu.template zeros<int>(100);
  ferry::write_batch writes;
  ferry::read_batch reads;
  writes.write(ferry::borrow(pinned), device);
  reads.read(device, pinned);
  const ferry::event before = gpu.record();
  const auto replay = capture(gpu, [&] {
    FERRY_CHECK_ERROR(gpu.upload(pinned, device), capture_refused, "upload");
    FERRY_CHECK_ERROR(gpu.download(device, pinned), capture_refused, "download");
    FERRY_CHECK_ERROR(gpu.upload_async(host, device), capture_refused, "pageable");
    FERRY_CHECK_ERROR(gpu.download_async(device, host), capture_refused, "pageable");
    FERRY_CHECK_ERROR(gpu.submit(writes), capture_refused, "submit");
    FERRY_CHECK_ERROR(gpu.submit(reads), capture_refused, "submit");
    FERRY_CHECK_ERROR(gpu.to_device(host), capture_refused, "to_device");
    FERRY_CHECK_ERROR(gpu.to_host(device), capture_refused, "to_host");
    FERRY_CHECK_ERROR(gpu.for_each_chunk(ferry::inputs(host), ferry::outputs(), {}, [](auto&) {}),
                      capture_refused, "for_each_chunk");
    FERRY_CHECK_ERROR(gpu.template allocate<int>(1), capture_refused, "allocate");
    FERRY_CHECK_ERROR(gpu.template allocate_pitched<int>({2, 2}), capture_refused,
                      "allocate_pitched");
    FERRY_CHECK_ERROR(gpu.template zeros<int>(1), capture_refused, "zeros");
    FERRY_CHECK_ERROR(gpu.clone(device), capture_refused, "clone");
    FERRY_CHECK_ERROR(gpu.adopt(device.data(), 1), capture_refused, "adopt");
    FERRY_CHECK_ERROR(std::move(device).release(), capture_refused, "release");
    FERRY_CHECK_ERROR(device.used_on(gpu.stream()), capture_refused, "used_on");
    FERRY_CHECK_ERROR(gpu.synchronize(), capture_refused, "synchronize");
    FERRY_CHECK_ERROR(gpu.trim(), capture_refused, "trim");
    FERRY_CHECK_ERROR(gpu.wait(before), capture_refused, "outside it");
    FERRY_CHECK_ERROR(gpu.wait(side.stream()), capture_refused, "outside it");
    FERRY_CHECK_ERROR(gpu.record().ready(), capture_refused, "event::ready");
    FERRY_CHECK_ERROR(gpu.record().wait(), capture_refused, "event::wait");
    gpu.fill(device, 7);
  });
  replay();
  BOOST_TEST(all_are(gpu.to_host(device), 7));
}

FERRY_UNCHECKED_TEST(calls_that_queue_nothing_work) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  const std::vector<int> sent(mib, 3);
  bytes own(mib);
  auto device = gpu.template allocate<int>(mib);
  ferry::pending earlier = gpu.upload_async(sent, device);
  const auto replay = capture(gpu, [&] {
    earlier.wait();
    gpu.warm_up();
    BOOST_TEST(gpu.template allocate_pinned<int>(4).size() == 4U);
    BOOST_TEST(gpu.fork().device() == gpu.device());
    {
      const auto guard = gpu.pin(own);
    }
    engine<Backend>{gpu.stream()}.fill(device.subspan(1), 4);
  });
  replay();
  BOOST_TEST(same(gpu.to_host(device.subspan(0, 2)), std::array{3, 4}));
}

FERRY_UNCHECKED_TEST(a_fork_joins_the_capture_by_a_wait) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  engine<Backend> side = gpu.fork();
  auto first = gpu.template allocate<int>(100);
  auto second = gpu.template allocate<int>(100);
  const auto replay = capture(gpu, [&] {
    gpu.fill(first, 0x01020304);
    side.wait(gpu.record());
    side.copy(first, second);
    FERRY_CHECK_ERROR(side.to_host(second), capture_refused, "to_host");
    gpu.wait(side.stream());
  });
  for (int round = 0; round < 3; ++round) {
    gpu.fill(second, 0);
    replay();
    BOOST_TEST(all_are(gpu.to_host(second), 0x01020304));
  }
}

FERRY_UNCHECKED_TEST(a_capture_in_another_thread_disturbs_nothing) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  engine<Backend> side = gpu.fork();
  auto device = gpu.template allocate<int>(100);
  const bytes sent = random_bytes(3 * mib);
  const auto use = [&](auto& other) {
    auto there = other.to_device(sent);
    bytes back(sent.size());
    other.download_async(other.clone(there), back).wait();
    ferry::write_batch writes;
    for (std::size_t i = 0; i < 100; ++i) writes.fill(there.subspan(2 * i, 1), sent[2 * i]);
    other.submit(writes);
    const bool right = back == sent && same(other.to_host(there), sent);
    there = {};
    other.trim();
    return right;
  };
  const auto replay = capture(gpu, [&] {
    gpu.fill(device, 1);
    BOOST_TEST(std::async(std::launch::async, [&] {
                 engine<Backend> fresh;
                 engine<Backend, ferry::allocator::plain> blocking;
                 return use(side) && use(fresh) && use(blocking);
               }).get());
    gpu.fill(device.subspan(1), 2);
  });
  replay();
  BOOST_TEST(same(gpu.to_host(device.subspan(0, 2)), std::array{1, 2}));
}

FERRY_UNCHECKED_TEST(a_buffer_destroyed_under_capture_is_freed_later) {
  capturer<Backend> capture;
  engine<Backend> gpu{ferry::options{.device_budget = 800}};
  auto kept = gpu.template zeros<int>(100);
  auto doomed = gpu.template zeros<int>(100);
  const auto replay = capture(gpu, [&] {
    doomed = {};
    gpu.fill(kept, 7);
  });
  replay();
  BOOST_TEST(all_are(gpu.to_host(gpu.clone(kept)), 7));
}

FERRY_UNCHECKED_TEST(an_engine_destroyed_under_capture_leaves_its_work_what_it_needs) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  const bytes sent = random_bytes(8 * mib);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  const expected_leak staging;
  std::optional<engine<Backend>> doomed{std::in_place, gpu.stream()};
  ferry::pending upload = doomed->upload_async(sent, device);
  capture(gpu, [&] {
    doomed.reset();
    gpu.fill(device.subspan(0, 1), sent[0]);
  })();
  upload.wait();
  BOOST_TEST(same(gpu.to_host(device), sent));
}

BOOST_AUTO_TEST_SUITE_END()
