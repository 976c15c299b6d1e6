// The rows of flat uploads and downloads.

#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/ferry.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace bench {
namespace {

void against_link(report& out, const trial& kind, double percent) {
  ferry::engine gpu;
  out.add(kind.beside_baselines(name_of(kind.direction), gpu,
                                [&](double ferry, const baseline& link, const baseline&) {
                                  return share_of(ferry, link, percent);
                                }));
}

}  // namespace

void upload_1g(report& out) { against_link(out, {way::up, gib}, 85); }

void download_1g(report& out) { against_link(out, {way::down, gib}, 85); }

void mid_16m(report& out) {
  for (const way direction : {way::up, way::down}) against_link(out, {direction, 16 * mib}, 50);
}

void async_1g(report& out) {
  for (const way direction : {way::up, way::down}) {
    against_link(out, {.direction = direction, .bytes = gib, .async = true}, 80);
  }
}

void never_slower(report& out) {
  ferry::engine gpu;
  for (const bool pinned : {false, true}) {
    for (const way direction : {way::up, way::down}) {
      // Finer steps where the routes change.
      for (std::size_t bytes = 64; bytes <= gib;
           bytes *= bytes >= 16 * kib && bytes < mib ? 2 : 4) {
        const trial kind{direction, bytes, pinned};
        const auto [ferry, plain] = race(kind.ferry(gpu), kind.plain());
        kind.check(gpu);
        std::vector<baseline> baselines{{"plain", plain}};
        if (pinned) baselines.push_back(kind.link_from(plain));
        out.add({size_text(bytes) + (pinned ? " pinned " : " pageable ") + name_of(direction),
                 bytes, ferry, baselines, no_slower_than(ferry, {"plain", plain})});
      }
    }
  }
}

void fresh_1g(report& out) {
  arena& memory = arena::get();
  ferry::engine gpu;
  const auto [ferry, plain] =
      race([&] { return gpu.to_host(memory.device.subspan(memory.rotate(gib), gib)); },
           [&] {
             std::vector<std::byte> fresh(gib);
             memory.copy(fresh.data(), memory.device.data() + memory.rotate(gib), gib);
             return fresh;
           });
  memory.require_equal(gpu.to_host(memory.device.first(gib)), memory.device.data());
  out.add({"to_host",
           gib,
           ferry,
           {{"vector and plain", plain}},
           faster_than(ferry, {"vector and plain", plain}, 10)});
}

void cold_1g(report& out) {
  const trial kind{way::up, gib};
  const auto [ferry, plain] = race(
      [&] {
        ferry::engine gpu;
        kind.ferry(gpu)();
        return gpu;
      },
      kind.plain());
  ferry::engine gpu;
  kind.check(gpu);
  out.add({"new engine, up",
           gib,
           ferry,
           {{"plain", plain}},
           faster_than(ferry, {"plain", plain}, 1.5)});
}

void columns(report& out) {
  constexpr std::size_t count = 150;
  constexpr std::size_t each = 4 * mib;
  arena& memory = arena::get();
  ferry::engine gpu;
  ferry::basic_engine<ferry::staging::callback<>> by_host_functions{
      ferry::options{.chunk_bytes = each}};
  std::vector<std::vector<std::byte>> table(count, std::vector<std::byte>(each));
  std::vector<ferry::device_buffer<std::byte>> resident;
  for (auto& column : table) {
    arena::scramble(column);
    resident.push_back(gpu.allocate<std::byte>(each));
  }
  const auto calls = [&] {
    for (std::size_t i = 0; i < count; ++i) gpu.upload(table[i], resident[i]);
    gpu.synchronize();
  };
  ferry::write_batch writes;
  const auto one_batch = [&] {
    writes.clear();
    for (std::size_t i = 0; i < count; ++i) writes.write(ferry::borrow(table[i]), resident[i]);
    gpu.submit(writes);
    gpu.synchronize();
  };
  const auto [by_calls, by_batch, link, plain, host_functions] = race(
      calls, one_batch, [&] { trial{way::up, count * each}.link()(); },
      [&] {
        for (std::size_t i = 0; i < count; ++i)
          memory.queue(resident[i].data(), table[i].data(), each);
        memory.wait();
      },
      [&] { by_host_functions.upload(memory.pageable.first(count * each), memory.device); });
  const std::vector<baseline> baselines{
      link_of(way::up, count * each, link), {"plain", plain}, {"host functions", host_functions}};
  const auto add = [&](const char* variant, auto work, const timing& seconds, double percent) {
    for (auto& column : table) arena::scramble(column);
    work();
    for (std::size_t i = 0; i < count; ++i) memory.require_equal(table[i], resident[i].data());
    out.add({variant, count * each, seconds, baselines, share_of(seconds, baselines[0], percent)});
  };
  add("calls", calls, by_calls, 60);
  add("one batch", one_batch, by_batch, 85);
}

}  // namespace bench
