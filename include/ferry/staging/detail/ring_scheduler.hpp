#pragma once

#include <ferry/core/detail/spin.hpp>
#include <ferry/staging/copy_task.hpp>
#include <ferry/staging/resources.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <new>

namespace ferry::detail {

/// Moves a transfer through a ring of slots, on the calling thread with the executor's help.
///
/// Five counters follow the chunks. A chunk is *started* when it has its slot and is being packed,
/// *queued* when its device work is, *followed* when its follow-up is queued too, *arrived* when
/// all that work is done and it is being unpacked, and then *completed*. The invariant is completed
/// <= arrived <= followed <= queued <= started <= completed + depth. If nothing needs the end of a
/// chunk's device work, the chunk is completed as soon as it is queued.
///
/// Only the calling thread talks to the device. It copies too, whenever no counter can advance.
class ring_scheduler {
 public:
  /// Returns when the host's part is done. If it throws, no helper touches the transfer any more.
  static staging::method run(staging::transfer& work, staging::resources& with,
                             const staging::plan& plan) {
    const staging::reservation slots = with.reserve(work, plan);
    if (!slots) return staging::method::driver;
    ring_scheduler{work, slots}.run();
    return staging::method::ring;
  }

 private:
  /// A chunk that is started and not yet completed.
  struct in_flight {
    staging::copy_task copy;
    staging::chunk part;
    streams::chunk_streams on;
  };

  /// Uninitialised room for an `in_flight`. g++ would zero every byte of an array of
  /// `std::optional`, 14 KiB for each call.
  union chunk_storage {
    chunk_storage() noexcept {}  // NOLINT(modernize-use-equals-default): that would be deleted
    ~chunk_storage() {}          // NOLINT(modernize-use-equals-default)

    in_flight value;
  };

  ring_scheduler(staging::transfer& work, const staging::reservation& slots) noexcept
      : work_{work}, traits_{work.traits()}, slots_{slots} {}

  ~ring_scheduler() {
    for (std::size_t index = 0; index < std::min(started_, max_ring_depth); ++index)
      std::destroy_at(&at(index));
  }

  void run() {
    for (spinner spin; completed_ < slots_.chunks();) {
      if (queue() || follow_up() || arrive() || complete() || start() || help()) {
        spin = {};
      } else if (arrived_ != completed_ || may_queue()) {
        spin();  // a counter will advance when a helper finishes
      } else {
        slots_.wait(awaited_chunk());
      }
    }
  }

  in_flight& at(std::size_t index) noexcept { return chunks_[index % max_ring_depth].value; }

  bool start() {
    if (started_ == slots_.chunks() || started_ - completed_ == depth_) return false;
    if (traits_.pack_order == staging::host_order::in_order && started_ != queued_ &&
        !at(started_ - 1).copy.done())
      return false;
    if (!slots_.is_free(started_)) return false;
    const staging::chunk part = slots_.at(started_);
    if (started_ < max_ring_depth) ::new (&chunks_[started_].value) in_flight;
    in_flight& next = at(started_);
    next.part = part;
    if (traits_.packs) next.copy.pack(slots_, work_, next.part);
    ++started_;
    return true;
  }

  [[nodiscard]] bool may_queue() const noexcept {
    return queued_ != started_ &&
           (traits_.follow_ups == 0 || queued_ - followed_ < traits_.follow_ups);
  }

  /// Whether the chunk before this one of an upload is on the device already. Asking costs too much
  /// for small chunks.
  [[nodiscard]] bool link_has_waited_for(const staging::chunk& part) const {
    return part.packed_bytes >= 8 * mib && part.index != 0 && !traits_.unpacks &&
           slots_.is_free(part.index - 1);
  }

  bool queue() {
    if (!may_queue() || !at(queued_).copy.done()) return false;
    in_flight& next = at(queued_);
    next.part.packed_bytes = next.copy.finish();
    // One late chunk is usually a thread that lost its core, and another helper would not help.
    late_chunks_ = link_has_waited_for(next.part) ? late_chunks_ + 1 : 0;
    if (late_chunks_ != 0 && late_chunks_ % 3 == 0) slots_.add_helper();
    next.on = slots_.streams_for(queued_);
    work_.queue(next.part, next.on);
    if (slots_.chunks() == 1 && traits_.unpacks && !traits_.needs_caller) {
      slots_.release_and_wait(queued_, next.on.download);
    } else {
      slots_.release(queued_, traits_.follow_ups != 0 ? next.on.stream : next.on.download);
    }
    ++queued_;
    if (traits_.follow_ups != 0) return true;
    followed_ = queued_;
    if (!traits_.unpacks && !traits_.completes) arrived_ = completed_ = followed_;
    return true;
  }

  /// The last chunk whose device work the next follow-up needs.
  [[nodiscard]] std::size_t last_needed() const noexcept {
    return std::min(followed_ + (traits_.looks_ahead ? 1 : 0), slots_.chunks() - 1);
  }

  bool follow_up() {
    if (followed_ == queued_ || last_needed() >= queued_ || !slots_.is_free(followed_) ||
        !slots_.is_free(last_needed()))
      return false;
    const in_flight& next = at(followed_);
    work_.follow_up(next.part, next.on);
    slots_.release(followed_++, next.on.download);
    return true;
  }

  bool arrive() {
    const bool in_order = traits_.unpack_order == staging::host_order::in_order;
    if (arrived_ == followed_ || (in_order && arrived_ != completed_) || !slots_.is_free(arrived_))
      return false;
    in_flight& next = at(arrived_++);
    if (traits_.unpacks) next.copy.unpack(slots_, work_, next.part);
    // If most slots wait for the host, the link is about to be idle.
    if (4 * (arrived_ - completed_) >= 3 * depth_) slots_.add_helper();
    return true;
  }

  bool complete() {
    if (completed_ == arrived_ || !at(completed_).copy.done()) return false;
    if (traits_.completes) work_.complete(at(completed_).part);
    ++completed_;
    return true;
  }

  bool help() noexcept {
    for (std::size_t index = completed_; index < started_; ++index) {
      if (at(index).copy.help()) return true;
    }
    return false;
  }

  /// The chunk whose slot the caller must wait for, when only the device can advance a counter.
  [[nodiscard]] std::size_t awaited_chunk() const {
    if (arrived_ != followed_) return arrived_;
    if (followed_ == queued_ || last_needed() >= queued_) return started_;
    return slots_.is_free(followed_) ? last_needed() : followed_;
  }

  staging::transfer& work_;
  const staging::transfer_traits& traits_;
  const staging::reservation& slots_;
  const std::size_t depth_ = std::min(slots_.slots(), max_ring_depth);
  std::size_t started_ = 0;
  std::size_t queued_ = 0;
  std::size_t followed_ = 0;
  std::size_t arrived_ = 0;
  std::size_t completed_ = 0;
  std::size_t late_chunks_ = 0;  ///< The consecutive chunks that the link has waited for.
  std::array<chunk_storage, max_ring_depth> chunks_;
};

}  // namespace ferry::detail
