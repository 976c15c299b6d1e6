#pragma once

// Submits a batch that has deferred entries.
//
// It goes in steps. A step is some ordinary entries, and then deferred ones that do not write over
// each other. The deferred ones make one `tensor_transfer` for each file or kind of memory.

#include <ferry/core/detail/finally.hpp>
#include <ferry/engine/detail/batch_transfer.hpp>
#include <ferry/strided/detail/tensor_transfer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace ferry::detail {

class batch_step {
 public:
  explicit batch_step(const entry_list& batch) noexcept : entries{batch.with_no_entries()} {}

  /// Takes the part, unless it may write over one of the others.
  bool try_add(tensor_part& part) {
    if (!entries.disjoint() && !claim(part.what)) return false;
    const auto [place, added] =
        places_.try_emplace({address_of(part.what.host().file), part.in_place()}, transfers.size());
    if (added) transfers.emplace_back();
    transfers[place->second].push_back(std::move(part));
    return true;
  }

  entry_list entries;
  std::vector<std::vector<tensor_part>> transfers;

 private:
  /// A device and an inode, which are 0 for memory, and an offset or an address there.
  using position = std::tuple<std::uint64_t, std::uint64_t, std::uintptr_t>;

  bool claim(const tensor_operands& what) {
    const std::span<const std::byte> reach =
        from_reach(what.up() ? reversed(what.pairs) : what.pairs, what.to.element_bytes);
    const storage_id id =
        what.to.file != nullptr ? what.to.file->id().value_or(storage_id{}) : storage_id{};
    const position begin{id.device, id.inode, address_of(reach.data())};
    const position end{id.device, id.inode, address_of(reach.data()) + reach.size()};
    const auto next = begins_by_end_.upper_bound(begin);
    if (next != begins_by_end_.end() && next->second < end) return false;
    begins_by_end_.emplace(end, begin);
    return true;
  }

  std::map<position, position> begins_by_end_;
  std::map<std::pair<std::uintptr_t, bool>, std::size_t> places_;  ///< In `transfers`.
};

class stepwise_submit {
 public:
  /// It checks all entries, and queues nothing. Use it within `perform`.
  stepwise_submit(engine_state& engine, const batch_operands& what, bool async)
      : engine_{engine}, what_{what}, async_{async} {
    const entry_list& batch = what.batch;
    batch_check{engine, workspace_of(engine), batch, what.way,
                lacks_staging() ? pageable_memory::refused : pageable_memory::allowed}
        .describe();
    steps_.emplace_back(batch);
    auto deferred = batch.deferred().operands.begin();
    std::size_t index = 0;
    for (const entry_group& group : batch.groups()) {
      if (group.kind != entry_kind::deferred) {
        if (!batch.disjoint() && !steps_.back().transfers.empty()) steps_.emplace_back(batch);
        steps_.back().entries.append(group, batch.entries().subspan(index, group.end - index));
        index = group.end;
      }
      naming_entry(index, [&, this] {
        for (; index < group.end; ++index)
          add(*static_cast<const tensor_operands*>(deferred++->get()));
      });
    }
  }

  void run() {
    call_monitor* const monitor = engine_.staging.monitor.get();
    if (monitor != nullptr) monitor->begin_steps(what_.batch.bytes());
    const finally end{[monitor] {
      if (monitor != nullptr) monitor->end_steps();
    }};
    call_number waited_for = 0;
    for_each_transfer([&, this](engine_transfer&& work) {
      if (execute_step(work)) waited_for = engine_.stream_info->call();
    });
    if (misfits_.own != 0) throw_report(misfits_.own);
    if (waited_for != 0) engine_.stream_info->late_errors.throw_once(waited_for);
  }

  pending run_async() {
    const auto kept = std::make_shared<std::vector<std::shared_ptr<const void>>>();
    recorded_event end;
    observe(host_use::now);
    engine_.streams.drain_on_failure([&, this] {
      for_each_transfer([&]<class Work>(Work&& work) {
        std::shared_ptr<const void>& own = kept->emplace_back();
        own = end_unwaited(trusted_t{}, execute_async(std::forward<Work>(work)));
      });
      observe(host_use::borrowed);
      if (!engine_.capturing()) end = recorded_event{engine_.shared->device, engine_.stream};
    });
    if (!end) return {};
    return {std::move(end), engine_.stream_info, kept};
  }

 private:
  [[nodiscard]] bool lacks_staging() const noexcept {
    return async_ && (engine_.capturing() || engine_.shared->sizes.pinned_budget == 0);
  }

  void add(const tensor_operands& operands) {
    if (async_ && operands.host().file != nullptr) {
      fail(errc::invalid_argument,
           "an async call takes only memory; submit a batch that has files in a task of spawn");
    }
    tensor_part part{engine_, operands};
    part.track(engine_);
    if (lacks_staging() && !engine_.capturing() && !part.in_place())
      engine_.refuse_unstaged("strided or converted memory");
    while (!steps_.back().try_add(part)) steps_.emplace_back(what_.batch);
  }

  template <class Execute>
  void for_each_transfer(Execute execute) {
    for (batch_step& step : steps_) {
      if (step.entries.bytes() != 0) {
        engine_.begin_step(step.entries.bytes());
        const batch_operands own{what_.way, step.entries, what_.how, what_.fusion, !async_};
        execute(batch_transfer{engine_, own});
      }
      for (std::vector<tensor_part>& parts : step.transfers) {
        if (parts.front().what.host().file != nullptr)
          std::ranges::sort(parts, {},
                            [](const tensor_part& part) { return part.what.pairs.from; });
        std::size_t bytes = 0;
        for (const tensor_part& part : parts) bytes += bytes_in(part.what);
        engine_.begin_step(bytes);
        execute(tensor_transfer{engine_, std::move(parts), &misfits_});
      }
    }
  }

  /// The steps of an async submit may borrow the same memory, which separate calls may not. So the
  /// race checker is told of the batch as a whole.
  void observe(host_use use) const {
    if (engine_.device.checker() == nullptr || engine_.capturing()) return;
    observe_entries(engine_, use, what_.way, what_.batch);
    for (const std::shared_ptr<const void>& each : what_.batch.deferred().operands)
      observe_tensor(engine_, use, *static_cast<const tensor_operands*>(each.get()));
  }

  engine_state& engine_;
  const batch_operands& what_;
  bool async_;
  std::vector<batch_step> steps_;
  misfit_reports misfits_;
};

inline pending submit_in_steps(engine_state& engine, const batch_operands& what, bool async) {
  return engine.perform(async ? "submit_async" : "submit", what.batch.bytes(),
                        async ? under_capture::works : under_capture::refused, [&] {
                          stepwise_submit submit{engine, what, async};
                          if (async) return submit.run_async();
                          submit.run();
                          return pending{};
                        });
}

}  // namespace ferry::detail
