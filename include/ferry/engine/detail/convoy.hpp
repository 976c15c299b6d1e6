#pragma once

#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/copy_cargo.hpp>
#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/detail/kernel_cargo.hpp>
#include <ferry/batch/detail/submission.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/transfer.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace ferry::detail {

/// The cargos of one batch_plan, which must outlive it.
class convoy {
 public:
  /// `in_place` stands for the batch_plan's own list, and has no entry over `largest` bytes.
  convoy(engine_state& engine, const submission& what, const batch_plan& plan,
         std::span<const entry> in_place, std::size_t largest)
      : plan_{plan},
        in_place_{engine.device,       what.way, what.how.max_blocks, in_place,
                  plan.in_place_bytes, largest},
        copies_{engine.device, what.way, plan},
        segments_{engine.device, what.way, what.how.max_blocks, plan} {}

  convoy(engine_state& engine, const submission& what, const batch_plan& plan)
      : convoy{engine, what, plan, plan.in_place, max_move_bytes} {}

  /// False if it needs staging and can have none.
  bool book(engine_state& engine, bool async) {
    const auto book_one = [&, this](auto& load) {
      if (load.units == 0) return true;
      const booking& booked = bookings_[count_++] = async
                                                        ? book_async(engine, load, load.request())
                                                        : engine.staging.book(load, load.request());
      return booked.via != staging::method::driver;
    };
    // Those that only queue come first, so that the device works while the host packs.
    return book_one(in_place_) && book_one(copies_) && book_one(segments_);
  }

  /// Returns when the host's part is done. True if it waited for the device.
  bool ship(engine_state& engine) {
    queue_unstaged(engine);
    bool waited = false;
    for (std::size_t i = 0; i < count_; ++i) waited = engine.staging.ship(bookings_[i]) || waited;
    return waited;
  }

  void queue(engine_state& engine) {
    queue_unstaged(engine);
    for (std::size_t i = 0; i < count_; ++i) engine.staging.queue(bookings_[i], relays_[i]);
  }

  /// Whether shipping waits for all of it: the last cargo follows the rest, and is unpacked.
  [[nodiscard]] bool ends_with_a_wait() const noexcept {
    return count_ != 0 && bookings_[count_ - 1].order.load->unpacks;
  }

  /// Counts the batch_plan's operations, by the way they went.
  void count(stats& counts, direction way) const noexcept {
    transfer_stats moved = plan_.moved;
    for (std::size_t i = 0; i < count_; ++i) {
      if (bookings_[i].order.load == &copies_)
        moved.routes.*bookings_[i].route() += std::exchange(moved.routes.ring, 0);
    }
    add(side_of(counts, way), moved);
    add(counts.device, plan_.filled);
  }

 private:
  /// Without staging it books the driver, as a blocking call does.
  static booking book_async(engine_state& engine, cargo& load, const staging::request& transfer) {
    try {
      return engine.staging.book_async(load, transfer);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory) throw;
      return {};
    }
  }

  void queue_unstaged(engine_state& engine) {
    engine.staging.drain_on_failure([&, this] {
      if (!plan_.bulk_sizes.empty())
        engine.device.copy_all(engine.stream, plan_.bulk_from, plan_.bulk_to, plan_.bulk_sizes);
      if (copies_.units == 0) copies_.send({}, engine.streams.own());
    });
  }

  const batch_plan& plan_;
  in_place_cargo in_place_;
  copy_cargo copies_;
  parcel_cargo segments_;
  std::array<booking, 3> bookings_;
  std::array<relay, 3> relays_;
  std::size_t count_ = 0;
};

}  // namespace ferry::detail
