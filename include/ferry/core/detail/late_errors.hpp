#pragma once

#include <ferry/core/detail/spin.hpp>

#include <atomic>
#include <cstdint>
#include <mutex>

namespace ferry::detail {

/// An error that a kernel finds in its data. The kernel writes a report that is not 0 to a word of
/// pinned memory, and the next wait for its engine throws it. Any thread may use this class.
class late_errors {
 public:
  using thrower = void (*)(std::uint64_t report);

  /// The word must live until `stop_watching`.
  void watch(std::uint64_t* word, thrower throws) noexcept {
    const std::lock_guard lock{lock_};
    word_ = word;
    throws_ = throws;
  }

  /// It keeps a report that nobody has seen, for a `pending` that outlives the engine.
  void stop_watching() noexcept {
    const std::lock_guard lock{lock_};
    last_ = take();
    word_ = &last_;
  }

  /// Call it after a wait.
  void throw_once() {
    if (throws_.load(std::memory_order_relaxed) != nullptr) throw_report();
  }

 private:
  [[gnu::noinline]] void throw_report() {
    const std::lock_guard lock{lock_};
    if (const std::uint64_t report = take(); report != 0) throws_.load()(report);
  }

  /// A locked exchange is not atomic against a device's write, so it is made only for a report.
  [[nodiscard]] std::uint64_t take() const noexcept {
    const std::atomic_ref word{*word_};
    return word.load() != 0 ? word.exchange(0) : 0;
  }

  spin_lock lock_;
  std::uint64_t last_ = 0;
  std::uint64_t* word_ = &last_;
  std::atomic<thrower> throws_{nullptr};
};

}  // namespace ferry::detail
