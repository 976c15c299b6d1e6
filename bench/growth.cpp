// The row `growth`: ten times the count may take about ten times the time and heap memory.

#include "growth.hpp"

#include "rows.hpp"

#include <ferry/core/error.hpp>

#include <malloc.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace bench {
namespace {

constexpr std::size_t scale = 10;
/// Linear growth gives 10 and quadratic growth 100. Caches and doubling vectors need the margin.
constexpr double most_growth = 20;
constexpr std::chrono::seconds time_limit{3};
// Smaller figures are mostly noise and alignment, and count as these.
constexpr double least_seconds = 1e-3;
constexpr double least_heap_bytes = 1024 * 1024;

std::size_t allocated_bytes() {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::vector<std::size_t> ids_in(std::string_view order, std::size_t count) {
  std::vector<std::size_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  if (order == "descending") std::reverse(ids.begin(), ids.end());
  if (order == "shuffled") {
    // Id 0 may overwrite all entries before it. So it has the same place at both sizes.
    std::shuffle(ids.begin() + 1, ids.end(), std::mt19937_64{count});
    std::swap(ids.front(), ids[count / 2]);
  }
  return ids;
}

struct run_cost {
  double seconds = 0;
  double heap_bytes = 0;
  std::string failure;  ///< Why the run did not end, if it did not.
};

run_cost cost_of(const growth_case& each, std::size_t count, std::string_view order, bool held) {
  growth_run run{ids_in(order, count), held};
  try {
    each.run(run);
  } catch (const growth_run::out_of_time&) {
    return {static_cast<double>(time_limit.count()), 0,
            "stopped at the time limit with " + std::to_string(count)};
  } catch (const ferry::error& refusal) {
    return {0, 0, refusal.what()};
  }
  return {run.seconds(), static_cast<double>(run.heap_bytes()), {}};
}

struct comparison {
  [[nodiscard]] double time_ratio() const {
    return large.seconds / std::max(small.seconds, least_seconds);
  }
  [[nodiscard]] double heap_ratio() const {
    return large.heap_bytes / std::max(small.heap_bytes, least_heap_bytes);
  }
  [[nodiscard]] double worst_ratio() const { return std::max(time_ratio(), heap_ratio()); }
  [[nodiscard]] bool ended() const { return large.failure.empty(); }

  std::string_view order;
  run_cost small;
  run_cost large;
};

comparison compare_once(const growth_case& each, std::string_view order, bool held) {
  const run_cost small = cost_of(each, each.count, order, held);
  if (!small.failure.empty()) return {order, small, small};
  // One call cannot be stopped halfway, so a run that would surely pass the limit is not begun.
  if (small.seconds * scale > static_cast<double>(time_limit.count()))
    return {order, small, {small.seconds * scale, 0, "the larger count would pass the time limit"}};
  return {order, small, cost_of(each, each.count * scale, order, held)};
}

/// A short miss may be another process's doing, so it is measured up to twice more.
comparison compare(const growth_case& each, std::string_view order, bool held) {
  comparison found = compare_once(each, order, held);
  for (int again = 0;
       again < 2 && found.ended() && found.time_ratio() > most_growth && found.large.seconds < 1;
       ++again) {
    const comparison next = compare_once(each, order, held);
    if (!next.ended() || next.time_ratio() < found.time_ratio()) found = next;
  }
  return found;
}

/// Reports the worst of the three orders.
void sweep(report& out, const growth_case& each, bool held) {
  comparison worst = compare(each, "ascending", held);
  for (const std::string_view order : {"descending", "shuffled"}) {
    if (!worst.ended()) break;
    const comparison next = compare(each, order, held);
    if (!next.ended() || next.worst_ratio() > worst.worst_ratio()) worst = next;
  }
  const std::string figure = worst.ended()
                                 ? fixed(worst.time_ratio(), 1) + "x the time and " +
                                       fixed(worst.heap_ratio(), 1) + "x the heap, at most " +
                                       fixed(most_growth, 0) + "x each"
                                 : worst.large.failure;
  out.add({std::to_string(each.count * scale) + " " + each.name + (held ? ", held" : ", idle"),
           0,
           worst.large.seconds,
           {{"a tenth", worst.small.seconds}},
           {worst.ended() && worst.worst_ratio() <= most_growth,
            figure + " (worst when " + std::string{worst.order} + ")"}});
}

}  // namespace

growth_run::growth_run(std::vector<std::size_t> ids, bool held)
    : order_{std::move(ids)}, held_{held}, deadline_{clock::now() + time_limit} {}

void growth_run::start() {
  // Otherwise the smaller count would reuse warm pages, and only the larger one fault new ones in.
  ::malloc_trim(0);
  first_heap_ = peak_heap_ = allocated_bytes();
  started_ = clock::now();
}

void growth_run::sample_heap() {
  seconds_ += std::chrono::duration<double>(clock::now() - started_).count();
  peak_heap_ = std::max(peak_heap_, allocated_bytes());
  started_ = clock::now();
}

void growth_run::stop() {
  sample_heap();
  if (clock::now() > deadline_) throw out_of_time{};
}

timed_hold::timed_hold(const growth_run& run, ferry::stream_ref stream) {
  if (!run.held()) return;
  hold_.emplace(stream);
  watchdog_ = std::jthread{[this, deadline = run.deadline()](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any{}.wait_until(lock, stop, deadline, [] { return false; });
    release();
  }};
}

void require_result(bool right) {
  if (!right) throw std::runtime_error{"a result is wrong"};
}

void growth(report& out) {
  for (const auto& cases : {batch_growth_cases(), resource_growth_cases()}) {
    for (const growth_case& each : cases) {
      sweep(out, each, false);
      if (each.can_be_held) sweep(out, each, true);
    }
  }
}

}  // namespace bench
