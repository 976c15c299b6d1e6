// The cases of `growth` that count a batch's entries, overlaps, registrations and allocations.
// A batch blocks on an idle stream, and is async behind a held one.

#include "growth.hpp"

#include <ferry/ferry.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace bench {
namespace {

using word = std::uint64_t;
using words = std::vector<word>;
using host = ferry::backend::host;
namespace fusion = ferry::fusion;

/// Small chunks, so that work for each chunk that grows with the entries shows at these counts.
const ferry::options small_chunks{.threads = 1, .chunk_bytes = 32 * 1024};

words counting(std::size_t count) {
  words values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

template <class Engine, class Batch>
void submit(growth_run& run, Engine& gpu, const Batch& batch,
            ferry::route way = ferry::route::automatic) {
  if (!run.held()) {
    gpu.submit(batch, {.route = way});
    gpu.synchronize();
    run.sample_heap();
    return;
  }
  ferry::pending borrow;
  const timed_hold busy{run, gpu.stream()};
  borrow = gpu.submit_async(batch, {.route = way});
  run.sample_heap();
}

/// Words of the side of a batch that overlaps.
struct interval {
  std::size_t first;
  std::size_t length;
};

struct pattern {
  const char* name;
  interval (*of)(std::size_t id, std::size_t count);
  /// Each entry grows with the count, so only a batch that drops overwritten bytes can be linear.
  bool long_entries = false;
};

constexpr std::array patterns{
    pattern{"apart", [](std::size_t id, std::size_t) { return interval{2 * id, 1}; }},
    pattern{"identical", [](std::size_t, std::size_t) { return interval{0, 2}; }},
    pattern{"in a staircase", [](std::size_t id, std::size_t) { return interval{id, 3}; }},
    pattern{"under one long one",
            [](std::size_t id, std::size_t count) {
              return id == 0 ? interval{0, 8 * count} : interval{8 * id, 1};
            }},
    pattern{"nested",
            [](std::size_t id, std::size_t count) { return interval{id, 2 * (count - id)}; }, true},
    pattern{"in a wide staircase",
            [](std::size_t id, std::size_t count) { return interval{id, count}; }, true},
};

enum class overlapping : unsigned char { write_destinations, read_destinations, read_sources };

struct copy {
  std::size_t from;
  std::size_t to;
  std::size_t length;
};

/// A batch's copies, in the order that they are recorded, and the words that each side needs.
struct layout {
  layout(const growth_run& run, const pattern& shape, overlapping side) {
    copies.reserve(run.count());
    for (const std::size_t id : run.order()) {
      const auto [first, length] = shape.of(id, run.count());
      const copy next = side == overlapping::read_sources ? copy{first, destination_words, length}
                                                          : copy{3 * id, first, length};
      source_words = std::max(source_words, next.from + length);
      destination_words = std::max(destination_words, next.to + length);
      copies.push_back(next);
    }
  }

  /// What they leave in zeroed memory, from a source that is `counting`. It goes from the last copy
  /// to the first and skips the words that are set, so that it is not quadratic itself.
  [[nodiscard]] words result() const {
    words values(destination_words);
    std::vector<std::size_t> unset(destination_words + 1);
    std::iota(unset.begin(), unset.end(), 0);
    const auto next_unset = [&](std::size_t at) {
      while (unset[at] != at) at = unset[at] = unset[unset[at]];
      return at;
    };
    std::for_each(copies.rbegin(), copies.rend(), [&](const copy& each) {
      for (std::size_t at = next_unset(each.to); at < each.to + each.length; at = next_unset(at)) {
        values[at] = each.from + (at - each.to) + 1;
        unset[at] = at + 1;
      }
    });
    return values;
  }

  std::vector<copy> copies;
  std::size_t source_words = 0;
  std::size_t destination_words = 0;
};

template <class Fusion>
void overlaps(growth_run& run, const pattern& shape, overlapping side, ferry::route way) {
  const layout plan{run, shape, side};
  const words source = counting(plan.source_words);
  words destination(plan.destination_words);
  const bool writes = side == overlapping::write_destinations;
  ferry::basic_engine<host, Fusion> gpu{small_chunks};
  auto device = gpu.to_device(writes ? destination : source);
  gpu.synchronize();
  run.start();
  if (writes) {
    ferry::write_batch batch;
    for (const auto [from, to, length] : plan.copies)
      batch.write(ferry::borrow(std::span{source}.subspan(from, length)), device.subspan(to));
    submit(run, gpu, batch, way);
  } else {
    ferry::read_batch batch;
    for (const auto [from, to, length] : plan.copies)
      batch.read(device.subspan(from, length), std::span{destination}.subspan(to));
    submit(run, gpu, batch, way);
  }
  run.stop();
  if (writes) gpu.download(device, destination);
  require_result(destination == plan.result());
}

template <class Fusion>
void add_overlaps(std::vector<growth_case>& cases, const std::string& name, std::size_t count,
                  ferry::route way = ferry::route::automatic) {
  for (const pattern& shape : patterns) {
    const auto add = [&](const char* entries, overlapping side) {
      cases.push_back(
          {std::string{entries} + " " + shape.name + ", " + name, count,
           [shape, side, way](growth_run& run) { overlaps<Fusion>(run, shape, side, way); }});
    };
    if (!shape.long_entries || !std::is_base_of_v<fusion::none, Fusion>)
      add("writes", overlapping::write_destinations);
    add("reads to places", overlapping::read_destinations);
    if (!shape.long_entries) add("reads from places", overlapping::read_sources);
  }
}

/// Its answers are checked, as any user's are.
struct users_policy : fusion::adjacent {};

/// Pins each page by itself, and writes its first word. An entry `across` also spans all the pages
/// after its own.
void registrations(growth_run& run, bool across) {
  constexpr std::size_t page = 4096 / sizeof(word);
  ferry::host_buffer<word> memory{run.count() * page};
  const std::span all{memory};
  std::iota(all.begin(), all.end(), 1);
  ferry::basic_engine<host> gpu;
  auto device = gpu.zeros<word>(across ? all.size() : run.count());
  gpu.synchronize();
  std::vector<ferry::pinned_guard<word>> guards(run.count());
  run.start();
  ferry::write_batch batch;
  run.for_each([&](std::size_t id) { guards[id] = gpu.pin(all.subspan(id * page, page)); });
  run.for_each([&](std::size_t id) {
    const ferry::pinned_span source{&all[id * page], across ? all.size() - id * page : 1};
    batch.write(ferry::borrow(source), device.subspan(across ? id * page : id));
  });
  submit(run, gpu, batch);
  run.for_each([&](std::size_t id) { guards[id] = {}; });
  run.stop();
  const auto got = gpu.to_host(device);
  for (std::size_t i = 0; i < got.size(); ++i)
    require_result(got[i] == (across ? i : i * page) + 1);
}

/// On the dry backend, since each allocation of the host backend takes 2 MiB of addresses.
void foreign_allocations(growth_run& run) {
  ferry::basic_engine<ferry::backend::dry, ferry::allocator::plain> gpu;
  std::vector<ferry::device_buffer<word>> owners(run.count());
  for (auto& each : owners) each = gpu.allocate<word>(1);
  run.start();
  ferry::write_batch batch;
  run.for_each([&](std::size_t id) {
    batch.write(std::array{word{id}}, ferry::device_span{owners[id].data(), 1});
  });
  submit(run, gpu, batch);
  run.stop();
  require_result(gpu.stats().upload.operations == run.count());
}

void buffers_in_a_batch(growth_run& run) {
  ferry::basic_engine<host, ferry::allocator::arena> gpu{
      ferry::options{.device_budget = 512 * run.count()}};
  std::vector<ferry::device_buffer<word>> buffers(run.count());
  for (auto& each : buffers) each = gpu.allocate<word>(1);
  words got(run.count());
  run.start();
  ferry::write_batch writes;
  ferry::read_batch reads;
  run.for_each([&](std::size_t id) {
    writes.write(std::array{word{id + 1}}, buffers[id]);
    reads.read(buffers[id], std::span{got}.subspan(id));
  });
  submit(run, gpu, writes);
  submit(run, gpu, reads);
  run.stop();
  require_result(got == counting(run.count()));
}

/// Each write is followed by a submit, whose `pending` shares the batch's payload.
void recording_beside_pendings(growth_run& run) {
  ferry::basic_engine<host> gpu;
  words values(16 * 1024);
  auto device = gpu.zeros<word>(values.size());
  gpu.warm_up();
  std::vector<ferry::pending> borrows;
  timed_hold busy{run, gpu.stream()};
  run.start();
  ferry::write_batch batch;
  run.for_each([&](std::size_t id) {
    std::ranges::fill(values, id);
    batch.write(values, device);
    borrows.push_back(gpu.submit_async(batch));
  });
  run.sample_heap();
  busy.release();
  borrows.clear();
  run.stop();
  require_result(std::ranges::equal(gpu.to_host(device), values));
}

}  // namespace

std::vector<growth_case> batch_growth_cases() {
  std::vector<growth_case> cases;
  add_overlaps<fusion::packed>(cases, "packed", 20'000);
  add_overlaps<fusion::packed>(cases, "route::kernel", 10'000, ferry::route::kernel);
  add_overlaps<fusion::coalesce>(cases, "coalesce", 10'000, ferry::route::copy_engine);
  add_overlaps<users_policy>(cases, "adjacent as a user's policy", 5000);
  add_overlaps<fusion::none>(cases, "none", 3000);
  cases.insert(
      cases.end(),
      {{"pinned registrations", 4000, [](growth_run& run) { registrations(run, false); }},
       {"entries across registrations", 1000, [](growth_run& run) { registrations(run, true); }},
       {"foreign allocations in a batch", 4000, foreign_allocations, false},
       {"buffers in a batch", 10'000, buffers_in_a_batch},
       {"writes recorded beside pendings", 15, recording_beside_pendings}});
  return cases;
}

}  // namespace bench
