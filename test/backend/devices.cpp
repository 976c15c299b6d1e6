#include "support/hold.hpp"
#include "support/support.hpp"

#include <thread>

BOOST_AUTO_TEST_SUITE(backend_devices)

using namespace test;
using host = ferry::backend::host;

namespace {

template <class Near, class Far>
void is_ordered_both_ways() {
  Near near{ferry::options{.device = 0, .device_budget = 8 * mib}};
  Far far{ferry::options{.device = 1, .device_budget = 8 * mib}};
  near.warm_up();
  far.warm_up();
  auto source = far.template zeros<int>(1000);
  auto target = near.clone(source);
  near.synchronize();
  {
    const hold busy{far.stream(), hold::briefly};
    far.fill(source, 1);
    BOOST_TEST(all_are(near.to_host(near.clone(source)), 1));
  }
  {
    const hold busy{near.stream(), hold::briefly};
    near.copy(source, target);
    far.fill(source, 2);
    BOOST_TEST(all_are(near.to_host(target), 1));
  }
  {
    const hold busy{near.stream(), hold::briefly};
    near.copy(source, target);
    source = {};
    source = far.template zeros<int>(1000);
    BOOST_TEST(all_are(near.to_host(target), 2));
  }
  const hold busy{near.stream(), hold::briefly};
  near.copy(target, source);
  BOOST_TEST(all_are(far.to_host(source), 2));
  FERRY_CHECK_ERROR(near.fill(source, 4), wrong_memory_space, "on device 1");
  FERRY_CHECK_ERROR(near.adopt(source.data(), 1), wrong_memory_space, "on device 1");
}

// The host backend has no current device, so this gives it one, and notes where memory goes.
thread_local int current = 0;
std::vector<int> freed_on;
std::vector<std::pair<int, int>> opened;

struct watched_driver : ferry::detail::host_driver {
  using basic_host_driver::basic_host_driver;
  using basic_host_driver::free;

  thread_state enter(const char*) override {
    return {.capture_mode = std::exchange(current, device())};
  }
  void leave(const thread_state& before) noexcept override { current = before.capture_mode; }
  void open(ferry::detail::pool_handle, int peer) override { opened.emplace_back(current, peer); }
  void free(ferry::detail::pool_handle pool, ferry::stream_ref stream,
            void* data) noexcept override {
    freed_on.push_back(current);
    basic_host_driver::free(pool, stream, data);
  }
};

struct watched : host {
  static ferry::detail::driver_ptr open(std::optional<int> device,
                                        const std::optional<ferry::stream_ref>&) {
    return std::make_shared<watched_driver>(device.value_or(0));
  }
};

/// Makes a buffer on device 1, copies it, fails a call, and destroys it on a fresh thread.
template <class Backend, class Current>
void leaves_the_current_device(Current current_device) {
  engine<Backend> near{ferry::options{.device = 0}};
  engine<Backend> far{ferry::options{.device = 1}};
  auto remote = far.to_device(bytes(1000, 3));
  for (int again = 0; again < 2; ++again) BOOST_TEST(all_are(near.to_host(near.clone(remote)), 3));
  FERRY_CHECK_ERROR(far.template allocate<char>(mib << 30), out_of_memory, "allocate");
  BOOST_TEST(current_device() == 0);
  int after = -1;
  std::thread{[&] {
    remote = {};
    after = current_device();
  }}.join();
  BOOST_TEST(after == 0);
  far.trim();
}

/// The far engine's stream is private, so that only ferry knows what it holds.
template <class Backend>
void synchronize_waits_for_a_copy_into_its_buffer() {
  engine<Backend> near{ferry::options{.device = 0}};
  engine<Backend> far{ferry::options{.device = 1}};
  const auto source = near.template zeros<int>(4);
  auto target = far.template zeros<int>(4);
  far.synchronize();
  const hold busy{near.stream(), hold::briefly};
  near.copy(source, target);
  far.synchronize();
  BOOST_TEST(!busy.active());
}

template <class Backend>
void copies_are_ordered() {
  synchronize_waits_for_a_copy_into_its_buffer<Backend>();
  is_ordered_both_ways<engine<Backend>, engine<Backend>>();
  is_ordered_both_ways<engine<Backend, ferry::allocator::plain>,
                       engine<Backend, ferry::allocator::arena>>();
}

verdict two_gpus(boost::unit_test::test_unit_id) {
  return ferry::backend::gpu::device_count() > 1 ? verdict{true}
                                                 : failure("there are not two GPUs");
}

}  // namespace

BOOST_AUTO_TEST_CASE(copies_are_ordered_on_host) { copies_are_ordered<host>(); }

BOOST_AUTO_TEST_CASE(copies_are_ordered_on_two_gpus, *boost::unit_test::precondition(two_gpus)) {
  copies_are_ordered<ferry::backend::gpu>();
}

BOOST_AUTO_TEST_CASE(each_call_runs_on_its_own_device_on_host) {
  leaves_the_current_device<watched>([] { return current; });
  BOOST_TEST((freed_on == std::vector{0, 0, 1}));
  BOOST_TEST((opened == std::vector{std::pair{1, 0}}));
}

BOOST_AUTO_TEST_CASE(each_call_runs_on_its_own_device_on_two_gpus,
                     *boost::unit_test::precondition(two_gpus)) {
  leaves_the_current_device<ferry::backend::gpu>([] {
    int device = -1;
    cudaGetDevice(&device);
    return device;
  });
}

// What one GPU can show of the call that copies between two.
FERRY_GPU_TEST(the_peer_copy_works_within_a_device) {
  ferry::engine gpu;
  const auto from = gpu.to_device(bytes(1000, 3));
  auto to = gpu.zeros<std::uint8_t>(1000);
  ferry::backend::gpu::open(0, std::nullopt)
      ->copy_between(gpu.stream(), from.data(), 0, to.data(), 0, 1000);
  BOOST_TEST(all_are(gpu.to_host(to), 3));
}

BOOST_AUTO_TEST_SUITE_END()
