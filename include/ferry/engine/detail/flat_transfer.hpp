#pragma once

#include <ferry/engine/detail/execute.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace ferry::detail {

/// Two ranges of equal size, or two boxes of one shape.
template <class Host, class Remote>
struct operand_pair {
  direction way;
  Host host;
  Remote remote;
  bool untouched_host = false;  ///< The host range is zeroed pages that nothing has touched.
};

using flat_operands = operand_pair<host_bytes, device_bytes>;
using pitched_operands = operand_pair<host_box, device_box>;

template <operand X>
using operands_for = std::conditional_t<pitched_range<X>, pitched_operands, flat_operands>;

template <operand Source, operand Destination>
operands_for<Source> upload_operands(const char* call, Source& source, Destination& destination) {
  return {direction::up, bytes_of(call, source), target_of(call, source, destination)};
}

template <operand Source, operand Destination>
operands_for<Source> download_operands(const char* call, Source& source, Destination& destination) {
  return {direction::down, target_of(call, source, destination), bytes_of(call, source)};
}

/// Contiguous bytes, in either direction. A unit is a byte.
class flat_transfer final : public engine_transfer {
 public:
  flat_transfer(engine_state& owner, const flat_operands& what) noexcept
      : engine_transfer{owner}, what_{what} {
    hints.fresh_pages = what.untouched_host;
    describe(what.way, what.host.size, 1);
    copy_ = hint_contiguous();
  }

  void validate() override {
    where_ = async ? residence_of(engine.device, what_.host)
                   : quick_residence_of(engine, what_.way, what_.host);
    engine.track_use(what_.remote);
    staged = pageable = needs_staging(where_);
    reads_pinned = staged && !async && traits().packs && may_be_written(engine, what_.host, where_);
  }

  void observe(host_use use) const noexcept override {
    observe_range(engine, use, what_.way, what_.host.data, what_.host.size);
  }

  [[nodiscard]] std::optional<flat_ends> ends() const noexcept override {
    // A dry run must not touch a new host buffer, which may exceed the host's memory.
    if (what_.untouched_host && engine.device.dry()) return std::nullopt;
    return flat_ends{{{what_.host.data, what_.host.size}}, what_.remote.data};
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    copy_(what_.host.data + first, part.slot + (first - part.first), count);
    return count;
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    copy_(part.slot + (first - part.first), what_.host.data + first, count);
  }

  void queue_unstaged() override {
    // Only a wait promises that the driver has read a source, even a pageable one.
    waits_at_end = true;
    if (what_.untouched_host && engine.device.dry()) return;
    copy_in_place(engine.device, engine.stream, what_.way, what_.host.data, what_.remote.data,
                  what_.host.size, where_);
  }

  void count() override { count_request(counts_for(what_.way), route(), what_.host.size); }

 private:
  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    copy_across(engine.device, on.stream, what_.way, part.slot, what_.remote.data + part.first,
                part.count);
  }

  flat_operands what_;
  residence where_ = residence::pageable;
  copy_routine copy_;
};

/// The size of the transfer. This also prefetches the start of the host range, because a small
/// range's cache misses take as long as all the checks.
[[gnu::always_inline]] inline std::size_t bytes_in(const flat_operands& what) noexcept {
  if (!what.host.said_pinned) {
    for (std::size_t at = 0; at < std::min(what.host.size, kib); at += 64)
      __builtin_prefetch(what.host.data + at);
  }
  return what.host.size;
}

template <class Execute>
auto with_transfer(engine_state& engine, const flat_operands& what, Execute execute) {
  return execute(flat_transfer{engine, what});
}

}  // namespace ferry::detail
