#pragma once

#include <ferry/core/detail/spin.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Errors that an engine's kernels and host functions find in their data. Any thread may use this
/// class.
///
/// Each call has a word of pinned memory, to which its kernel writes a report that is not 0. A wait
/// looks only at the words of calls that it has seen end, so that no report comes twice or early.
/// The words are used in rotation. If all of them belong to calls that no wait has seen end, the
/// oldest passes to the new call, with any report in it.
class late_errors {
 public:
  static constexpr std::size_t words = 4096;

  /// It must live until `stop_watching`.
  struct table {
    std::uint64_t reports[words];  // NOLINT(modernize-avoid-c-arrays): it is a buffer's element
    std::uint64_t calls[words];    // NOLINT(modernize-avoid-c-arrays)
  };

  using thrower = void (*)(std::uint64_t report);

  void watch(table& zeroed, thrower throws) noexcept {
    const std::lock_guard lock{lock_};
    table_ = &zeroed;
    throws_ = throws;
  }

  /// The word for that call. A graph may run at any time, so all graphs share one, as call 0.
  [[nodiscard]] std::uint64_t* word_for(std::uint64_t call) noexcept {
    const std::lock_guard lock{lock_};
    const std::size_t index = call == 0 ? 0 : index_of(next_++);
    if (next_ - oldest_ == words) ++oldest_;
    table_->calls[index] = call;
    return &table_->reports[index];
  }

  /// It keeps one report that nobody has seen, for a `pending` that outlives the engine.
  void stop_watching() noexcept {
    const std::lock_guard lock{lock_};
    last_ = take(UINT64_MAX);
    table_ = nullptr;
  }

  /// Call it after a wait for the work of that call and of all earlier ones.
  void throw_once(std::uint64_t call = UINT64_MAX) {
    if (throws_.load(std::memory_order_relaxed) != nullptr) throw_report(call);
  }

 private:
  static constexpr std::size_t index_of(std::size_t use) noexcept { return 1 + use % (words - 1); }

  [[gnu::noinline]] void throw_report(std::uint64_t call) {
    const std::lock_guard lock{lock_};
    if (const std::uint64_t report = take(call); report != 0) throws_.load()(report);
  }

  /// The report of the latest call, up to that one.
  [[nodiscard, gnu::noinline]] std::uint64_t take(std::uint64_t call) noexcept {
    if (table_ == nullptr) return std::exchange(last_, 0);
    const auto ended = [&, this](std::size_t use) {
      return use != next_ && table_->calls[index_of(use)] <= call;
    };
    const auto report = [this](std::size_t index) {
      return std::atomic_ref{table_->reports[index]};
    };
    while (ended(oldest_) && report(index_of(oldest_)) == 0) ++oldest_;
    std::size_t found = 0;
    for (std::size_t use = oldest_; ended(use); ++use) {
      if (report(index_of(use)) != 0) found = index_of(use);
    }
    return report(found) != 0 ? report(found).exchange(0) : 0;
  }

  spin_lock lock_;
  table* table_ = nullptr;
  // Each `word_for` but a graph's is one use. Uses in `[oldest_, next_)` may still hold a report.
  std::size_t oldest_ = 0;
  std::size_t next_ = 0;
  std::uint64_t last_ = 0;
  std::atomic<thrower> throws_{nullptr};
};

}  // namespace ferry::detail
