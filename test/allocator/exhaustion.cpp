// An allocation that does not fit waits for freed memory, and only for what it needs.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <array>
#include <atomic>
#include <future>
#include <map>

BOOST_AUTO_TEST_SUITE(allocator_exhaustion)

using namespace test;

namespace {

using byte = std::uint8_t;
using block = ferry::device_buffer<byte>;
constexpr std::size_t gib = kib * mib;

/// A device of 8 MiB. Its pool has a block back for another stream only once that free has run.
template <class Driver>
struct small_device : Driver {
  using Driver::allocate;
  using Driver::Driver;
  using Driver::free;
  using pool = ferry::detail::pool_handle;

  void* allocate(pool from, ferry::stream_ref stream, std::size_t size) override {
    std::erase_if(freed, [this](const auto& each) {
      if (!Driver::ready(each.first)) return false;
      Driver::destroy(each.first);
      return in_use -= each.second, true;
    });
    if (in_use + size > 8 * mib) ferry::detail::fail(ferry::errc::out_of_memory, "it is full");
    in_use += size;
    void* const data = Driver::allocate(from, stream, size);
    sizes[data] = size;
    return data;
  }

  void free(pool to, ferry::stream_ref stream, void* data) noexcept override {
    ferry::detail::attempt([&, this] {
      Driver::record(freed.emplace_back(Driver::create_event(), sizes[data]).first, stream);
    });
    Driver::free(to, stream, data);
  }

  ~small_device() override {
    for (const auto& each : freed) Driver::destroy(each.first);
  }

  std::size_t in_use = 0;
  std::map<void*, std::size_t> sizes;
  std::vector<std::pair<ferry::detail::event_handle, std::size_t>> freed;
};

}  // namespace

FERRY_UNCHECKED_TEST(an_allocation_waits_only_for_the_blocks_that_it_needs) {
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
  const auto stalled_stream = foreign_stream<Backend>();
  const auto slow_stream = foreign_stream<Backend>();
  block first = gpu.template allocate<byte>(mib);
  block second = gpu.template allocate<byte>(mib);
  const hold stalled{stalled_stream.get(), hold::until_released};
  const hold slow{slow_stream.get(), hold::briefly};
  first.used_on(stalled_stream.get());
  second.used_on(slow_stream.get());
  first = {};
  second = {};
  const block third = gpu.template allocate<byte>(mib);
  BOOST_TEST((!slow.active() && stalled.active()));
  FERRY_CHECK_ERROR(gpu.template allocate<byte>(mib + 1), out_of_memory, "device_budget");
  BOOST_TEST(stalled.active());
}

FERRY_UNCHECKED_TEST(a_budget_refuses_nothing_that_fits) {
  for (const bool exposed : {false, true}) {
    engine<Backend> gpu{ferry::options{.device_budget = 4 * 64 * kib}};
    std::atomic<int> done{0};
    const auto work = [&] {
      auto side = gpu.fork();
      for (int round = 0; round < 300; ++round) {
        block made = side.template zeros<byte>(64 * kib);
        if (exposed) engine<Backend>{side.stream()}.fill(made.view(), 1);
      }
      ++done;
    };
    std::array<std::future<void>, 4> threads;
    for (auto& each : threads) each = std::async(std::launch::async, work);
    for (auto& each : threads) BOOST_CHECK_NO_THROW(each.get());
    BOOST_TEST(done == 4);
  }
}

FERRY_UNCHECKED_TEST(a_full_device_refuses_nothing_that_is_on_its_way_back) {
  for (const bool exposed_first : {false, true}) {
    engine<altered<Backend, small_device>> gpu;
    auto side = gpu.fork();
    const auto foreign = foreign_stream<Backend>();
    const hold busy{foreign.get(), hold::briefly};
    if (exposed_first) static_cast<void>(side.stream());
    side.wait(foreign.get());
    static_cast<void>(side.template zeros<byte>(6 * mib));
    static_cast<void>(side.record());
    const block made = gpu.template allocate<byte>(7 * mib);
    BOOST_TEST(!busy.active());
    FERRY_CHECK_ERROR(side.template allocate<byte>(2 * mib), out_of_memory, "it is full");
  }
}

FERRY_UNCHECKED_TEST(memory_is_on_its_way_back_while_another_thread_waits_for_it) {
  engine<altered<Backend, small_device>> gpu;
  auto side = gpu.fork();
  const auto foreign = foreign_stream<Backend>();
  const hold busy{foreign.get(), std::chrono::milliseconds{300}};
  side.wait(foreign.get());
  static_cast<void>(side.template zeros<byte>(6 * mib));
  const auto waiting = std::async(std::launch::async, [&] { side.synchronize(); });
  static_cast<void>(waiting.wait_for(hold::briefly));
  BOOST_TEST(gpu.template allocate<byte>(7 * mib).size() == 7 * mib);
}

FERRY_GPU_TEST(the_whole_device_can_pass_from_fork_to_fork) {
  ferry::engine gpu;
  ferry::engine side = gpu.fork();
  const std::size_t most = ferry::backend::gpu::open(0, std::nullopt)->free_bytes() / 4 * 3;
  const hold busy{side.stream(), std::chrono::milliseconds{500}};
  static_cast<void>(side.allocate<byte>(most));
  static_cast<void>(side.record());
  BOOST_TEST(gpu.allocate<byte>(most).size() == most);
  BOOST_TEST(!busy.active());
}

FERRY_GPU_TEST(the_wait_for_the_device_follows_every_stream_on_a_full_device_too) {
  const auto device = ferry::backend::gpu::open(0, std::nullopt);
  const auto foreign = foreign_stream<ferry::backend::gpu>();
  std::vector<void*> taken;
  for (const bool full : {false, true}) {
    const hold loaded{foreign.get(), {}};
    for (std::size_t size = 16 * gib; full && size != 0;) {
      if (!ferry::detail::attempt([&] { taken.push_back(device->allocate(size)); })) size /= 2;
    }
    const hold busy{foreign.get(), hold::briefly};
    device->synchronize_device();
    BOOST_TEST(!busy.active());
  }
  for (void* data : taken) device->free(data);
}

BOOST_AUTO_TEST_SUITE_END()
