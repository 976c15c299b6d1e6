// Lifetime and order bugs that users of other libraries meet. Beside each race is a control, which
// calls the backend naively and does go wrong.

#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <thread>

BOOST_AUTO_TEST_SUITE(hazards_races)

using namespace test;

namespace {

using byte = std::uint8_t;

template <class Backend>
ferry::detail::driver_ptr naive() {
  return Backend::open(std::nullopt, std::nullopt);
}

}  // namespace

FERRY_TEST(the_source_dies_early) {
  engine<Backend> gpu;
  for (const std::size_t size : {std::size_t{64}, 64 * kib, 64 * mib}) {
    auto device = gpu.template allocate<byte>(size);
    const hold busy{gpu.stream(), hold::briefly};
    {
      bytes local(size, 0x11);
      gpu.upload(local, device);
      std::memset(local.data(), 0xEE, size);
    }
    BOOST_TEST(all_are(gpu.to_host(device), 0x11));
  }
}

FERRY_UNCHECKED_TEST(control_the_source_dies_early) {
  engine<Backend> gpu;
  auto device = gpu.template allocate<byte>(64);
  auto source = gpu.template allocate_pinned<byte>(64);
  std::ranges::fill(source, 0x11);
  hold busy{gpu.stream(), hold::until_released};
  naive<Backend>()->copy(gpu.stream(), source.data(), device.data(), 64);
  std::ranges::fill(source, 0xEE);
  busy.release();
  BOOST_TEST(all_are(gpu.to_host(device), 0xEE));
}

FERRY_TEST(the_result_is_read_early) {
  struct request {
    bytes result = bytes(20 * kib);
    ferry::pending done;
  };
  engine<Backend> gpu;
  const bytes sent = random_bytes(20 * kib);
  const auto device = gpu.to_device(sent);
  const hold busy{gpu.stream(), hold::briefly};
  std::vector<std::unique_ptr<request>> all(100);
  for (auto& each : all) {
    each = std::make_unique<request>();
    each->done = gpu.download_async(device, each->result);
  }
  const auto drop_by_exception = [](std::unique_ptr<request>) {
    throw std::runtime_error{"dropped"};
  };
  BOOST_CHECK_THROW(drop_by_exception(std::move(all[0])), std::runtime_error);
  for (std::size_t i = 0; i < all.size(); i += 2) all[i].reset();
  for (std::size_t i = 1; i < all.size(); i += 2) {
    all[i]->done.wait();
    BOOST_TEST(same(all[i]->result, sent));
  }
}

FERRY_UNCHECKED_TEST(control_the_result_is_read_early) {
  engine<Backend> gpu;
  const auto device = gpu.to_device(bytes(64, 0x11));
  auto result = gpu.template allocate_pinned<byte>(64);
  std::ranges::fill(result, 0);
  const hold busy{gpu.stream(), hold::until_released};
  naive<Backend>()->copy(gpu.stream(), device.data(), result.data(), 64);
  BOOST_TEST(all_are(result, 0));
}

FERRY_TEST(a_copy_is_unordered_with_compute) {
  engine<Backend> compute;
  engine<Backend> side = compute.fork();
  auto blocks = compute.template zeros<int>(64 * kib);
  std::vector<int> got(blocks.size());
  ferry::read_batch reads;
  for (std::size_t at = 0; at < got.size(); at += 4 * kib)
    reads.read(blocks.subspan(at, 4 * kib), std::span{got}.subspan(at));
  const hold busy{compute.stream(), hold::briefly};
  compute.fill(blocks, 7);
  side.wait(compute.stream());
  side.submit(reads);
  BOOST_TEST(all_are(got, 7));
}

FERRY_UNCHECKED_TEST(control_a_copy_is_unordered_with_compute) {
  engine<Backend> compute;
  engine<Backend> side = compute.fork();
  compute.warm_up();
  auto blocks = compute.template zeros<int>(100);
  compute.synchronize();
  const hold busy{compute.stream(), hold::until_released};
  compute.fill(blocks, 7);
  BOOST_TEST(all_are(side.to_host(blocks), 0));
}

FERRY_TEST(a_buffer_is_freed_under_its_readers) {
  for (const std::size_t readers : {1U, 2U}) {
    engine<Backend> gpu;
    std::array forks{gpu.fork(), gpu.fork()};
    auto device = gpu.to_device(bytes(mib, 0x11));
    gpu.synchronize();
    std::array results{bytes(mib), bytes(mib)};
    std::array<ferry::pending, 2> done;
    const hold busy{forks[0].stream(), hold::briefly};
    for (std::size_t i = 0; i < readers; ++i) done[i] = forks[i].download_async(device, results[i]);
    device = {};
    device = gpu.template allocate<byte>(mib);
    gpu.fill(device, 0xEE);
    gpu.synchronize();
    for (std::size_t i = 0; i < readers; ++i) {
      done[i].wait();
      BOOST_TEST(all_are(results[i], 0x11));
    }
  }
}

FERRY_UNCHECKED_TEST(control_a_buffer_is_freed_under_its_reader) {
  const auto raw = naive<Backend>();
  engine<Backend> own;
  engine<Backend> reader = own.fork();
  auto result = own.template allocate_pinned<byte>(mib);
  const ferry::detail::owned<ferry::backend::pool_handle> pool{raw, raw->create_pool()};
  const auto filled = [&](byte value) {
    void* const data = raw->allocate(pool.get(), own.stream(), mib);
    raw->fill(own.stream(), data, mib, std::array{std::byte{value}});
    own.synchronize();
    return data;
  };
  void* data = filled(0x11);
  hold busy{reader.stream(), hold::until_released};
  raw->copy(reader.stream(), data, result.data(), mib);
  raw->free(pool.get(), own.stream(), data);
  data = filled(0xEE);
  busy.release();
  reader.synchronize();
  BOOST_TEST(all_are(result, 0xEE));
  raw->free(pool.get(), own.stream(), data);
}

FERRY_GPU_TEST(special_streams_take_a_batch) {
  const auto created = foreign_stream<ferry::backend::gpu>();
  for (cudaStream_t stream :
       {cudaStream_t{}, cudaStreamLegacy, cudaStreamPerThread, created.get().get()}) {
    ferry::engine gpu{stream};
    for (const ferry::route way : {ferry::route::automatic, ferry::route::copy_engine}) {
      auto device = gpu.zeros<byte>(1600);
      bytes wanted(device.size());
      ferry::write_batch writes;
      for (std::size_t at = 0; at < device.size(); at += 200) {
        const bytes patch = random_bytes(100);
        std::ranges::copy(patch, &wanted[at]);
        writes.write(patch, device.subspan(at));
      }
      gpu.submit(writes, {.route = way});
      BOOST_TEST(same(gpu.to_host(device), wanted));
    }
  }
}

FERRY_UNCHECKED_TEST(no_copy_is_missing_from_a_graph) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  auto in = gpu.template allocate_pinned<int>(16);
  auto out = gpu.template allocate_pinned<int>(33);
  auto device = gpu.template allocate<int>(33);
  ferry::write_batch reversed;
  for (std::size_t i = 0; i < 16; ++i)
    reversed.write(ferry::borrow(in.subspan(i, 1)), device.subspan(31 - i));
  const auto replay = capture(gpu, [&] {
    gpu.upload_async(in, device).wait();
    gpu.submit_async(reversed).wait();
    gpu.fill(device.subspan(32), 0x01020304);
    gpu.download_async(device, out).wait();
  });
  for (int round = 0; round < 3; ++round) {
    std::iota(in.begin(), in.end(), 100 * round);
    std::vector<int> wanted(in.begin(), in.end());
    std::reverse_copy(in.begin(), in.end(), std::back_inserter(wanted));
    wanted.push_back(0x01020304);
    replay();
    BOOST_TEST(same(out, wanted));
  }
}

FERRY_UNCHECKED_TEST(no_graph_keeps_a_recycled_slot) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  const bytes first(4 * kib, 0x11);
  auto slot = gpu.template allocate_pinned<byte>(first.size());
  auto device = gpu.template allocate<byte>(first.size());
  const auto replay = capture(gpu, [&] {
    FERRY_CHECK_ERROR(gpu.upload(first, device), capture_refused, "upload");
    FERRY_CHECK_ERROR(gpu.upload_async(first, device), capture_refused, "pageable");
    // The control stages it, as those calls would have.
    std::ranges::copy(first, slot.begin());
    naive<Backend>()->copy(gpu.stream(), slot.data(), device.data(), slot.size());
  });
  std::ranges::fill(slot, 0xEE);
  replay();
  BOOST_TEST(all_are(gpu.to_host(device), 0xEE));
}

FERRY_TEST(a_range_spans_two_registrations) {
  engine<Backend> gpu;
  const ferry::detail::host_pages pages{8 * mib};
  const std::span all{reinterpret_cast<byte*>(pages.data()), 8 * mib};
  const auto middle = all.subspan(3 * mib, 2 * mib);
  auto device = gpu.template allocate<byte>(middle.size());
  for (const unsigned halves : {3U, 1U, 2U}) {
    std::ranges::copy(random_bytes(middle.size()), middle.begin());
    const auto low = gpu.pin(all.first((halves & 1) != 0 ? 4 * mib : 0));
    const auto high = gpu.pin(all.last((halves & 2) != 0 ? 4 * mib : 0));
    gpu.upload(middle, device);
    BOOST_TEST(same(gpu.to_host(device), middle));
    if (halves == 3) {
      FERRY_CHECK_ERROR(
          naive<Backend>()->copy(gpu.stream(), middle.data(), device.data(), middle.size()),
          invalid_argument, "");
    }
  }
}

FERRY_UNCHECKED_TEST(a_small_copy_does_not_wait_behind_a_stuck_large_one) {
  engine<Backend> gpu{ferry::options{.pinned_budget = 4 * mib}};
  engine<Backend> side = gpu.fork();
  side.warm_up();
  gpu.warm_up();
  const bytes large(32 * mib, 1);
  auto far = gpu.template allocate<byte>(large.size());
  auto near = side.template allocate<byte>(51'000);
  hold busy{gpu.stream(), hold::until_released};
  const std::jthread stuck{[&] { gpu.upload(large, far); }};
  for (int round = 0; round < 200; ++round) {
    const bytes small = random_bytes(near.size());
    side.upload(small, near);
    BOOST_TEST(same(side.to_host(side.clone(near.subspan(0, 8))), std::span{small}.first(8)));
  }
  BOOST_TEST(busy.active());
  busy.release();
}

FERRY_UNCHECKED_TEST(host_functions_do_not_deadlock_with_a_users_mutex_or_frees) {
  engine<Backend, ferry::staging::callback<>> gpu{ferry::options{.pinned_budget = mib}};
  std::mutex users;
  std::atomic<int> right{0};
  const std::jthread freeing{[](const std::stop_token& stop) {
    for (const auto raw = naive<Backend>(); !stop.stop_requested(); std::this_thread::yield())
      raw->free(raw->allocate(kib));
  }};
  {
    std::array<std::jthread, 8> copying;
    for (std::jthread& each : copying) {
      each = std::jthread{[&, own = gpu.fork()]() mutable {
        const bytes sent = random_bytes(2 * mib);
        for (int round = 0; round < 5; ++round) {
          bytes back(sent.size());
          const std::lock_guard lock{users};
          own.download_async(own.to_device(sent), back).wait();
          right += back == sent ? 1 : 0;
        }
      }};
    }
  }
  BOOST_TEST(right == 40);
}

BOOST_AUTO_TEST_SUITE_END()
