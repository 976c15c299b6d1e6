#pragma once

#include <ferry/fusion/detail/overlap_resolver.hpp>
#include <ferry/fusion/extent.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace ferry {
namespace detail {

template <class T>
concept scratch_element =
    std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t);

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

  /// Declares that no two runs overlap, and lets a kernel move the small runs.
  void mark_packable() noexcept { disjoint_ = packable_ = true; }

  /// Forgets the runs and their marks. It keeps its capacity.
  void clear() noexcept {
    members_.clear();
    ends_.clear();
    disjoint_ = packable_ = false;
  }

  /// The number of runs that have been ended.
  [[nodiscard]] std::size_t size() const noexcept { return ends_.size(); }
  /// Whether `mark_disjoint` or `mark_packable` was called.
  [[nodiscard]] bool disjoint() const noexcept { return disjoint_; }
  /// Whether `mark_packable` was called.
  [[nodiscard]] bool packable() const noexcept { return packable_; }

  /// The entries of one run.
  std::span<const index> operator[](std::size_t run) const noexcept {
    return {members_.data() + (run == 0 ? 0 : ends_[run - 1]), members_.data() + ends_[run]};
  }

  // Tools for a policy. Their memory is kept between batches, so that a warm submit allocates none.

  /// The indices of `extents`, stably sorted by `key` in linear time. Valid until the next call.
  std::span<const index> sorted(std::span<const extent> extents, std::uintptr_t extent::* key) {
    return resolver_.order.sort(extents, key);
  }

  /// True only if no two of `extents` overlap. It does not sort, and may be false when none do.
  bool surely_disjoint(std::span<const extent> extents) {
    return resolver_.surely_disjoint(extents);
  }

  /// `count` elements with unspecified values. Valid until the next call.
  template <detail::scratch_element T>
  std::span<T> scratch(std::size_t count) {
    scratch_.resize(detail::checked_bytes("scratch", count, sizeof(T)));
    return {reinterpret_cast<T*>(scratch_.data()), count};
  }

  friend detail::overlap_resolver& resolver_of(runs& answer) noexcept { return answer.resolver_; }

 private:
  detail::scratch_vector<index> members_;
  detail::scratch_vector<index> ends_;
  bool disjoint_ = false;
  bool packable_ = false;
  detail::overlap_resolver resolver_;
  detail::scratch_vector<std::byte> scratch_;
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

namespace fusion {

/// Specialise as `true` for a policy that is known to keep the laws. A submit then skips its check.
template <fusion_policy Policy>
inline constexpr bool enable_unchecked = false;

/// Specialise as `true` to let a submit skip `fuse` where `packed` would leave the entries as they
/// are: for a few pinned entries, for disjoint pinned blocks and for many small pageable entries.
template <fusion_policy Policy>
inline constexpr bool enable_shortcuts = false;

}  // namespace fusion
}  // namespace ferry
