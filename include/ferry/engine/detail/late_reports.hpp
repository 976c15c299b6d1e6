#pragma once

// What kernels and host functions report when they meet bad data, and the memory for that.

#include <ferry/core/detail/late_errors.hpp>
#include <ferry/core/error.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/engine_state.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace ferry::detail {

/// A report with this bit is of a conversion. Any other is a `bad_id_report`.
inline constexpr std::uint64_t misfit_bit = std::uint64_t{1} << 63;

/// The report of an integer that does not fit a type.
constexpr std::uint64_t misfit_report(std::size_t bytes, bool is_signed) noexcept {
  return misfit_bit | bytes << 1 | (is_signed ? 1U : 0U);
}

[[noreturn]] inline void throw_report(std::uint64_t report) {
  const std::uint64_t number = (report & ~misfit_bit) >> 1;
  const bool flag = (report & 1U) != 0;
  if ((report & misfit_bit) != 0) {
    fail(errc::out_of_range, "an integer did not fit a conversion to ", flag ? "int" : "uint",
         8 * number, "_t, in this call or an earlier one, so it was clamped");
  }
  fail(errc::out_of_range, "the id at index ", number - 1, " of a block transfer's ",
       flag ? "destination" : "source",
       " was not among the pool's blocks, so its pair was skipped");
}

/// The pinned table of an engine's `late_errors`.
class late_reports {
 public:
  explicit late_reports(engine_state& engine)
      : engine_{engine},
        table_{std::make_shared<table>(new_pinned_buffer<late_errors::table>(engine, 1))},
        reached_{engine.device.locate(table_->data()).same_address} {
    engine.stream_info->late_errors.watch(*std::construct_at(table_->data()), throw_report);
  }

  [[nodiscard]] bool reached_by_kernels() const noexcept { return reached_; }

  /// Where the work of the current call reports. A graph needs `memory()` for as long as it lives.
  [[nodiscard]] std::uint64_t* word() const noexcept {
    stream_state& stream = *engine_.stream_info;
    return stream.late_errors.word_for(engine_.capturing() ? 0 : stream.call());
  }

  [[nodiscard]] std::shared_ptr<void> memory() const noexcept { return table_; }

  /// The same word, for a call that has no object to own that memory. Under capture it keeps the
  /// table for good, since the graph may outlive the engine.
  [[nodiscard]] std::uint64_t* lasting_word() {
    if (engine_.capturing() && !kept_for_good_) {
      static std::mutex mutex;
      static auto& kept = *new std::vector<std::shared_ptr<void>>;
      const std::lock_guard lock{mutex};
      kept.push_back(table_);
      kept_for_good_ = true;
    }
    return word();
  }

 private:
  using table = pinned_buffer<late_errors::table>;

  engine_state& engine_;
  std::shared_ptr<table> table_;
  bool reached_;
  bool kept_for_good_ = false;
};

/// The first call pins the table.
inline late_reports& late_reports_of(engine_state& engine) {
  if (!engine.reports) engine.reports = make_erased<late_reports>(engine);
  return *static_cast<late_reports*>(engine.reports.get());
}

}  // namespace ferry::detail
