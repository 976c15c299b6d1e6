#pragma once

#include <ferry/fusion/detail/overlap_screen.hpp>
#include <ferry/fusion/detail/sorter.hpp>
#include <ferry/fusion/extent.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <concepts>
#include <cstddef>
#include <span>

namespace ferry {
namespace detail {

/// Working memory for ferry's own policies, so that planning allocates nothing once it is warm.
struct fusion_tools {
  struct open_run {
    fusion::extent bounds;
    std::size_t first;
  };

  sorter order;
  overlap_screen screen;
  scratch_vector<open_run> stack;
};

/// Whether a policy's answers go unchecked. ferry's own policies opt in, and a class that derives
/// from one does not inherit that.
template <class Policy>
inline constexpr bool keeps_fusion_laws = false;

}  // namespace detail

namespace fusion {

/// The axis of the policies that decide how a batch becomes operations.
struct axis {};

/// The device side of a batch's entries, in the order they were recorded.
struct request {
  std::span<const extent> extents;
  bool disjoint = false;  ///< Overlap can be ignored: the caller promised none, or these are reads.
};

/// A policy's answer: which entries go together, and in what order.
class runs {
 public:
  /// Adds an entry to the run that is being built.
  void add(index entry) { members_.push_back(entry); }

  /// Ends that run, if it has an entry.
  void end_run() {
    if (members_.size() != (ends_.empty() ? 0 : ends_.back()))
      ends_.push_back(static_cast<index>(members_.size()));
  }

  /// Declares that no two runs overlap, so that they may go at the same time.
  void mark_disjoint() noexcept { disjoint_ = true; }

  /// The same, and lets a kernel move the small ones.
  void mark_packable() noexcept { disjoint_ = packable_ = true; }

  void clear() noexcept {
    members_.clear();
    ends_.clear();
    disjoint_ = packable_ = false;
  }

  [[nodiscard]] std::size_t size() const noexcept { return ends_.size(); }
  [[nodiscard]] bool disjoint() const noexcept { return disjoint_; }
  [[nodiscard]] bool packable() const noexcept { return packable_; }

  /// The entries of one run.
  std::span<const index> operator[](std::size_t run) const noexcept {
    return {members_.data() + (run == 0 ? 0 : ends_[run - 1]), members_.data() + ends_[run]};
  }

  friend detail::fusion_tools& tools_of(runs& answer) noexcept { return answer.tools_; }

 private:
  detail::scratch_vector<index> members_;
  detail::scratch_vector<index> ends_;
  bool disjoint_ = false;
  bool packable_ = false;
  detail::fusion_tools tools_;
};

}  // namespace fusion

/// Puts each entry of a request into exactly one run, and ends every run. A run's extents lie in
/// one allocation and leave no gap. Of two that overlap in different runs, the later entry is in
/// the later run. Within a run, ferry resolves overlaps itself. It may be called from several
/// threads. A submit refuses an answer that breaks these laws, with `errc::invalid_argument`.
template <class Policy>
concept fusion_policy = std::same_as<typename Policy::axis, fusion::axis> &&
                        requires(const Policy& policy, fusion::request batch, fusion::runs& out) {
                          policy.fuse(batch, out);
                        };

}  // namespace ferry
