// The rows of each number of threads, and of how speed holds up beside other work.

#include "affinity.hpp"
#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/ferry.hpp>

#include <algorithm>
#include <array>
#include <future>
#include <string>
#include <thread>
#include <vector>

namespace bench {
namespace {

std::string cpu_seconds_a_run(const auto& work) {
  constexpr int runs = 4;
  return fixed(cpu_seconds_of([&] {
                 for (int run = 0; run < runs; ++run) work();
               }) / runs,
               3);
}

void beside_plain(report& out) {
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    for (const std::size_t bytes : {256 * kib, mib, 16 * mib, 256 * mib}) {
      const trial kind{direction, bytes};
      const auto [ferry, plain] = race(kind.ferry(gpu), kind.plain());
      kind.check(gpu);
      out.add({size_text(bytes) + " " + name_of(direction),
               bytes,
               ferry,
               {{"plain", plain}},
               no_slower_than(ferry, {"plain", plain})});
    }
  }
}

}  // namespace

void threads(report& out) {
  for (const way direction : {way::up, way::down}) {
    const trial kind{direction, gib};
    const auto [link, plain] = race(kind.link(), kind.plain());
    const std::string plain_cpu = cpu_seconds_a_run(kind.plain());
    double best = plain;
    for (const std::size_t count : {1U, 2U, 4U, 6U, 8U, 12U, 16U, 0U}) {
      ferry::engine gpu{ferry::options{.threads = count}};
      const auto [ferry] = race(kind.ferry(gpu));
      outcome verdict = count == 0 ? share_of(ferry, {"the best", best}, 90)
                                   : no_slower_than(ferry, {"plain", plain});
      verdict.figure +=
          "; " + cpu_seconds_a_run(kind.ferry(gpu)) + " CPU s a GiB, plain " + plain_cpu;
      kind.check(gpu);
      best = std::min(best, ferry.median);
      out.add({(count == 0 ? "default" : std::to_string(count)) + " " + name_of(direction),
               gib,
               ferry,
               {kind.link_from(link), {"plain", plain}},
               verdict});
    }
  }
}

void two_cores(report& out) {
  const on_cores two{2};
  beside_plain(out);
}

void busy_cores(report& out) {
  arena::get();
  std::vector<std::jthread> spinning(ferry::detail::usable_cpus());
  for (std::jthread& each : spinning) {
    each = std::jthread{[](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    }};
  }
  beside_plain(out);
}

void four_engines(report& out) {
  arena& memory = arena::get();
  constexpr std::size_t each = arena::size / 4;
  for (const way direction : {way::up, way::down}) {
    const trial quarter{direction, each};
    const trial pinned_quarter{direction, each, true};
    const trial whole{direction, arena::size};
    std::array<ferry::engine, 4> engines;
    const auto together = [&](const trial& kind) {
      return [&] {
        std::array<std::future<void>, 4> running;
        for (std::size_t i = 0; i < running.size(); ++i)
          running[i] =
              std::async(std::launch::async, [&, i] { kind.by_ferry(engines[i], i * each); });
        for (auto& one : running) one.get();
      };
    };
    const auto in_turn = [&] {
      for (std::size_t i = 0; i < engines.size(); ++i) quarter.by_ferry(engines[i], i * each);
    };
    const auto [four, one, link, pinned, serial] =
        race_for(0.15, together(quarter), whole.ferry(engines[0]), whole.link(),
                 together(pinned_quarter), in_turn);
    arena::scramble(memory.pageable);
    together(quarter)();
    memory.require_equal(memory.pageable, memory.device.data());
    out.add({name_of(direction),
             arena::size,
             four,
             {{"one engine", one},
              whole.link_from(link),
              {"four from pinned memory", pinned},
              {"four one after another", serial}},
             faster_than(four, {"one engine", one}, 1)});
  }
}

void small_behind_large(report& out) {
  arena& memory = arena::get();
  constexpr std::size_t large = 200'000'000;
  constexpr std::size_t small = 51'000;
  const auto p99_beside = [](auto load, auto request) {
    const std::jthread loading{[&](const std::stop_token& stop) {
      while (!stop.stop_requested()) load();
    }};
    std::vector<double> samples;
    for (double spent = 0; spent < 1;) spent += samples.emplace_back(seconds_of(request));
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() * 99 / 100];
  };
  ferry::engine gpu;
  ferry::engine side = gpu.fork();
  const auto host = memory.pageable.subspan(gib, small);
  const auto device = memory.device.subspan(gib, small);
  std::array<std::byte, 8> answer{};
  const auto right = [&] { require(std::equal(answer.begin(), answer.end(), host.begin())); };
  arena::scramble(memory.pageable.first(large));
  gpu.warm_up();
  side.warm_up();
  const double ferry = p99_beside([&] { trial{way::up, large}.by_ferry(gpu, 0); },
                                  [&] {
                                    side.upload(host, device);
                                    side.download(device.first(answer.size()), answer);
                                    right();
                                  });
  memory.require_equal(memory.pageable.first(large), memory.device.data());
  const double plain = p99_beside(
      [&] { memory.copy(memory.device.data(), memory.pageable.data(), large); },
      [&] {
        cuda(cudaMemcpyAsync(device.data(), host.data(), small, cudaMemcpyDefault, side.stream()));
        cuda(cudaMemcpyAsync(answer.data(), device.data(), answer.size(), cudaMemcpyDefault,
                             side.stream()));
        cuda(cudaStreamSynchronize(side.stream()));
        right();
      });
  out.add({"p99", 0, ferry, {{"plain", plain}}, no_slower_than(ferry, {"plain", plain})});
}

}  // namespace bench
