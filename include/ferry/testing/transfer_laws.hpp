#pragma once

// The laws of a user's `staging::transfer`, for any test framework.

#include <ferry/backend/host.hpp>
#include <ferry/engine/basic_engine.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <span>
#include <string>

namespace ferry {
namespace detail {

/// Passes each step on to a transfer. Where the traits allow, it packs and unpacks a chunk in seven
/// pieces, the last one first. It also watches the bytes that follow each slot.
class strict_transfer final : public staging::transfer {
 public:
  strict_transfer(transfer& inner, std::size_t guarded, std::atomic<const char*>& broken)
      : transfer{inner.traits()}, inner_{inner}, broken_{broken}, guard_bytes_{guarded} {
    edit_traits().extra_slot_bytes += guard_bytes_;
    edit_traits().completes = edit_traits().packs = true;
  }

  void begin(const backend::any_device& device, std::size_t chunk_units) override {
    guard_at_ = chunk_units * traits().unit_bytes + inner_.traits().extra_slot_bytes;
    inner_.begin(device, chunk_units);
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    // There are no helpers, so this is the whole chunk. A slot's earlier bytes must not matter.
    std::fill_n(part.slot, guard_at_ + guard_bytes_, guard);
    std::size_t packed = 0;
    if (!inner_.traits().packs) return packed;
    for_each_piece(traits().pack_order, first, count, [&, this](std::size_t at, std::size_t units) {
      packed += inner_.pack(part, at, units);
    });
    if (packed > guard_at_) broken_ = "pack returned more bytes than its slot has";
    return packed;
  }

  void queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    inner_.queue(part, on);
  }

  void follow_up(const staging::chunk& part, const streams::chunk_streams& on) override {
    inner_.follow_up(part, on);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    for_each_piece(
        traits().unpack_order, first, count,
        [&, this](std::size_t at, std::size_t units) { inner_.unpack(part, at, units); });
  }

  void complete(const staging::chunk& part) override {
    const std::span<const std::byte> after{part.slot + guard_at_, guard_bytes_};
    if (std::any_of(after.begin(), after.end(), [](std::byte each) { return each != guard; }))
      broken_ = "it wrote past the end of its slot";
    if (inner_.traits().completes) inner_.complete(part);
  }

 private:
  static constexpr std::byte guard{0xA5};

  template <class Visit>
  static void for_each_piece(staging::host_order order, std::size_t first, std::size_t count,
                             Visit visit) {
    const std::size_t step = order == staging::host_order::any_pieces ? divide_up(count, 7) : count;
    for (std::size_t end = count; end != 0; end -= std::min(step, end))
      visit(first + end - std::min(step, end), std::min(step, end));
  }

  transfer& inner_;
  std::atomic<const char*>& broken_;
  std::size_t guard_bytes_;
  std::size_t guard_at_ = 0;
};

/// Runs users' transfers as `strict_transfer`s, in chunks of `chunk_units` units.
struct strict_strategy {
  using axis = staging::axis;

  staging::method run(staging::transfer& work, staging::resources& with) const {
    if (chunk_units == 0 || !work.traits().needs_caller) return staging::ring<>{}.run(work, with);
    const std::size_t units = std::max(chunk_units, work.traits().units / 1000);
    const std::size_t bytes = std::min(units, work.traits().units) * work.traits().unit_bytes;
    strict_transfer strict{work, std::min(bytes, mib) + 256, *broken};
    return ring_scheduler::run(strict, with, {staging::method::ring, bytes, 3 * bytes});
  }

  std::size_t chunk_units = 0;  ///< 0 leaves every transfer to the ring.
  std::atomic<const char*>* broken = nullptr;
};

template <class Program, class Backend>
concept transfer_program = std::equality_comparable<
    std::invoke_result_t<Program&, basic_engine<Backend, strict_strategy>&>>;

}  // namespace detail

namespace testing {

/// Calls `program(engine)` with several engines on `Backend`. It should execute a transfer of yours
/// and return the result, such as a vector. The engines cut the transfer in different ways, which
/// must not change that result. Returns the first law that is broken, or an empty string.
template <backend_policy Backend = backend::host, detail::transfer_program<Backend> Program>
[[nodiscard]] std::string broken_transfer_law(Program program) try {
  std::atomic<const char*> broken{nullptr};
  const auto result_with = [&](std::size_t chunk_units) {
    basic_engine<Backend, detail::strict_strategy> gpu{
        options{.threads = chunk_units == 0 ? 4 : 1},
        detail::strict_strategy{chunk_units, &broken}};
    return program(gpu);
  };
  // The engine with no guards comes last, since a transfer that overruns could crash it.
  const auto first = result_with(1);
  for (const std::size_t chunk_units : {std::size_t{13}, std::size_t{1} << 30, std::size_t{0}}) {
    if (const char* law = broken) return law;
    if (result_with(chunk_units) != first && broken == nullptr)
      return "its result depends on how it is cut";
  }
  return {};
} catch (const std::exception& failure) {
  return detail::join("it threw: ", failure.what());
}

}  // namespace testing
}  // namespace ferry
