#pragma once

#include <ferry/fusion/detail/joining.hpp>
#include <ferry/fusion/detail/overlap_resolver.hpp>
#include <ferry/fusion/extent.hpp>
#include <ferry/fusion/policy.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <cstddef>
#include <span>

namespace ferry::detail {

/// Checks the answer of a user's fusion policy, in O(n log n). It keeps its memory between batches.
class run_checker {
 public:
  /// The law of `fusion_policy` that `answer` breaks, or null. Runs in the wrong order pass if
  /// later entries overwrite all the bytes that they get wrong.
  const char* broken_law(fusion::request batch, fusion::runs& answer) {
    if (const char* law = assign_runs(batch.extents.size(), answer)) return law;
    ascending_entries_.assign(answer.sorted(batch.extents, &fusion::extent::address));
    if (const char* law = find_bounds(batch.extents, answer.size())) return law;
    if (batch.disjoint) return nullptr;
    ascending_runs_.assign(answer.sorted(bounds_, &fusion::extent::address));
    if (!runs_overlap()) return nullptr;
    if (answer.disjoint()) return "runs marked disjoint overlap";
    return latest_entries_win(batch.extents) ? nullptr : "an earlier entry overwrites a later one";
  }

 private:
  static constexpr fusion::index no_run = UINT32_MAX;

  const char* assign_runs(std::size_t entries, const fusion::runs& answer) {
    run_of_.assign(entries, no_run);
    std::size_t assigned = 0;
    for (fusion::index run = 0; run < answer.size(); ++run) {
      for (const fusion::index entry : answer[run]) {
        if (entry >= entries) return "a run holds an entry that does not exist";
        if (run_of_[entry] != no_run) return "an entry is in two places";
        run_of_[entry] = run;
        ++assigned;
      }
    }
    return assigned == entries ? nullptr : "an entry is in no ended run";
  }

  const char* find_bounds(std::span<const fusion::extent> extents, std::size_t runs) {
    bounds_.assign(runs, {});
    for (const fusion::index entry : ascending_entries_) {
      fusion::extent& run = bounds_[run_of_[entry]];
      const fusion::extent& next = extents[entry];
      if (run.size == 0) {
        run = next;
      } else if (!absorb(run, next)) {
        return run.allocation == next.allocation ? "a run has a gap"
                                                 : "a run spans two allocations";
      }
    }
    return nullptr;
  }

  [[nodiscard]] bool runs_overlap() const noexcept {
    for (std::size_t i = 1; i < ascending_runs_.size(); ++i) {
      if (bounds_[ascending_runs_[i]].address < bounds_[ascending_runs_[i - 1]].end()) return true;
    }
    return false;
  }

  /// Whether the latest entry that covers each byte is in the last run that covers it.
  bool latest_entries_win(std::span<const fusion::extent> extents) {
    // Both lists ascend and cover the same bytes. If the runs are in order, each surviving part of
    // a run consists of whole surviving parts of its own entries.
    const std::size_t run_parts = resolve_after(0, bounds_, ascending_runs_);
    resolve_after(run_parts, extents, ascending_entries_);
    std::size_t next = run_parts;
    for (std::size_t i = 0; i < run_parts; ++i) {
      for (std::size_t covered = 0; covered < survivors_[i].size; ++next) {
        if (run_of_[survivors_[next].index] != survivors_[i].index) return false;
        covered += survivors_[next].size;
        if (covered > survivors_[i].size) return false;
      }
    }
    return true;
  }

  /// Puts the survivors of `extents` after the first `kept`, and returns the new count.
  std::size_t resolve_after(std::size_t kept, std::span<const fusion::extent> extents,
                            std::span<const fusion::index> ascending) {
    survivors_.resize(kept);
    resolver_.resolve(extents, ascending,
                      [this](const survivor& part) { survivors_.push_back(part); });
    return survivors_.size();
  }

  scratch_vector<fusion::index> run_of_;
  scratch_vector<fusion::extent> bounds_;  ///< Of each run.
  scratch_vector<fusion::index> ascending_entries_;
  scratch_vector<fusion::index> ascending_runs_;
  overlap_resolver resolver_;
  scratch_vector<survivor> survivors_;
};

}  // namespace ferry::detail
