// Freed memory while forks come and go, wait for other streams, or run pipelines.

#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <future>
#include <optional>

BOOST_AUTO_TEST_SUITE(allocator_forks)

using namespace test;

namespace {

using byte = std::uint8_t;
using block = ferry::device_buffer<byte>;
template <class Backend>
using arena_engine = engine<Backend, ferry::allocator::arena>;

/// A user's own work, which writes 0xEE to all of a buffer once a brief hold has ended.
template <class Backend>
struct late_write {
  late_write(ferry::stream_ref stream, block& target) {
    source = apart.to_device(bytes(target.size(), 0xEE));
    apart.synchronize();
    busy.emplace(stream, std::chrono::milliseconds{200});
    Backend::open(0, std::nullopt)->copy(stream, source.data(), target.data(), target.size());
  }

  engine<Backend> apart;
  block source;
  std::optional<hold> busy;
};

bool next_buffer_keeps_its_zeros(auto& gpu, ferry::stream_ref writer) {
  const block next = gpu.template zeros<byte>(mib);
  gpu.synchronize();
  gpu.wait(writer);
  return all_are(gpu.to_host(next), 0);
}

template <class Engine>
std::vector<Engine> forks_of(Engine& gpu, std::size_t count) {
  std::vector<Engine> made;
  while (made.size() < count) made.push_back(gpu.fork());
  return made;
}

}  // namespace

FERRY_TEST(the_last_fork_of_a_destroyed_engine_is_protected) {
  std::optional<arena_engine<Backend>> gpu{ferry::options{.device_budget = mib}};
  auto side = gpu->fork();
  block buffer = gpu->template allocate<byte>(mib);
  gpu.reset();
  const late_write<Backend> kernel{side.stream(), buffer};
  buffer = {};
  auto third = side.fork();
  BOOST_TEST(next_buffer_keeps_its_zeros(third, side.stream()));
}

FERRY_TEST(work_that_a_fork_has_waited_for_is_protected) {
  for (const bool by_event : {false, true}) {
    engine<Backend> gpu{ferry::options{.device_budget = mib}};
    auto side = gpu.fork();
    engine<Backend> unrelated;
    block buffer = gpu.template allocate<byte>(mib);
    gpu.synchronize();
    const late_write<Backend> kernel{unrelated.stream(), buffer};
    if (by_event) side.wait(unrelated.record());
    if (!by_event) side.wait(unrelated.stream());
    buffer = {};
    BOOST_TEST(next_buffer_keeps_its_zeros(gpu, unrelated.stream()));
  }
}

FERRY_UNCHECKED_TEST(a_fork_with_no_call_that_ends_under_capture_is_protected) {
  capturer<Backend> capture;
  engine<Backend> gpu{ferry::options{.device_budget = mib}};
  engine<Backend> owner;
  std::optional side{gpu.fork(owner.stream())};
  block buffer = gpu.template allocate<byte>(mib);
  gpu.synchronize();
  const late_write<Backend> kernel{owner.stream(), buffer};
  static_cast<void>(capture(owner, [&] { side.reset(); }));
  buffer = {};
  BOOST_TEST(next_buffer_keeps_its_zeros(gpu, owner.stream()));
}

FERRY_TEST(a_chunks_scratch_waits_for_a_buffer_that_an_earlier_chunk_freed) {
  arena_engine<Backend> gpu{ferry::options{.chunk_bytes = 64 * kib, .device_budget = 8 * mib}};
  gpu.warm_up();
  const bytes input(256 * kib, 1);
  bytes output(input.size());
  block table = gpu.template allocate<byte>(mib);
  std::optional<late_write<Backend>> kernel;
  std::optional<hold> slow_reader;
  const auto raw = Backend::open(0, std::nullopt);
  gpu.for_each_chunk(ferry::inputs(input), ferry::outputs(output), {}, [&](auto& chunk) {
    if (!kernel) {
      kernel.emplace(chunk.stream, table);
      table = {};
    } else if (!slow_reader) {
      slow_reader.emplace(chunk.stream, std::chrono::milliseconds{400});
    }
    raw->copy(chunk.stream, std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(),
              chunk.size);
  });
  BOOST_TEST(all_are(output, 1));
}

FERRY_UNCHECKED_TEST(a_fork_of_an_exposed_arena_does_not_wait_for_the_device) {
  for (const bool exposed_first : {false, true}) {
    arena_engine<Backend> gpu{ferry::options{.device_budget = mib}};
    const auto unrelated = foreign_stream<Backend>();
    if (exposed_first) static_cast<void>(gpu.stream());
    static_cast<void>(gpu.template zeros<byte>(kib));
    if (!exposed_first) static_cast<void>(gpu.stream());
    const hold stalled{unrelated.get(), hold::until_released};
    const auto allocate = [&] { return gpu.fork().template allocate<byte>(kib).size(); };
    BOOST_TEST(std::async(std::launch::async, allocate).get() == kib);
    BOOST_TEST(stalled.active());
  }
}

FERRY_UNCHECKED_TEST(among_many_forks_a_stalled_buffer_holds_back_no_other) {
  engine<Backend> gpu{ferry::options{.device_budget = 3 * mib}};
  const auto forks = forks_of(gpu, 20);
  const auto stream = foreign_stream<Backend>();
  block small = gpu.template allocate<byte>(16);
  block large = gpu.template allocate<byte>(2 * mib);
  BOOST_TEST(small.data() != large.data());
  const hold stalled{stream.get(), hold::until_released};
  small.used_on(stream.get());
  small = {};
  large = {};
  large = gpu.template allocate<byte>(2 * mib);
  BOOST_TEST(stalled.active());
}

FERRY_TEST(among_many_forks_a_deleter_runs_when_its_work_is_done) {
  engine<Backend> gpu;
  const auto forks = forks_of(gpu, 20);
  block lent = gpu.template allocate<byte>(16);
  bool deleted = false;
  static_cast<void>(gpu.adopt(lent.data(), lent.size(), [&](void*) { deleted = true; }));
  gpu.synchronize();
  BOOST_TEST(deleted);
}

FERRY_UNCHECKED_TEST(a_waiting_allocation_takes_room_that_another_thread_makes) {
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
  auto side = gpu.fork();
  const auto stream = foreign_stream<Backend>();
  block held = gpu.template allocate<byte>(mib);
  block other = gpu.template allocate<byte>(mib);
  const hold stalled{stream.get(), hold::until_released};
  held.used_on(stream.get());
  held = {};
  auto waiting = std::async(std::launch::async, [&] { return side.template allocate<byte>(mib); });
  BOOST_TEST((waiting.wait_for(hold::briefly) == std::future_status::timeout));
  other = {};
  BOOST_TEST(waiting.get().size() == mib);
  BOOST_TEST(stalled.active());
}

FERRY_UNCHECKED_TEST(release_leaves_a_named_stream_alone) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  engine<Backend> other;
  block buffer = gpu.template allocate<byte>(16);
  buffer.used_on(other.stream());
  buffer.used_on(foreign_stream<Backend>().get());
  static_cast<void>(capture(other, [&] {
    const auto [data, size, deleter] = std::move(buffer).release();
    BOOST_TEST(size == 16U);
    deleter(data);
  }));
}

BOOST_AUTO_TEST_SUITE_END()
