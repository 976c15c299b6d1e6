#pragma once

// How a selection of blocks moves.
//
// Between pinned and device memory nothing is staged: the kernel reads the ids and moves the
// blocks, or the copy engine does where the host sees long runs. Other blocks become the entries of
// a batch.

#include <ferry/blocks/detail/block_entries.hpp>
#include <ferry/blocks/detail/block_launch.hpp>
#include <ferry/blocks/detail/block_runs.hpp>
#include <ferry/blocks/detail/pool_check.hpp>
#include <ferry/engine/detail/batch_transfer.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/fusion/packed.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace ferry::detail {

/// Blocks that the device reaches where they are. `with_transfer` has checked them.
class block_transfer final : public engine_transfer {
 public:
  block_transfer(engine_state& owner, const block_operands& what, host_access access,
                 bool has_kernel) noexcept
      : engine_transfer{owner}, what_{&what}, access_{access}, by_kernel_{has_kernel} {}

  void validate() override {
    waits_at_end = !what_->on_device();
    if (by_kernel_ && what_->borrows_ids()) {
      const late_reports& reports = late_reports_of(engine);
      if (engine.capturing()) what_->any_pool().keep(reports.memory());
      bad_id_ = reports.word();
    } else if (by_kernel_ && !what_->on_device() && access_ == host_access::whole) {
      by_kernel_ = !has_long_runs();
    }
  }

  /// The checker learns of borrowed ids and their blocks only when the kernel runs, since earlier
  /// work on the stream may write the ids.
  void observe(host_use use) const noexcept override {
    if (bad_id_ != nullptr || what_->on_device()) return;
    const bool up = what_->to.on_device;
    for (std::size_t plane = 0; plane < what_->from.planes; ++plane) {
      for_each_run_in_plane(*what_, workspace_.ids, plane, [&, this](const block_run& run) {
        for (std::size_t row = 0; row < run.rows; ++row) {
          observe_range(engine, use, what_->way(),
                        up ? run.from + row * run.from_pitch : run.to + row * run.to_pitch,
                        run.width);
        }
      });
    }
  }

  void queue_unstaged() override {
    if (by_kernel_) {
      block_launcher{*what_, workspace_.ids, bad_id_}.queue(engine.device, engine.stream);
    } else {
      queue_runs();
    }
    // A copy has no `pending`, which would do this for its pinned ids.
    if (what_->on_device() && what_->borrows_ids() && !engine.capturing()) engine.note_borrow();
  }

  void count() override {
    std::size_t pairs = what_->from.pairs;
    for (std::size_t pair = 0; bad_id_ == nullptr && pair < what_->from.pairs; ++pair)
      pairs -= workspace_.ids.skips(pair) ? 1U : 0U;
    const std::size_t blocks = pairs * what_->from.planes;
    const std::size_t bytes = blocks * what_->from.shape.block_bytes;
    transfer_stats moved{blocks, bytes, by_kernel_ ? blocks : runs_, bytes, {}};
    (by_kernel_ ? moved.routes.kernel : moved.routes.direct) = moved.operations;
    add(what_->on_device() ? engine.counts.device : counts_for(what_->way()), moved);
  }

 private:
  void on_queue(const staging::chunk&, const streams::chunk_streams&) override {}

  bool has_long_runs() {
    std::size_t bytes = 0;
    std::size_t cost = 0;
    for_each_run_in_plane(*what_, workspace_.ids, 0, [&](const block_run& run) {
      bytes += run.width * run.rows;
      cost += run.rows == 1 ? long_flat_run : long_pitched_run;
    });
    if (bytes >= cost) return true;
    if (what_->from.planes * what_->from.shape.block_bytes < long_pitched_run ||
        what_->from.planes == 1)
      return false;
    from_pitch_ = plane_pitch(engine.device, what_->from);
    to_pitch_ = from_pitch_ != 0 ? plane_pitch(engine.device, what_->to) : 0;
    return to_pitch_ != 0;
  }

  void queue_runs() {
    batch_plan& flat = workspace_of(engine).plan;
    flat.clear();
    const auto queue_run = [&, this](const block_run& run) {
      ++runs_;
      if (run.rows != 1) {
        engine.device.copy_rows(engine.stream, run.from, run.from_pitch, run.to, run.to_pitch,
                                run.width, run.rows);
      } else {
        flat.add_bulk({run.from, run.to}, run.width);
      }
    };
    if (to_pitch_ != 0) {
      for_each_run_across_planes(*what_, workspace_.ids, from_pitch_, to_pitch_, queue_run);
    } else {
      for (std::size_t plane = 0; plane < what_->from.planes; ++plane)
        for_each_run_in_plane(*what_, workspace_.ids, plane, queue_run);
    }
    queue_bulk(engine.device, engine.stream, flat, engine.capturing());
  }

  const block_operands* what_;  ///< It is gone once an async call has returned.
  block_workspace& workspace_ = block_workspace_of(engine);
  host_access access_;
  bool by_kernel_;
  std::uint64_t* bad_id_ = nullptr;
  // The bytes from plane to plane, if each pair goes as one 2D copy whose rows are the planes.
  std::size_t from_pitch_ = 0;
  std::size_t to_pitch_ = 0;
  std::size_t runs_ = 0;
};

/// Waits for earlier work, and reads borrowed ids on the host. As the kernel would, it skips a bad
/// id and writes `report`.
inline void fetch_ids(engine_state& engine, const block_end& end, unsigned side_bit,
                      scratch_vector<checked_id>& out, std::uint64_t& report) {
  const id_list& ids = end.ids;
  if (!ids.borrowed()) return;
  out.resize(end.pairs);
  engine.finish_earlier_work();
  if (ids.where == id_list::kind::pinned) {
    std::memcpy(out.data(), ids.data, end.pairs * ids.id_bytes);
  } else {
    engine.device.copy(engine.stream, ids.data, out.data(), end.pairs * ids.id_bytes);
    wait_surely([&] { engine.device.synchronize(engine.stream); });
  }
  // Backwards, since they are widened in place.
  for (std::size_t place = end.pairs; place-- != 0;) {
    const std::int64_t id = widened_id(pointer_to(address_of(out.data()) + place * ids.id_bytes),
                                       ids.id_bytes, ids.is_signed);
    const bool is_block = names_a_block(id, end.shape.blocks);
    if (!is_block && (id >= 0 || !ids.is_signed)) report = bad_id_report(place, side_bit);
    out[place] = is_block ? id : skipped;
  }
}

[[noreturn]] inline void refuse_borrowed_ids(const engine_state& engine, host_access access) {
  fail(engine.capturing() ? errc::capture_refused : errc::invalid_argument,
       access == host_access::pageable ? "the host memory is not pinned"
                                       : "no kernel can move these blocks",
       ", so the host must read the ids; pass them as a std::span, or use a blocking call");
}

/// Builds the transfer of checked operands.
template <class Execute>
auto with_checked_transfer(engine_state& engine, const block_operands& what, host_access access,
                           bool by_kernel, Execute execute) {
  block_workspace& workspace = block_workspace_of(engine);
  workspace.entries.clear();
  if (!by_kernel && !what.on_device()) add_entries(workspace.entries, what, workspace.ids);
  if (workspace.entries.entries().empty())
    return execute(block_transfer{engine, what, access, by_kernel});
  static constexpr fusion::packed policy;
  const batch_operands batch{
      what.way(), workspace.entries, {}, {&policy, batch_support<fusion::packed>::fuse, true}};
  return execute(batch_transfer{engine, batch});
}

template <class Execute>
auto with_transfer(engine_state& engine, const block_operands& what, Execute execute) {
  constexpr bool async = std::is_same_v<std::invoke_result_t<Execute, block_transfer>, pending>;
  block_workspace& workspace = block_workspace_of(engine);
  for (const block_end* end : {&what.from, &what.to}) {
    if (end->pool != nullptr) check_backend(engine.device, end->pool->backend, "the block pool");
    if (end->on_device) check_device_end(engine, *end);
  }
  const host_access access =
      what.on_device() ? host_access::whole : check_host_end(engine, what.host());
  if (access == host_access::pageable) engine.refuse_capture("pageable memory");
  const bool reads_source_ids = check_ids(engine, what.from);
  const bool reads_ids = check_ids(engine, what.to) && reads_source_ids;
  const bool by_kernel = reads_ids && access > host_access::remapped &&
                         workspace.has_kernel(engine) &&
                         (!what.borrows_ids() || late_reports_of(engine).reached_by_kernels());
  workspace.ids.copy_from(what);
  std::uint64_t report = 0;
  if (!by_kernel && what.borrows_ids()) {
    if (async || engine.capturing()) refuse_borrowed_ids(engine, access);
    fetch_ids(engine, what.from, 0, workspace.ids.from, report);
    fetch_ids(engine, what.to, bad_id_in_destination, workspace.ids.to, report);
  }
  if (what.on_device()) check_overlap(what, workspace);
  if constexpr (async) {
    return with_checked_transfer(engine, what, access, by_kernel, execute);
  } else {
    with_checked_transfer(engine, what, access, by_kernel, execute);
    if (report != 0) throw_report(report);
  }
}

}  // namespace ferry::detail
