#pragma once

#include <ferry/executor/detail/task_queue.hpp>
#include <ferry/staging/resources.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>

namespace ferry::staging {

/// The packing or the unpacking of one chunk, which the executor's threads share with its owner.
/// It can be started again once it is done. Destruction finishes it.
class copy_task final : detail::task {
 public:
  copy_task() = default;
  copy_task(const copy_task&) = delete;
  copy_task& operator=(const copy_task&) = delete;
  ~copy_task() { finish(); }

  /// These start the work, and do all of it if the transfer is too small for helpers. The chunk's
  /// slot must be free. The order of the chunks is left to the strategy.
  void pack(const reservation& slots, transfer& work, const chunk& part) noexcept {
    start(slots, work, part, true);
  }
  void unpack(const reservation& slots, transfer& work, const chunk& part) noexcept {
    start(slots, work, part, false);
  }

  /// Whether every piece has run. It is true before the first start too.
  [[nodiscard]] bool done() const noexcept { return task::done(); }

  /// Does one piece on this thread. False if other threads have all the pieces that are left.
  bool help() noexcept { return tasks_ != nullptr && tasks_->help(*this); }

  /// Helps until it is done. After `pack` it returns the chunk's `packed_bytes`.
  std::size_t finish() noexcept {
    if (!done()) tasks_->finish(*this);
    return chunk_.count * unit_bytes_ - saved_bytes_.load(std::memory_order_relaxed);
  }

 private:
  void start(const reservation& slots, transfer& work, const chunk& part, bool packs) noexcept {
    finish();
    const detail::chunk_layout& layout = slots.slots_.layout;
    const transfer_traits& traits = work.traits();
    driver_of(slots.state_->device)
        ->notify({detail::observation::kind::touch,
                  {},
                  part.slot,
                  layout.slot_bytes,
                  packs ? detail::access::write : detail::access::read});
    work_ = &work;
    chunk_ = part;
    packs_ = packs;
    unit_bytes_ = traits.unit_bytes;
    saved_bytes_.store(0, std::memory_order_relaxed);
    const bool whole = (packs ? traits.pack_order : traits.unpack_order) != host_order::any_pieces;
    piece_units_ = whole || layout.helpers == 0 ? part.count : layout.piece_units;
    if (layout.helpers == 0) {
      run(0);
      return;
    }
    user_threads = traits.needs_caller ? &slots.state_->user_threads : nullptr;
    tasks_ = &slots.executor_->tasks();
    tasks_->post(*this, detail::divide_up(part.count, piece_units_));
    slots.executor_->wake(layout.helpers);
  }

  void run(std::size_t piece) noexcept override {
    const std::size_t offset = piece * piece_units_;
    const std::size_t count = std::min(piece_units_, chunk_.count - offset);
    if (!packs_) {
      work_->unpack(chunk_, chunk_.first + offset, count);
      return;
    }
    // Most transfers pack every byte, and so their threads share no counter.
    const std::size_t packed = work_->pack(chunk_, chunk_.first + offset, count);
    if (packed != count * unit_bytes_)
      saved_bytes_.fetch_add(count * unit_bytes_ - packed, std::memory_order_relaxed);
  }

  detail::task_queue* tasks_ = nullptr;
  transfer* work_ = nullptr;
  chunk chunk_;
  bool packs_ = false;
  std::size_t unit_bytes_ = 0;
  std::size_t piece_units_ = 1;
  std::atomic<std::size_t> saved_bytes_{0};
};

}  // namespace ferry::staging
