// `execute`, with transfers that users write.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/testing/transfer_laws.hpp>

#include <stdexcept>

BOOST_AUTO_TEST_SUITE(staging_user_transfers)

using namespace test;
namespace staging = ferry::staging;
using ferry::testing::broken_transfer_law;

namespace {

enum class slip : unsigned char { none, overruns, overstates, ignores_first, throws };

/// Moves bytes either way, and inverts them on the host.
struct inverting : staging::transfer {
  inverting(bool up, std::span<std::uint8_t> near, std::uint8_t* far, slip made = slip::none)
      : transfer{{.units = near.size(), .packs = up, .unpacks = !up}},
        host{near},
        remote{far},
        fault{made} {}

  void begin(const ferry::backend::any_device& given, std::size_t) override { device = &given; }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    std::byte* const to = part.slot + (fault == slip::ignores_first ? 0 : first - part.first);
    for (std::size_t i = 0; i < count; ++i) to[i] = ~std::byte{host[first + i]};
    if (fault == slip::overruns && first + count == part.first + part.count) to[count] = {};
    return fault == slip::overstates ? 2 * count : count;
  }

  void queue(const staging::chunk& part, const ferry::streams::chunk_streams& on) override {
    if (fault == slip::throws && part.index == 1) throw std::length_error{"mine"};
    if (traits().packs) device->copy(on.stream, part.slot, remote + part.first, part.count);
    if (traits().unpacks) device->copy(on.stream, remote + part.first, part.slot, part.count);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    for (std::size_t i = first; i < first + count; ++i)
      host[i] = std::to_integer<std::uint8_t>(~part.slot[i - part.first]);
  }

  std::span<std::uint8_t> host;
  std::uint8_t* remote;
  slip fault;
  const ferry::backend::any_device* device = nullptr;
};

struct empty : staging::transfer {
  explicit empty(const staging::transfer_traits& given) : transfer{given} {}
  void queue(const staging::chunk&, const ferry::streams::chunk_streams&) override { ++queued; }
  int queued = 0;
};

bytes there_and_back(auto& gpu, bytes sent, slip fault = slip::none) {
  bytes back(sent.size());
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  gpu.execute(inverting{true, sent, device.data(), fault}, sent, device);
  gpu.execute(inverting{false, back, device.data()}, device, back);
  return back;
}

}  // namespace

FERRY_TEST(every_policy_moves_one_and_counts_it) {
  const bytes sent = random_bytes(mib + 3);
  const auto routes_with = [&](auto gpu) {
    BOOST_TEST(same(there_and_back(gpu, sent), sent));
    const ferry::stats counts = gpu.stats();
    BOOST_TEST((counts.upload == counts.download && counts.upload.bytes == sent.size()));
    return counts.upload.routes;
  };
  const ferry::route_stats ring{.ring = 1};
  const ferry::route_stats driver{.driver = 1};
  BOOST_TEST((routes_with(engine<Backend>{}) == ring));
  BOOST_TEST((routes_with(engine<Backend, staging::callback<>>{}) == ring));
  BOOST_TEST((routes_with(engine<Backend, staging::direct>{}) == driver));
  BOOST_TEST((routes_with(engine<without_pinning<Backend>>{}) == driver));
}

FERRY_TEST(a_pinned_source_is_read_after_the_work_that_writes_it) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<std::uint8_t>(1000);
  auto device = gpu.template zeros<std::uint8_t>(pinned.size());
  std::ranges::fill(pinned, 1);
  const hold busy{gpu.stream(), hold::briefly};
  const ferry::pending zeroing = gpu.download_async(device, pinned);
  gpu.execute(inverting{true, pinned, device.data()}, pinned, device);
  BOOST_TEST(all_are(gpu.to_host(device), 0xFF));
}

FERRY_TEST(bad_input_is_refused_before_any_chunk) {
  engine<Backend> gpu;
  empty work{{.units = 4}};
  auto gone = gpu.template allocate<int>(4);
  const auto view = gone.view();
  gone = {};
  FERRY_CHECK_ERROR(gpu.execute(work, view), dangling_view, "execute");
  FERRY_CHECK_ERROR(gpu.execute(empty{{.units = 1, .unit_bytes = 0}}), invalid_argument,
                    "unit_bytes");
  FERRY_CHECK_ERROR(gpu.execute(empty{{.units = SIZE_MAX, .unit_bytes = 2}}), size_overflow,
                    "execute");
  FERRY_CHECK_ERROR(gpu.execute(empty{{.units = 1, .extra_slot_bytes = SIZE_MAX}}), size_overflow,
                    "extra_slot_bytes");
  FERRY_CHECK_ERROR(gpu.execute(empty{{.units = 9, .follow_ups = 1, .looks_ahead = true}}),
                    invalid_argument, "follow_ups");
  FERRY_CHECK_ERROR(gpu.execute(empty{{.units = 2, .extra_slot_bytes = PTRDIFF_MAX - 2}}),
                    out_of_memory, "no host memory");
  BOOST_TEST(work.queued == 0);
  gpu.execute(work);
  BOOST_TEST(work.queued == 1);
}

FERRY_TEST(a_slot_holds_its_units_whatever_the_host_does) {
  struct spacing final : empty {
    using empty::empty;
    void queue(const staging::chunk& part, const ferry::streams::chunk_streams&) override {
      if (part.index == 0) first = part;
      if (part.index == 1)
        BOOST_TEST(part.slot - first.slot >= std::ssize(std::span{first.slot, first.count}));
      ++queued;
    }
    staging::chunk first;
  } work{{.units = mib}};
  engine<Backend>{}.execute(work);
  BOOST_TEST(work.queued > 1);
}

FERRY_TEST(a_slot_outlasts_the_work_on_each_stream_of_its_chunk) {
  struct upload_only final : inverting {
    upload_only(std::span<std::uint8_t> near, std::uint8_t* far) : inverting{true, near, far} {
      edit_traits().streams = staging::stream_use::pipelined;
    }
    void queue(const staging::chunk& part, const ferry::streams::chunk_streams& on) override {
      inverting::queue(part, {.stream = on.upload});
    }
  };
  engine<Backend> gpu{ferry::options{.pinned_budget = 64 * kib}};
  bytes sent = random_bytes(mib);
  bytes back(sent.size());
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  gpu.execute(upload_only{sent, device.data()}, sent, device);
  gpu.execute(inverting{false, back, device.data()}, device, back);
  BOOST_TEST(same(back, sent));
}

FERRY_TEST(its_exception_comes_out_unchanged) {
  engine<Backend> gpu;
  const bytes sent = random_bytes(mib);
  BOOST_CHECK_THROW(there_and_back(gpu, sent, slip::throws), std::length_error);
  BOOST_TEST(same(there_and_back(gpu, sent), sent));
}

BOOST_AUTO_TEST_CASE(a_dry_run_counts_it_and_calls_none_of_it) {
  engine<ferry::backend::dry> gpu;
  empty work{{.units = 100 * mib, .packs = true, .unpacks = true}};
  gpu.execute(work);
  BOOST_TEST(work.queued == 0);
  BOOST_TEST(gpu.stats().upload.bytes == 100 * mib);
}

FERRY_UNCHECKED_TEST(the_laws_catch_each_slip) {
  const bytes sent = random_bytes(5000);
  const auto law_with = [&](slip fault) {
    return broken_transfer_law<Backend>(
        [&](auto& gpu) { return there_and_back(gpu, sent, fault); });
  };
  BOOST_TEST(law_with(slip::none) == "");
  BOOST_TEST(law_with(slip::overruns) == "it wrote past the end of its slot");
  BOOST_TEST(law_with(slip::overstates) == "pack returned more bytes than its slot has");
  BOOST_TEST(law_with(slip::ignores_first) == "its result depends on how it is cut");
}

BOOST_AUTO_TEST_SUITE_END()
