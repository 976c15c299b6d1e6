#include "support/hold.hpp"
#include "support/support.hpp"

#include <memory>
#include <optional>
#include <thread>

BOOST_AUTO_TEST_SUITE(allocator_lifetimes)

using namespace test;

namespace {

struct entry_list {
  std::vector<void*> free;
  int allocations = 0;
  int deallocations = 0;
};

/// A user's allocator at its most naive: it hands a block out again at once, to any stream.
struct recycling {
  using axis = ferry::allocator::axis;

  [[nodiscard]] void* allocate(ferry::stream_ref, std::size_t, std::size_t) const {
    if (book->free.empty()) throw std::bad_alloc{};
    ++book->allocations;
    void* data = book->free.back();
    book->free.pop_back();
    return data;
  }

  void deallocate(ferry::stream_ref, void* data, std::size_t, std::size_t) const noexcept {
    ++book->deallocations;
    book->free.push_back(data);
  }

  entry_list* book;
};

/// Runs `check` on an engine with each kind of allocator. Blocks are at most 1 MiB.
template <class Backend, class Check>
void with_each_allocator(Check check) {
  BOOST_TEST_CONTEXT("pooled") { check(engine<Backend>{}); }
  BOOST_TEST_CONTEXT("plain") { check(engine<Backend, ferry::allocator::plain>{}); }
  BOOST_TEST_CONTEXT("arena") {
    check(engine<Backend, ferry::allocator::arena>{ferry::options{.device_budget = 4 * mib}});
  }
  BOOST_TEST_CONTEXT("a user's own") {
    engine<Backend> owner;
    auto backing = owner.template allocate<std::byte>(4 * mib);
    owner.synchronize();
    entry_list book;
    for (std::size_t i = 0; i < 4; ++i) book.free.push_back(backing.data() + i * mib);
    check(engine<Backend, recycling>{ferry::options{}, recycling{&book}});
    BOOST_TEST(book.allocations > 0);
    BOOST_TEST(book.deallocations == book.allocations);
  }
}

/// Takes whatever memory is free now, and spoils it.
void scribble(auto& gpu) {
  auto fresh = gpu.template allocate<std::uint8_t>(mib);
  gpu.fill(fresh, 0xEE);
  gpu.synchronize();
}

}  // namespace

FERRY_TEST(memory_is_not_reused_under_a_fork) {
  with_each_allocator<Backend>([](auto gpu) {
    auto side = gpu.fork();
    auto back = gpu.template allocate_pinned<std::uint8_t>(mib);
    auto buffer = gpu.to_device(bytes(mib, 0x11));
    gpu.synchronize();
    const hold busy{side.stream(), hold::briefly};
    ferry::pending read = side.download_async(buffer, back);
    buffer = {};
    scribble(gpu);
    read.wait();
    BOOST_TEST(all_are(back, 0x11));
  });
}

FERRY_TEST(memory_is_not_reused_under_an_unrelated_engine) {
  with_each_allocator<Backend>([](auto gpu) {
    engine<Backend> stranger;
    auto kept = stranger.template allocate<std::uint8_t>(mib);
    auto buffer = gpu.to_device(bytes(mib, 0x11));
    gpu.synchronize();
    const hold busy{stranger.stream(), hold::briefly};
    stranger.copy(buffer, kept);
    buffer = {};
    scribble(gpu);
    BOOST_TEST(all_are(stranger.to_host(kept), 0x11));
  });
}

FERRY_TEST(used_on_protects_a_foreign_stream) {
  with_each_allocator<Backend>([](auto gpu) {
    const auto foreign = foreign_stream<Backend>();
    auto kept = gpu.template allocate<std::uint8_t>(mib);
    auto buffer = gpu.to_device(bytes(mib, 0x11));
    gpu.synchronize();
    const hold busy{foreign.get(), hold::briefly};
    foreign.maker().copy(foreign.get(), buffer.data(), kept.data(), mib);
    buffer.used_on(foreign.get());
    buffer = {};
    scribble(gpu);
    gpu.wait(foreign.get());
    BOOST_TEST(all_are(gpu.to_host(kept), 0x11));
  });
}

FERRY_TEST(a_fork_waits_for_reused_memory_to_be_its_own) {
  with_each_allocator<Backend>([](auto gpu) {
    auto side = gpu.fork();
    auto old = gpu.template allocate<std::uint8_t>(mib);
    gpu.synchronize();
    const hold busy{gpu.stream(), hold::briefly};
    gpu.fill(old, 0xEE);
    old = {};
    auto fresh = gpu.template allocate<std::uint8_t>(mib);
    side.fill(fresh, 0x11);
    side.synchronize();
    gpu.synchronize();
    BOOST_TEST(all_are(side.to_host(fresh), 0x11));
  });
}

FERRY_TEST(a_free_makes_no_stream_wait_for_another) {
  engine<Backend> gpu;
  auto side = gpu.fork();
  scribble(gpu);
  const hold busy{side.stream(), hold::until_released};
  for (int round = 0; round < 3; ++round) scribble(gpu);
  BOOST_TEST(busy.active());
}

FERRY_TEST(the_pool_reuses_in_stream_order) {
  engine<Backend> gpu;
  scribble(gpu);
  const hold busy{gpu.stream(), hold::until_released};
  for (int round = 0; round < 100; ++round)
    static_cast<void>(gpu.template zeros<std::uint8_t>(mib));
  BOOST_TEST(gpu.stats().peak_device_bytes == mib);
  BOOST_TEST(busy.active());
}

FERRY_TEST(buffers_outlive_their_engine_and_its_stream) {
  ferry::device_buffer<int> device;
  ferry::pinned_buffer<int> pinned;
  {
    const auto lent = foreign_stream<Backend>();
    engine<Backend> gone{lent.get()};
    device = gone.to_device(std::vector(1000, 5));
    pinned = gone.template allocate_pinned<int>(1000);
  }
  engine<Backend>{}.download(device, pinned);
  BOOST_TEST(all_are(pinned, 5));
  std::thread{[dying = std::move(device), too = std::move(pinned)] {}}.join();
}

FERRY_TEST(the_budget_is_kept_and_retired_memory_counts_as_free) {
  engine<Backend> gpu{ferry::options{.device_budget = 3 * mib}};
  auto side = gpu.fork();
  auto first = gpu.template allocate<char>(2 * mib);
  FERRY_CHECK_ERROR(side.template allocate<char>(mib + 1), out_of_memory, "1048577 bytes",
                    "device_budget", "2097152 of 3145728");
  const hold busy{side.stream(), hold::briefly};
  side.fill(first, 0);
  first = {};
  BOOST_TEST(gpu.template allocate<char>(3 * mib).size() == 3 * mib);
  BOOST_TEST(!busy.active());
  BOOST_TEST(gpu.stats().peak_device_bytes == 3 * mib);
}

FERRY_TEST(a_users_allocator_is_checked) {
  entry_list book;
  engine<Backend, recycling> gpu{ferry::options{}, recycling{&book}};
  FERRY_CHECK_ERROR(gpu.template allocate<int>(25), out_of_memory, "allocate of 100 bytes");
  alignas(256) std::array<char, 2> misaligned{};
  book.free.push_back(&misaligned[1]);
  FERRY_CHECK_ERROR(gpu.template allocate<int>(25), invalid_argument, "alignment of 256");
  BOOST_TEST(book.deallocations == 1);
}

FERRY_TEST(trim_gives_memory_back) {
  engine<Backend> gpu;
  const void* const address = gpu.to_device(bytes(64 * mib)).data();
  static_cast<void>(gpu.fork().to_device(bytes(mib)));
  gpu.trim();
  BOOST_TEST(
      (Backend::open(0, std::nullopt)->locate(address).kind == ferry::detail::space::pageable));
  gpu.reset_stats();
  gpu.synchronize();
  BOOST_TEST(gpu.stats().peak_pinned_bytes == 0U);
  BOOST_TEST(gpu.stats().peak_device_bytes == 0U);
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(bytes(mib, 3))), 3));
}

BOOST_AUTO_TEST_SUITE_END()
