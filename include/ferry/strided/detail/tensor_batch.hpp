#pragma once

// Strided views and conversions as entries of batches.
//
// One that is flat or pitched once it is simplified becomes ordinary entries. Any other is
// deferred. A batch with deferred entries is submitted in steps, each of them a call of its own:
// some ordinary entries, or neighbouring deferred ones as one `tensor_transfer`.

#include <ferry/engine/detail/batch_transfer.hpp>
#include <ferry/memory/host_buffer.hpp>
#include <ferry/strided/detail/on_device.hpp>
#include <ferry/strided/detail/tensor_transfer.hpp>

#include <cstddef>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Deferred entries that can go together.
class tensor_group {
 public:
  tensor_group(bool disjoint, bool async) noexcept : observed{!async}, disjoint_{disjoint} {}

  /// Takes the part, unless it needs another route or may write over one of the others.
  bool try_add(tensor_part& part) {
    if (!parts.empty() && part.in_place() != parts.front().in_place()) return false;
    if (!disjoint_) {
      const std::span<const std::byte> reach = written_by(part.what);
      const std::uintptr_t begin = address_of(reach.data());
      const auto next = begins_by_end_.upper_bound(begin);
      if (next != begins_by_end_.end() && next->second < begin + reach.size()) return false;
      begins_by_end_.emplace(begin + reach.size(), begin);
    }
    bytes += bytes_in(part.what);
    parts.push_back(std::move(part));
    return true;
  }

  mutable std::vector<tensor_part> parts;  ///< The group's transfer takes them.
  std::size_t bytes = 0;
  bool observed;  ///< As for a batch.

 private:
  static std::span<const std::byte> written_by(const tensor_operands& what) {
    return from_reach(what.up() ? reversed(what.pairs) : what.pairs, what.to.element_bytes);
  }

  bool disjoint_;
  std::map<std::uintptr_t, std::uintptr_t> begins_by_end_;
};

inline std::size_t bytes_in(const tensor_group& what) noexcept { return what.bytes; }

template <class Execute>
auto with_transfer(engine_state& engine, const tensor_group& what, Execute execute) {
  return execute(tensor_transfer{engine, std::move(what.parts), what.observed});
}

/// Ordinary entries, and then deferred ones. Either may be empty.
struct batch_step {
  entry_list entries;
  tensor_group tensors;
};

/// Checks all entries of a batch, and divides them. Call it within `perform`.
inline std::vector<batch_step> steps_of(engine_state& engine, const batch_operands& what,
                                        bool async) {
  const entry_list& batch = what.batch;
  batch_check{engine, workspace_of(engine), batch, what.way,
              engine.capturing() ? pageable_memory::refused : pageable_memory::allowed}
      .describe();
  std::vector<batch_step> steps;
  const auto begin_step = [&] {
    steps.push_back({batch.with_no_entries(), tensor_group{batch.disjoint(), async}});
  };
  begin_step();
  auto deferred = batch.deferred().operands.begin();
  std::size_t index = 0;
  for (const entry_group& group : batch.groups()) {
    if (group.kind != entry_kind::deferred) {
      if (!batch.disjoint() && !steps.back().tensors.parts.empty()) begin_step();
      steps.back().entries.append(group, batch.entries().subspan(index, group.end - index));
      index = group.end;
    }
    naming_entry(index, [&] {
      for (; index < group.end; ++index) {
        tensor_part part{engine, *static_cast<const tensor_operands*>(deferred++->get())};
        part.track(engine);
        while (!steps.back().tensors.try_add(part)) begin_step();
      }
    });
  }
  return steps;
}

inline pending submit_in_steps(engine_state& engine, const batch_operands& what, bool async) {
  const char* const call = async ? "submit_async" : "submit";
  const auto perform = [&](auto action) {
    return engine.perform(call, what.batch.bytes(),
                          async ? under_capture::works : under_capture::refused, action);
  };
  // The steps of an async submit may borrow the same memory, which separate calls may not.
  const auto observe = [&](host_use use) {
    if (!async || engine.device.checker() == nullptr || engine.capturing()) return;
    observe_entries(engine, use, what.way, what.batch);
    for (const std::shared_ptr<const void>& each : what.batch.deferred().operands)
      observe_tensor(engine, use, *static_cast<const tensor_operands*>(each.get()));
  };
  std::vector<batch_step> steps;
  std::shared_ptr<std::vector<pending>> borrows;
  perform([&] {
    observe(host_use::now);
    steps = steps_of(engine, what, async);
    borrows = std::make_shared<std::vector<pending>>();
    if (async) borrows->reserve(2 * steps.size());
  });
  std::exception_ptr late;
  const auto submit = [&](const auto& operands) {
    try {
      async ? borrows->push_back(async_call(engine, call, operands))
            : blocking_call(engine, call, operands);
    } catch (const error& failure) {
      // After the checks this is an error in the data, which leaves the other entries to be moved.
      if (failure.code() != errc::out_of_range) throw;
      late = std::current_exception();
    }
  };
  for (const batch_step& step : steps) {
    submit(batch_operands{what.way, step.entries, what.how, what.fusion, !async});
    submit(step.tensors);
  }
  if (late) std::rethrow_exception(late);
  if (!async || engine.capturing()) return {};
  return perform([&] {
    observe(host_use::borrowed);
    return pending{{engine.shared->device, engine.stream}, engine.stream_info, borrows};
  });
}

/// The same operands, on a packed copy of the host's elements.
inline tensor_operands with_source_copied(tensor_operands what) {
  const std::size_t element_bytes = what.from.element_bytes;
  strided_copy distinct = without_repeats(what.pairs);
  const auto kept = std::make_shared<host_buffer<std::byte>>(distinct.size() * element_bytes);
  strided_bytes{pointer_to(distinct.from), element_bytes, distinct.from_axes()}.gather(0, *kept);
  distinct.pack_from(address_of(kept->data()), element_bytes);
  what.pairs.from = distinct.from;
  std::ranges::copy(distinct.axes, what.pairs.axes.begin());
  what.pairs = simplified(std::move(what.pairs));
  what.from.said_pinned = false;
  what.from.owner = kept;
  return what;
}

inline void add_tensor(entry_list& batch, tensor_operands what, entry_kind kind) {
  if (what.size == 0) return;
  if (kind == entry_kind::copied && !as_box(what)) what = with_source_copied(std::move(what));
  const std::optional<box_pair> pair = as_box(what);
  if (!pair) {
    const std::size_t bytes = bytes_in(what);
    batch.add_deferred(std::make_shared<const tensor_operands>(std::move(what)), bytes,
                       submit_in_steps);
    return;
  }
  const host_box host{host_reach(what), pair->shape, pair->first};
  const device_box remote{remote_reach(what), pair->shape, pair->second};
  kind == entry_kind::copied ? batch.add_copied(host, remote) : batch.add_borrowed(host, remote);
}

/// A fill is an entry for each run.
inline void add_tensor_fill(entry_list& batch, const tensor_end& to,
                            std::span<const std::byte> pattern) {
  if (to.size == 0) return;
  strided_copy runs = places_to_fill(to);
  const device_bytes reach = device_reach(runs, to.memory);
  const std::size_t run_bytes = take_run(runs, pattern.size());
  batch.add_fill(pattern, reach, runs.size(), run_bytes,
                 [&](std::size_t run) { return place_of(runs, run).first - runs.from; });
}

}  // namespace ferry::detail
