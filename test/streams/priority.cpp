// Which priority each of an engine's streams has.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <set>

BOOST_AUTO_TEST_SUITE(streams_priority)

using namespace test;

namespace {

/// Those of the engine's own stream, and of the side streams that a job's chunks get.
template <class Engine>
std::set<int> priorities_of(Engine& gpu) {
  const ferry::detail::driver_ptr raw = Engine::backend_type::open(0, std::nullopt);
  std::set<int> found{raw->priority_of(gpu.stream())};
  std::set<const void*> streams;
  const bytes input(4 * mib);
  gpu.for_each_chunk(ferry::inputs(input), ferry::outputs(), {}, [&](auto& chunk) {
    found.insert(raw->priority_of(chunk.stream));
    streams.insert(chunk.stream.get());
  });
  BOOST_TEST(streams.size() > 1U);
  return found;
}

}  // namespace

FERRY_TEST(the_option_reaches_side_streams_and_forks) {
  for (const int priority : {0, -1}) {
    engine<Backend> gpu{ferry::options{.priority = priority}};
    auto side = gpu.fork();
    BOOST_TEST((priorities_of(gpu) == std::set{priority}));
    BOOST_TEST((priorities_of(side) == std::set{priority}));
  }
}

FERRY_TEST(a_lent_stream_passes_its_own_on) {
  const auto urgent = ferry::detail::make_stream(Backend::open(0, std::nullopt), -2);
  engine<Backend> lent{urgent.get(), ferry::options{.priority = -1}};
  auto child = lent.fork();
  engine<Backend> usual;
  auto lent_fork = usual.fork(urgent.get());
  for (auto* gpu : {&lent, &child, &lent_fork}) BOOST_TEST((priorities_of(*gpu) == std::set{-2}));
}

FERRY_GPU_TEST(cuda_clamps_it_to_the_range_of_the_device) {
  int least = 0;
  int greatest = 0;
  BOOST_TEST(cudaDeviceGetStreamPriorityRange(&least, &greatest) == cudaSuccess);
  ferry::engine gpu{ferry::options{.priority = -1000}};
  BOOST_TEST((priorities_of(gpu) == std::set{greatest}));
}

BOOST_AUTO_TEST_SUITE_END()
