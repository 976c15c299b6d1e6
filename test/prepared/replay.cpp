// Prepared batches give what their batches give, at each submit and in a graph.

#include "batch/batch_support.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/scarcity.hpp"

#include <ferry/prepared.hpp>

#include <numeric>
#include <random>

BOOST_AUTO_TEST_SUITE(prepared_replay)

using namespace test;

namespace {

using byte = std::uint8_t;

/// Random entries of every kind that may overlap, and what each does to a copy on the host.
template <class Engine>
struct random_batches {
  random_batches(Engine& engine, unsigned seed, std::size_t size, std::size_t count, unsigned kinds)
      : gpu{engine},
        pageable(size),
        pinned{gpu.template allocate_pinned<byte>(size)},
        device{gpu.template allocate<byte>(size)} {
    std::mt19937 random{seed};
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t length = 1 + random() % (random() % 8 == 0 ? size / 2 : 300);
      const entry made{random() % kinds, random() % (size - length), random() % (size - length),
                       length, random_bytes(length)};
      const auto remote = device.subspan(made.remote, length);
      if (made.kind == copied) writes.write(made.values, remote);
      if (made.kind == filled) writes.fill(remote, made.values[0]);
      if (made.kind != copied && made.kind != filled) {
        writes.write(ferry::borrow(host_of(made)), remote);
        reads.read(remote, host_of(made));
      }
      entries.push_back(made);
    }
  }

  /// Gives all memory new bytes, runs the two batches, and checks the result.
  void check(const auto& write, const auto& read) {
    bytes wanted = random_bytes(device.size());
    gpu.upload(wanted, device);
    scramble_host();
    for (const entry& each : entries) {
      byte* const to = &wanted[each.remote];
      if (each.kind == filled) {
        std::memset(to, each.values[0], each.length);
      } else {
        std::memcpy(to, each.kind == copied ? each.values.data() : host_of(each).data(),
                    each.length);
      }
    }
    write();
    BOOST_TEST(same(gpu.to_host(device), wanted));

    scramble_host();
    std::array<bytes, 2> back{bytes(pinned.begin(), pinned.end()), pageable};
    for (const entry& each : entries) {
      if (each.kind != copied && each.kind != filled)
        std::memcpy(&back[each.kind == from_pinned ? 0 : 1][each.host], &wanted[each.remote],
                    each.length);
    }
    read();
    BOOST_TEST(same(pinned, back[0]));
    BOOST_TEST(same(pageable, back[1]));
  }

  enum : std::size_t { from_pinned, copied, filled };  // any other kind is pageable

  struct entry {
    std::size_t kind, host, remote, length;
    bytes values;
  };

  std::span<byte> host_of(const entry& each) {
    return {(each.kind == from_pinned ? pinned.data() : pageable.data()) + each.host, each.length};
  }

  void scramble_host() {
    gpu.synchronize();
    std::memcpy(pinned.data(), random_bytes(pinned.size()).data(), pinned.size());
    std::memcpy(pageable.data(), random_bytes(pinned.size()).data(), pinned.size());
  }

  Engine& gpu;
  bytes pageable;
  ferry::pinned_buffer<byte> pinned;
  ferry::device_buffer<byte> device;
  ferry::write_batch writes;
  ferry::read_batch reads;
  std::vector<entry> entries;
};

template <class Engine>
void check_submits(random_batches<Engine>& play, ferry::route way) {
  Engine& gpu = play.gpu;
  const ferry::prepared_batch in = ferry::prepare(gpu, play.writes, {.route = way});
  const ferry::prepared_batch out = ferry::prepare(gpu, play.reads, {.route = way});
  play.check([&] { gpu.submit(in); }, [&] { gpu.submit(out); });
  play.check([&] { gpu.submit_async(in).wait(); }, [&] { gpu.submit_async(out).wait(); });
}

template <class Engine, class Capture>
void check_graphs(random_batches<Engine>& play, Capture& capture, ferry::route way) {
  Engine& gpu = play.gpu;
  const ferry::prepared_batch in = ferry::prepare(gpu, play.writes, {.route = way});
  const ferry::prepared_batch out = ferry::prepare(gpu, play.reads, {.route = way});
  play.writes.clear();
  const auto write = capture(gpu, [&] { BOOST_TEST(gpu.submit_async(in).ready()); });
  const auto read = capture(gpu, [&] { BOOST_TEST(gpu.submit_async(out).ready()); });
  for (int replay = 0; replay < 2; ++replay) play.check(write, read);
}

/// The nodes of a graph that holds one submit.
std::size_t nodes_of(ferry::engine& gpu, const ferry::prepared_batch& batch) {
  cuda(cudaStreamBeginCapture(gpu.stream(), cudaStreamCaptureModeGlobal));
  gpu.submit_async(batch).wait();
  cudaGraph_t graph = nullptr;
  std::size_t nodes = 0;
  cuda(cudaStreamEndCapture(gpu.stream(), &graph));
  cuda(cudaGraphGetNodes(graph, nullptr, &nodes));
  cuda(cudaGraphDestroy(graph));
  return nodes;
}

}  // namespace

FERRY_TEST(each_submit_reads_the_memory_anew) {
  engine<Backend> gpu;
  for (unsigned seed = 0; seed < 24; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    random_batches play{gpu, seed, 400 * kib, seed < 8 ? 1 + seed / 4 : 40, 1 + seed % 4};
    check_submits(play, all_routes[seed % 3]);
  }
}

FERRY_UNCHECKED_TEST(it_needs_neither_kernels_nor_the_engines_staging) {
  engine<altered<Backend, lacks_kernels>, ferry::staging::direct, ferry::fusion::none> gpu{
      ferry::options{.pinned_budget = 0}};
  random_batches play{gpu, 1, 400 * kib, 60, 4};
  check_submits(play, ferry::route::kernel);
}

FERRY_UNCHECKED_TEST(each_replay_reads_the_memory_anew) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  for (unsigned seed = 0; seed < 24; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    random_batches play{gpu, seed, 400 * kib, seed < 8 ? 1 + seed / 4 : 40, 1 + seed % 4};
    check_graphs(play, capture, all_routes[seed % 3]);
  }
}

FERRY_UNCHECKED_TEST(much_pageable_memory_goes_through_two_slots) {
  capturer<Backend> capture;
  const auto check = [&](auto gpu, std::size_t small_entries) {
    random_batches play{gpu, 3, 27 * mib, 0, 1};
    for (std::size_t i = 0; i <= small_entries; ++i) {
      const std::size_t length = i == 0 ? 26 * mib : 100;
      const std::size_t at = i == 0 ? 0 : 26 * mib + 200 * i;
      play.entries.push_back({3, at + 5, at, length, {}});
      play.writes.write(ferry::borrow(play.host_of(play.entries.back())), play.device.subspan(at));
      play.reads.read(play.device.subspan(at, length), play.host_of(play.entries.back()));
    }
    const ferry::prepared_batch in = ferry::prepare(gpu, play.writes);
    BOOST_TEST(gpu.stats().peak_pinned_bytes <= play.pinned.size() + 17 * mib);
    check_graphs(play, capture, ferry::route::automatic);
  };
  check(engine<Backend>{}, 9);
  check(engine<Backend, ferry::streams::single>{}, 0);
}

FERRY_GPU_TEST(pinned_and_copied_entries_are_at_most_two_nodes) {
  ferry::engine gpu;
  for (const std::size_t count : {1U, 2U, 3U, 5U, 5000U}) {
    const random_batches play{gpu, 7, 8 * mib, count, 2};
    BOOST_TEST(nodes_of(gpu, ferry::prepare(gpu, play.writes)) <= 2U);
    BOOST_TEST(nodes_of(gpu, ferry::prepare(gpu, play.reads)) <= 2U);
  }
}

FERRY_GPU_TEST(a_warm_submit_allocates_nothing) {
  ferry::engine gpu;
  for (const unsigned kinds : {3U, 4U}) {
    const random_batches play{gpu, 7, mib, 200, kinds};
    const std::array batches{ferry::prepare(gpu, play.writes), ferry::prepare(gpu, play.reads)};
    const auto step = [&] {
      for (const ferry::prepared_batch& each : batches) {
        gpu.submit(each);
        gpu.submit_async(each).wait();
      }
    };
    for (int warm = 0; warm < 3; ++warm) step();
    BOOST_TEST(allocations_in(step) == 0U);
  }
}

FERRY_TEST(it_is_counted_as_its_batch_is) {
  engine<Backend> gpu;
  const random_batches play{gpu, 2, 8 * kib, 50, 4};
  gpu.submit(play.writes, {.route = ferry::route::kernel});
  const ferry::stats wanted = gpu.stats();
  gpu.reset_stats();
  const ferry::prepared_batch in = ferry::prepare(gpu, play.writes);
  BOOST_TEST(gpu.stats().upload.requests == 0U);
  BOOST_TEST((in.size() == 50U && in.requested_bytes() == play.writes.requested_bytes()));
  gpu.submit(in);
  BOOST_TEST((gpu.stats().upload == wanted.upload && gpu.stats().device == wanted.device));
  gpu.submit(ferry::prepared_batch{});
  BOOST_TEST(ferry::prepare(gpu, ferry::read_batch{}).empty());
}

FERRY_TEST(small_pinned_pieces_of_one_run_go_by_the_kernel) {
  engine<Backend> gpu;
  auto table = gpu.template allocate_pinned<int>(200);
  std::iota(table.begin(), table.end(), 0);
  auto rows = gpu.template allocate<int>(100);
  ferry::write_batch writes;
  for (std::size_t i = 0; i < rows.size(); ++i)
    writes.write(ferry::borrow(table.subspan(2 * i, 1)), rows.subspan(i));
  gpu.submit_async(ferry::prepare(gpu, writes)).wait();
  BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{.kernel = 100}));
  BOOST_TEST(gpu.to_host(rows)[99] == 198);
}

FERRY_TEST(memory_that_has_gone_is_refused) {
  engine<Backend> gpu;
  auto kept = gpu.template zeros<int>(8);
  auto device = gpu.template zeros<int>(4);
  auto pinned = gpu.template allocate_pinned<int>(4);
  std::vector<int> host(4, 1);
  std::optional guard{gpu.pin(host)};
  const auto second_entry = [&](const auto& source, auto destination) {
    ferry::write_batch writes;
    writes.fill(kept.first(4), 1);
    writes.write(ferry::borrow(source), destination);
    return ferry::prepare(gpu, writes);
  };
  const std::array batches{second_entry(host, device.view()), second_entry(pinned, kept.subspan(4)),
                           second_entry(host, kept.subspan(4))};
  FERRY_CHECK_ERROR(engine<Backend>{}.submit(batches[0]), invalid_argument, "no fork");
  device = {};
  pinned = {};
  pinned = gpu.template allocate_pinned<int>(4);
  FERRY_CHECK_ERROR(gpu.submit(batches[0]), dangling_view, "destroyed", "entry 1");
  FERRY_CHECK_ERROR(gpu.submit_async(batches[1]), dangling_view, "destroyed", "entry 1");
  guard.reset();
  FERRY_CHECK_ERROR(gpu.submit(batches[2]), dangling_view, "no longer pinned", "entry 1");
  BOOST_TEST(all_are(gpu.to_host(kept), 0));
}

FERRY_TEST(it_may_die_while_a_fork_runs_it) {
  for (const bool protect_forks : {true, false}) {
    engine<Backend> gpu{ferry::options{.protect_forks = protect_forks}};
    engine<Backend> side = gpu.fork();
    auto device = side.template zeros<int>(100);
    const std::vector borrowed(50, 2);
    ferry::write_batch copied;
    ferry::write_batch pageable;
    copied.write(std::vector(50, 1), device);
    pageable.write(ferry::borrow(borrowed), device.subspan(50));
    ferry::prepared_batch first = ferry::prepare(gpu, copied);
    ferry::prepared_batch second = ferry::prepare(gpu, pageable);
    const hold busy{side.stream(), hold::briefly};
    side.submit(first);
    first = {};
    copied.clear();
    copied.write(std::vector(50, 9), device);
    first = ferry::prepare(gpu, copied);
    ferry::pending sent = side.submit_async(second);
    second = {};
    sent.wait();
    const auto back = side.to_host(device);
    BOOST_TEST((back[0] == 1 && back[99] == 2));
  }
}

BOOST_AUTO_TEST_SUITE_END()
