#include "support/hold.hpp"
#include "support/support.hpp"

BOOST_AUTO_TEST_SUITE(allocator_ownership)

using namespace test;

namespace {

template <class Driver>
struct no_pools : Driver {
  using Driver::Driver;
  ferry::detail::pool_handle create_pool() override { return nullptr; }
};

template <class Engine>
void releases_and_adopts() {
  const bytes values = random_bytes(1000);
  ferry::raw_allocation<std::uint8_t> raw;
  {
    Engine gpu{ferry::options{.device_budget = 2 * kib}};
    gpu.warm_up();
    auto buffer = gpu.template allocate<std::uint8_t>(values.size());
    const auto view = buffer.view();
    const hold busy{gpu.stream(), hold::briefly};
    gpu.upload(values, buffer);
    raw = std::move(buffer).release();
    BOOST_TEST(!busy.active());
    BOOST_TEST(buffer.empty());  // NOLINT(bugprone-use-after-move)
    FERRY_CHECK_ERROR(gpu.to_host(view), dangling_view, "destroyed");
    auto again = gpu.adopt(raw.data, raw.size, raw.deleter);
    raw = std::move(again).release();
  }
  Engine other;
  BOOST_TEST(same(other.to_host(other.adopt(raw.data, raw.size, raw.deleter)), values));
}

}  // namespace

FERRY_TEST(released_memory_outlives_its_engine) {
  releases_and_adopts<engine<Backend>>();
  releases_and_adopts<engine<Backend, ferry::allocator::plain>>();
  releases_and_adopts<engine<Backend, ferry::allocator::arena>>();
  const auto nothing = ferry::device_buffer<int>{}.release();
  BOOST_TEST(nothing.data == nullptr);
  nothing.deleter(nothing.data);
}

FERRY_TEST(the_deleter_runs_once_when_the_work_is_done) {
  engine<Backend> gpu;
  gpu.warm_up();
  auto side = gpu.fork();
  // The deleter owns a buffer of the same engine.
  auto backing = std::make_shared<ferry::device_buffer<int>>(gpu.template zeros<int>(100));
  int* const data = backing->data();
  std::vector<void*> deleted;
  auto adopted = gpu.adopt(
      data, 100, [&deleted, kept = std::move(backing)](void* p) { deleted.push_back(p); });
  hold busy{side.stream(), hold::until_released};
  side.fill(adopted, 1);
  adopted = {};
  gpu.synchronize();
  BOOST_TEST(deleted.empty());
  busy.release();
  side.synchronize();
  gpu.synchronize();
  BOOST_TEST((deleted == std::vector<void*>{data}));
}

FERRY_TEST(adoption_is_checked_and_a_refusal_takes_nothing) {
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
  const auto device = Backend::open(0, std::nullopt);
  auto* const data = static_cast<char*>(device->allocate(4 * mib));
  const auto never = [](void*) { BOOST_ERROR("the deleter ran"); };
  char on_host = 0;
  FERRY_CHECK_ERROR(gpu.adopt(&on_host, 1, never), wrong_memory_space, "not device memory");
  FERRY_CHECK_ERROR(gpu.adopt(data, 0, never), invalid_argument, "at least one");
  FERRY_CHECK_ERROR(gpu.adopt(data, 4 * mib, never), out_of_memory, "device_budget");
  FERRY_CHECK_ERROR(gpu.adopt(reinterpret_cast<int*>(data + 1), 1, never), invalid_argument,
                    "alignment");
  BOOST_TEST(gpu.adopt(data, mib).data() == static_cast<void*>(data));
  gpu.trim();
  BOOST_TEST((device->locate(data).kind == ferry::detail::space::pageable));
}

FERRY_TEST(pooled_falls_back_where_there_are_no_pools) {
  engine<altered<Backend, no_pools>> gpu;
  auto buffer = gpu.to_device(bytes(mib, 5));
  const void* const data = buffer.data();
  BOOST_TEST(all_are(gpu.to_host(buffer), 5));
  buffer = {};
  BOOST_TEST((Backend::open(0, std::nullopt)->locate(data).kind == ferry::detail::space::pageable));
  gpu.trim();
}

FERRY_TEST(a_first_stranger_waits_for_reused_memory_and_for_nothing_already_passed) {
  engine<Backend> stranger;
  stranger.warm_up();
  engine<Backend> gpu;
  auto passed = gpu.template zeros<std::uint8_t>(100);
  auto old = gpu.template allocate<std::uint8_t>(mib);
  gpu.synchronize();
  hold busy{gpu.stream(), hold::until_released};
  gpu.fill(old, 0xEE);
  old = {};
  auto fresh = gpu.template allocate<std::uint8_t>(mib);
  BOOST_TEST(all_are(stranger.to_host(passed), 0));
  BOOST_TEST(busy.active());
  stranger.fill(fresh, 0x11);
  std::this_thread::sleep_for(std::chrono::milliseconds{20});
  busy.release();
  gpu.synchronize();
  BOOST_TEST(all_are(stranger.to_host(fresh), 0x11));
}

BOOST_AUTO_TEST_SUITE_END()
