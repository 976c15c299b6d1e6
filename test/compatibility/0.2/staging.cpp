// A user's own strategy, transfer and executor; priorities; the tools of a fusion policy.

#include <ferry/core.hpp>

#include "../0.1/program.hpp"

#include <ferry/testing/executor_laws.hpp>
#include <ferry/testing/fusion_laws.hpp>
#include <ferry/testing/strategy_laws.hpp>
#include <ferry/testing/transfer_laws.hpp>

#include <array>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace {

namespace staging = ferry::staging;
using ints = std::vector<int>;

struct own_executor {
  using axis = ferry::executor::axis;
  static std::size_t concurrency() { return 1; }
  static void offer(const ferry::executor::job& job, std::size_t) noexcept {
    if (job.blocked() == 0) job();
  }
};

/// Sends ints to the device and brings them back, in a follow-up.
struct own_transfer : staging::transfer {
  own_transfer(const ints& from, int* through, ints& to)
      : transfer{staging::transfer_traits{.units = from.size(),
                                          .unit_bytes = sizeof(int),
                                          .packs = true,
                                          .unpacks = true,
                                          .pack_order = staging::host_order::any_pieces,
                                          .unpack_order = staging::host_order::whole_chunks,
                                          .streams = staging::stream_use::in_order,
                                          .extra_slot_bytes = 0,
                                          .min_chunk_units = 1,
                                          .completes = true,
                                          .follow_ups = 1,
                                          .looks_ahead = false,
                                          .needs_caller = true}},
        source{from},
        remote{through},
        result{to} {
    if (from.size() == 1) edit_traits().pack_order = staging::host_order::in_order;
  }

  void begin(const ferry::backend::any_device& given, std::size_t) override { device = &given; }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    std::memcpy(part.slot + (first - part.first) * sizeof(int), &source[first],
                count * sizeof(int));
    return count * sizeof(int);
  }

  void queue(const staging::chunk& part, const ferry::streams::chunk_streams& on) override {
    expect(on.upload == on.stream && part.packed_bytes == part.count * sizeof(int));
    device->copy(on.stream, part.slot, remote + part.first, part.packed_bytes);
  }

  void follow_up(const staging::chunk& part, const ferry::streams::chunk_streams& on) override {
    device->copy(on.download, remote + part.first, part.slot, part.count * sizeof(int));
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    std::memcpy(&result[first], part.slot, count * sizeof(int));
  }

  void complete(const staging::chunk& part) override { expect(part.index == completed++); }

  const ints& source;
  int* remote;
  ints& result;
  const ferry::backend::any_device* device = nullptr;
  std::size_t completed = 0;
};

[[maybe_unused]] constexpr std::array other_uses{staging::stream_use::any_order,
                                                 staging::stream_use::concurrent,
                                                 staging::stream_use::pipelined};

/// Moves flat transfers itself, one chunk at a time.
struct own_strategy {
  using axis = staging::axis;

  static staging::method run(staging::transfer& work, staging::resources& with) {
    if (with.request().scattered) return staging::ring<>{}.run(work, with);
    const staging::plan sizes{staging::method::ring, 1 << 16, 1 << 18};
    const bool up = work.traits().packs;
    const staging::reservation slots =
        up ? with.reserve(work, sizes) : with.reserve_for_host_functions(work, sizes);
    if (!slots) return staging::method::driver;
    for (std::size_t i = 0; i < slots.chunks(); ++i) {
      if (!slots.is_free(i)) slots.wait(i);
      staging::copy_task copy;
      staging::chunk part = slots.at(i);
      if (up) copy.pack(slots, work, part);
      while (!copy.done()) copy.help();
      part.packed_bytes = copy.finish();
      const ferry::streams::chunk_streams on = slots.streams_for(i);
      work.queue(part, on);
      if (up) {
        slots.release(i, on.download);
        continue;
      }
      const ferry::stream_ref last = with.host_function_stream(i, on.download);
      with.order(on.download, last);
      with.device().synchronize(last);
      slots.release_and_wait(i, last);
      copy.unpack(slots, work, part);
      if (i == slots.slots()) slots.add_helper();
    }
    slots.release_all();
    if (!up) with.synchronize();
    return staging::method::ring;
  }
};

struct own_fusion {
  using axis = ferry::fusion::axis;

  static void fuse(ferry::fusion::request batch, ferry::fusion::runs& out) {
    const std::span<ferry::fusion::index> order =
        out.scratch<ferry::fusion::index>(batch.extents.size());
    const bool apart = out.surely_disjoint(batch.extents);
    std::ranges::copy(out.sorted(batch.extents, &ferry::fusion::extent::address), order.begin());
    for (ferry::fusion::index i = 0; i < order.size(); ++i) {
      out.add(apart ? order[i] : i);
      out.end_run();
    }
  }
};

}  // namespace

template <>
inline constexpr bool ferry::executor::enable_in_host_functions<own_executor> = true;
template <>
inline constexpr bool ferry::fusion::enable_unchecked<own_fusion> = true;
template <>
inline constexpr bool ferry::fusion::enable_shortcuts<own_fusion> = true;

namespace {

static_assert(ferry::staging_strategy<own_strategy> && ferry::executor_policy<own_executor>);
static_assert(ferry::executable_on<own_transfer, ints&>);
static_assert(std::is_same_v<ferry::engine::executor_type, ferry::executor::pool>);

template <class Backend>
void all() {
  const ints sent(100'000, 7);
  const auto round_trip = [&](auto& gpu) {
    ints back(sent.size());
    auto device = gpu.template allocate<int>(sent.size());
    gpu.execute(own_transfer{sent, device.data(), back}, sent, device, back);
    return back;
  };
  ferry::basic_engine<Backend, own_strategy, own_executor, own_fusion> gpu{
      ferry::options{.priority = -1}};
  expect(round_trip(gpu) == sent);
  auto device = gpu.to_device(sent);
  ferry::write_batch writes;
  writes.write(ints{1}, device.subspan(2));
  writes.write(ints{2, 3}, device);
  gpu.submit(writes);
  expect(holds(gpu.to_host(device.first(4)), {2, 3, 1, 7}));

  expect(ferry::testing::broken_strategy_law<Backend>(own_strategy{}).empty());
  expect(ferry::testing::broken_transfer_law<Backend>(round_trip).empty());
  expect(ferry::testing::broken_executor_law<Backend>(ferry::executor::caller{}).empty());
  expect(ferry::testing::broken_fusion_law(own_fusion{}, 1, 20).empty());
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
