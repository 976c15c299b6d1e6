#pragma once

#include <ferry/batch/read_batch.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/batch/write_batch.hpp>
#include <ferry/engine/basic_engine.hpp>
#include <ferry/engine/detail/batch_transfer.hpp>
#include <ferry/prepared/detail/prepared_state.hpp>
#include <ferry/prepared/detail/prepared_transfer.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace ferry {

/// A batch that `prepare` has checked and planned. Submit it to that engine, or to one of its
/// forks.
///
/// It borrows what the batch borrowed, and owns the rest. It must outlive a graph that it was
/// captured in. Copies share one plan. The default one is empty.
class prepared_batch {
 public:
  prepared_batch() = default;
  prepared_batch(detail::trusted_t, std::shared_ptr<const detail::prepared_state> state) noexcept
      : state_{std::move(state)} {}

  /// These three give the batch's own values at the time that it was prepared.
  [[nodiscard]] std::size_t size() const noexcept { return state_ ? state_->entries : 0; }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] std::size_t requested_bytes() const noexcept { return state_ ? state_->bytes : 0; }

 private:
  template <class>
  friend struct detail::prepared_support;

  std::shared_ptr<const detail::prepared_state> state_;
};

namespace detail {

template <class Lazy>
struct prepared_support {
  static prepared_operands operands(const prepared_batch& batch) noexcept { return {batch.state_}; }
};

/// Deletes the state, except in a forked child, which could wait for the parent's threads, and
/// after a device fault, when waits return early and a host function may be about to run.
inline void destroy_prepared(const prepared_state* unused) noexcept {
  driver& device = *unused->shared->device;
  if (device.in_forked_child()) return;
  bool faulted = false;
  if (unused->staging->has_host_functions()) {
    attempt([&] {
      const driver_scope scope{device};
      try {
        device.free_bytes();  // only to learn whether the device has faulted
      } catch (const error& failure) {
        faulted = !failure.recoverable();
      }
    });
  }
  if (!faulted) delete unused;
}

inline prepared_batch prepare(engine_state& engine, direction way, const entry_list& batch,
                              const submit_options& how) {
  if (batch.bytes() == 0) return {};
  return engine.perform("prepare", batch.bytes(), under_capture::works, [&] {
    std::size_t index = 0;
    for (const entry_group& group : batch.groups()) {
      if (group.kind == entry_kind::deferred) {
        naming_entry(index, [] {
          fail(errc::invalid_argument,
               "an entry that reorders, converts or has a file cannot be prepared; "
               "give it an async call of its own");
        });
      }
      index = group.end;
    }
    return prepared_batch{trusted_t{},
                          {new prepared_state{engine, way, batch, how}, destroy_prepared}};
  });
}

}  // namespace detail

/// Checks and plans a batch as `submit` would, and moves nothing. The batch may be cleared at once.
/// Throws `ferry::error`.
template <transfer_engine Engine>
[[nodiscard]] prepared_batch prepare(Engine& gpu, const write_batch& writes,
                                     const submit_options& how = {}) {
  return detail::prepare(state_of(gpu), detail::direction::up, entries_of(writes), how);
}

/// The same for a batch of reads.
template <transfer_engine Engine>
[[nodiscard]] prepared_batch prepare(Engine& gpu, const read_batch& reads,
                                     const submit_options& how = {}) {
  return detail::prepare(state_of(gpu), detail::direction::down, entries_of(reads), how);
}

}  // namespace ferry
