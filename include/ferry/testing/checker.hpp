#pragma once

// Finds transfer races on any machine, with `backend::host` in the place of a GPU.

#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/backend/host.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/testing/detail/checked_queue.hpp>
#include <ferry/testing/detail/race_analysis.hpp>
#include <ferry/testing/finding.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <source_location>
#include <string>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

template <operand Range>
void declare(Range& range, access kind, const std::source_location& where) {
  const auto checker = std::static_pointer_cast<race_analysis>(host_runtime::get().checker());
  if (!checker) return;
  const testing::operation by{"your code", where};
  const auto memory = bytes_of("reads", range);
  if constexpr (flat_range<Range>) {
    checker->declare(by, memory.data, memory.size, kind);
  } else {
    for (std::size_t row = 0; row < memory.shape.all_rows(); ++row) {
      checker->declare(by, memory.reach.data + memory.steps.offset(memory.shape, row),
                       memory.shape.row_bytes, kind);
    }
  }
}

}  // namespace detail

namespace testing {

/// What `checker::capture` recorded.
class graph {
 public:
  /// For ferry's own use.
  graph(std::shared_ptr<detail::race_analysis> checker,
        std::shared_ptr<const detail::capture_log> log) noexcept
      : checker_{std::move(checker)}, log_{std::move(log)} {}

  /// Queues all of the captured work on `stream`.
  void launch(stream_ref stream) const {
    for (const detail::scheduler::task& each : log_->tasks) checker_->queue_of(stream).push(each);
  }

 private:
  std::shared_ptr<detail::race_analysis> checker_;
  std::shared_ptr<const detail::capture_log> log_;
};

/// Checks the engines and streams of `backend::host` that are created while it lives. They have
/// no threads: their work runs inside the program's own calls, in an order that the seed chooses.
/// Only one may exist at a time. Its destructor prints unread findings to standard error.
class checker {
 public:
  /// Seed 0 runs all work as late as it may, 1 as early, and any other in a random order.
  explicit checker(std::uint64_t seed = 0) : state_{std::make_shared<detail::race_analysis>(seed)} {
    if (!detail::host_runtime::get().begin_checking(state_))
      detail::fail(errc::invalid_argument, "ferry::testing::checker: another is alive");
  }
  checker(const checker&) = delete;
  checker& operator=(const checker&) = delete;
  ~checker() {
    detail::attempt([this] { std::fputs(report().c_str(), stderr); });
    detail::host_runtime::get().end_checking();
  }

  /// Runs all queued work that is not held, and returns the findings since the last call.
  /// It does not count as a wait, so it orders no accesses.
  [[nodiscard]] std::vector<finding> findings() { return state_->take_findings(); }

  /// The same, as one line each. It is empty if there are none.
  [[nodiscard]] std::string report() {
    std::string lines;
    for (const finding& each : findings()) lines += detail::join("ferry: ", each.text, "\n");
    return lines;
  }

  /// Captures what `record` queues on `stream`, and on the streams that wait for it, as CUDA would.
  /// Throws if something invalidated the capture.
  template <std::invocable Record>
  [[nodiscard]] graph capture(stream_ref stream, Record record) {
    const std::shared_ptr<detail::capture_log> log = state_->queue_of(stream).begin_capture();
    const detail::finally end{[&, this] { state_->end(*log); }};
    record();
    if (log->invalidated_by != nullptr)
      detail::fail(errc::backend_failure, "ferry::testing::checker: the capture was spoiled by ",
                   log->invalidated_by);
    return {state_, log};
  }

  /// Does what a kernel's illegal access does: no more work runs, and calls throw
  /// `errc::device_fault`. A task may call it.
  void fault_device() noexcept { state_->fault(); }

 private:
  std::shared_ptr<detail::race_analysis> state_;
};

/// Tells the checker, if there is one, that your own code reads `memory` now: in a task on a
/// stream, or on the host. It may be flat or pitched, on either side.
template <detail::operand Memory>
void reads(Memory&& memory, std::source_location where = std::source_location::current()) {
  detail::declare(memory, detail::access::read, where);
}

/// The same for a write.
template <detail::operand Memory>
void writes(Memory&& memory, std::source_location where = std::source_location::current()) {
  detail::declare(memory, detail::access::write, where);
}

}  // namespace testing
}  // namespace ferry
