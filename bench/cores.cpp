// The rows of a host that gives its GPU few cores, and calls now and then.

#include "affinity.hpp"
#include "arena.hpp"
#include "rows.hpp"
#include "temporary_file.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/ferry.hpp>
#include <ferry/interop/file.hpp>

#include <array>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

namespace bench {
namespace {

using in_place_engine = ferry::basic_engine<ferry::staging::in_place>;

/// One flat copy, which must be `factor` times as fast as plain CUDA, or with 0 only keep up.
void against_plain(report& out, const std::string& variant, const trial& kind, auto& gpu,
                   double factor) {
  const auto judge = [&](double ferry, const baseline&, const baseline& plain) {
    return factor != 0 ? faster_than(ferry, plain, factor) : no_slower_than(ferry, plain);
  };
  out.add(kind.beside_baselines(variant + " " + name_of(kind.direction), gpu, judge));
}

void pause() { std::this_thread::sleep_for(std::chrono::milliseconds{20}); }

/// The contenders take turns, and a pause follows each run. The CPU time includes that pause, in
/// which threads may still spin, less what an idle pause costs.
template <class... Work>
std::array<call_cost, sizeof...(Work)> race_with_pauses(int rounds, Work... work) {
  std::vector<double> idle;
  std::array<std::vector<double>, sizeof...(Work)> seconds;
  std::array<std::vector<double>, sizeof...(Work)> cpu_seconds;
  ((work(), pause()), ...);
  for (int round = 0; round < rounds; ++round) {
    idle.push_back(cpu_seconds_of(pause));
    std::size_t contender = 0;
    const auto take_turn = [&](auto& one) {
      cpu_seconds[contender].push_back(cpu_seconds_of([&] {
        seconds[contender].push_back(seconds_of(one));
        pause();
      }));
      ++contender;
    };
    (take_turn(work), ...);
  }
  std::array<call_cost, sizeof...(Work)> costs;
  const double of_a_pause = timing{idle};
  for (std::size_t i = 0; i < costs.size(); ++i) {
    for (double& each : cpu_seconds[i]) each -= of_a_pause;
    costs[i] = {timing{seconds[i]}, timing{cpu_seconds[i]}};
  }
  return costs;
}

outcome cpu_within(const call_cost& ferry, const call_cost& plain, double factor) {
  const double ratio = ferry.cpu_seconds / plain.cpu_seconds;
  return {ratio > 0 && ratio <= factor, fixed(1e3 * ferry.cpu_seconds, 2) + " ms of CPU, " +
                                            fixed(ratio, 2) + "x that of plain, at most " +
                                            fixed(factor, 1) + "x"};
}

void cached_file_in_place(report& out) {
  arena& memory = arena::get();
  const trial kind{way::up, gib};
  const temporary_file temporary;
  temporary.append(kind.host(0));
  const auto file = ferry::file::open(temporary.path);
  const on_cores two{2};
  in_place_engine gpu;
  ferry::engine staged;
  const auto load = [&](auto& engine) {
    return [&] {
      engine.upload(file.source<std::byte>(), memory.device);
      engine.synchronize();
    };
  };
  const auto [ferry, pinned, ring] = race(load(gpu), kind.link(), load(staged));
  gpu.fill(memory.device.first(gib), std::byte{0});
  load(gpu)();
  memory.require_equal(kind.host(0), memory.device.data());
  require(gpu.stats().upload.routes.ring == 0);
  const baseline link = kind.link_from(pinned);
  out.add(
      {"a cached file on 2 cores", gib, ferry, {link, {"ring", ring}}, share_of(ferry, link, 55)});
}

}  // namespace

void cores(report& out) {
  struct target {
    std::size_t cores;
    double up = 0;
    double down = 0;
  };
  const std::size_t available = ferry::detail::usable_cpus();
  for (const target& each : {target{1}, {2, 2.0, 1.6}, {4, 3.3, 2.9}, {8}, {16}}) {
    if (each.cores > available) break;
    const on_cores few{each.cores};
    ferry::engine gpu;
    const std::string variant = std::to_string(each.cores);
    against_plain(out, variant, {way::up, gib}, gpu, each.up);
    against_plain(out, variant, {way::down, gib}, gpu, each.down);
  }
}

void cpu_cost(report& out) {
  const trial kind{way::up, gib};
  ferry::engine gpu;
  const auto [ferry, pinned, plain, by_hand] =
      race_with_pauses(7, kind.ferry(gpu), kind.link(), kind.plain(), kind.double_buffered());
  kind.check(gpu);
  const baseline link = kind.link_from(pinned.seconds);
  out.add({"up",
           gib,
           ferry.seconds,
           {link, {"plain", plain.seconds}, {"double buffer", by_hand.seconds}},
           share_of(ferry.seconds, link, 90) && cpu_within(ferry, plain, 1.6)});
}

void after_pause(report& out) {
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    for (std::size_t bytes = 256 * kib; bytes <= 64 * mib; bytes *= 4) {
      const trial kind{direction, bytes};
      const auto [ferry, plain, by_hand] =
          race_with_pauses(11, kind.ferry(gpu), kind.plain(), kind.double_buffered());
      kind.check(gpu);
      kind.check_double_buffer();
      const baseline reference{"plain", plain.seconds};
      out.add({size_text(bytes) + " " + name_of(direction),
               bytes,
               ferry.seconds,
               {reference, {"double buffer", by_hand.seconds}},
               no_slower_than(ferry.seconds, reference) && cpu_within(ferry, plain, 3)});
    }
  }
}

void in_place(report& out) {
  in_place_engine gpu{ferry::options{.threads = 1}};
  against_plain(out, "one thread", {way::up, gib}, gpu, 2.2);
  against_plain(out, "one thread", {way::down, gib}, gpu, 0);
  for (const ferry::transfer_stats& side : {gpu.stats().upload, gpu.stats().download})
    require(side.routes.direct == side.operations);
  cached_file_in_place(out);
}

}  // namespace bench
