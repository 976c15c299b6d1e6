#include "support/support.hpp"

#include <atomic>

BOOST_AUTO_TEST_SUITE(backend_host)

using namespace test;
using ferry::backend::host;

BOOST_AUTO_TEST_CASE(a_held_stream_runs_nothing_and_others_go_on) {
  const host::stream lent;
  engine<host> held{lent};
  engine<host> other = held.fork();
  auto first = held.zeros<int>(4);
  auto second = held.zeros<int>(4);
  held.synchronize();

  host::hold gate{lent};
  held.fill(first, 1);
  const ferry::event filled = held.record();
  other.fill(second, 2);
  BOOST_TEST(all_are(other.to_host(second), 2));
  BOOST_TEST(all_are(other.to_host(first), 0));
  BOOST_TEST(!filled.ready());

  gate.release();
  other.wait(filled);
  BOOST_TEST(all_are(other.to_host(first), 1));
}

BOOST_AUTO_TEST_CASE(tasks_run_in_stream_order) {
  engine<host> gpu;
  auto data = gpu.to_device(std::vector{20});
  host::enqueue(gpu.stream(), [value = data.data()] { *value = *value * 2 + 2; });
  BOOST_TEST(gpu.to_host(data)[0] == 42);
}

BOOST_AUTO_TEST_CASE(a_gpu_stream_is_refused) {
  cudaStream_t stream = nullptr;
  FERRY_CHECK_ERROR(engine<host>{stream}, wrong_memory_space, "backend::gpu");
  FERRY_CHECK_ERROR(host::hold{stream}, wrong_memory_space, "backend::gpu");
  FERRY_CHECK_ERROR(engine<host>{}.wait(stream), wrong_memory_space, "ferry::wait");
}

BOOST_AUTO_TEST_CASE(a_copy_between_devices_is_ordered_both_ways) {
  engine<host> near{ferry::options{.device = 0}};
  engine<host> far{ferry::options{.device = 1}};
  auto source = far.zeros<int>(100);
  auto target = near.zeros<int>(100);
  near.synchronize();

  host::hold far_gate{far.stream()};
  host::hold near_gate{near.stream()};
  far.fill(source, 1);
  near.copy(source, target);
  far.fill(source, 2);
  const ferry::event overwritten = far.record();
  far_gate.release();
  std::this_thread::sleep_for(std::chrono::milliseconds{30});
  BOOST_TEST(!overwritten.ready());
  near_gate.release();
  BOOST_TEST(all_are(near.to_host(target), 1));

  host::hold again{far.stream()};
  far.fill(source, 3);
  const auto cloned = near.clone(source);
  std::this_thread::sleep_for(std::chrono::milliseconds{30});
  again.release();
  BOOST_TEST(all_are(near.to_host(cloned), 3));
  FERRY_CHECK_ERROR(near.fill(source, 4), wrong_memory_space, "on device 1");
}

BOOST_AUTO_TEST_SUITE_END()
