// Staging strategies that users write, and the laws that they keep.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/testing/strategy_laws.hpp>

#include <stdexcept>

BOOST_AUTO_TEST_SUITE(staging_strategies)

using namespace test;
namespace staging = ferry::staging;
using ferry::testing::broken_strategy_law;

namespace {

enum class slip : unsigned char {
  none,
  no_wait,
  no_release,
  no_packed_bytes,
  no_follow_up,
  early_unpack,
  no_completion,
  no_unpack_of_memory,
  drops_the_last,
  repeats_the_first,
  reserves_twice,
  declines_late,
  throws,
};

/// One chunk after another, with every step of the protocol.
struct serial {
  using axis = staging::axis;

  staging::method run(staging::transfer& work, staging::resources& with) const {
    const staging::plan sizes{staging::method::ring, 100 * kib, 400 * kib};
    const staging::reservation slots = with.reserve(work, sizes);
    if (!slots) slots.release_all();
    if (!slots || fault == slip::declines_late) return staging::method::driver;
    if (fault == slip::reserves_twice) static_cast<void>(with.reserve(work, sizes));
    const std::size_t lag = work.traits().looks_ahead ? 1 : 0;
    const std::size_t chunks = slots.chunks() - (fault == slip::drops_the_last ? 1 : 0);
    for (std::size_t i = 0; i < chunks + lag; ++i) {
      if (i < chunks) queue(work, slots, fault == slip::repeats_the_first ? 0 : i);
      if (fault == slip::throws) throw std::runtime_error{"mine"};
      if (i >= lag) finish(work, slots, i - lag, std::min(i, chunks - 1));
    }
    return staging::method::ring;
  }

  void queue(staging::transfer& work, const staging::reservation& slots, std::size_t i) const {
    staging::chunk part = slots.at(i);
    if (fault != slip::no_wait) slots.wait(i);
    if (work.traits().packs) {
      staging::copy_task copy;
      copy.pack(slots, work, part);
      part.packed_bytes = fault == slip::no_packed_bytes ? 0 : copy.finish();
    }
    const ferry::streams::chunk_streams on = slots.streams_for(i);
    work.queue(part, on);
    if (fault != slip::no_release)
      slots.release(i, work.traits().follow_ups != 0 ? on.stream : on.download);
  }

  void finish(staging::transfer& work, const staging::reservation& slots, std::size_t i,
              std::size_t last_queued) const {
    const staging::transfer_traits& traits = work.traits();
    if (traits.follow_ups != 0 && fault != slip::no_follow_up) {
      slots.wait(i);
      slots.wait(last_queued);
      work.follow_up(slots.at(i), slots.streams_for(i));
      slots.release(i, slots.streams_for(i).download);
    }
    if ((traits.unpacks || traits.completes) && fault != slip::early_unpack) slots.wait(i);
    if (fault == slip::no_unpack_of_memory && !traits.needs_caller && traits.unit_bytes > 1) return;
    if (traits.unpacks) staging::copy_task{}.unpack(slots, work, slots.at(i));
    if (traits.completes && fault != slip::no_completion) work.complete(slots.at(i));
  }

  slip fault = slip::none;
};

struct plans_the_driver : staging::ring<> {
  static staging::plan plan_for(staging::request) { return {staging::method::driver, mib, 0}; }
};

struct plans_callbacks : staging::direct {
  [[nodiscard]] staging::plan plan_for(staging::request transfer) const {
    ++*asked;
    return staging::callback<>::plan_for(transfer);
  }
  int* asked;
};

struct only_renames : staging::callback<> {};

struct runs_itself : staging::ring<> {
  static staging::method run(staging::transfer&, staging::resources&) {
    return staging::method::driver;
  }
};

/// Its base has no plan to override, so its `run` still counts.
struct only_sizes : serial {
  static staging::plan plan_for(staging::request) { return {staging::method::driver, mib, 0}; }
};

struct has_another_run {
  using axis = staging::axis;
  static staging::plan plan_for(staging::request) { return {staging::method::driver, mib, 0}; }
  static void run(auto&&...) {}
};

struct counts_bytes {
  using axis = staging::axis;

  staging::method run(staging::transfer& work, staging::resources& with) const {
    const staging::reservation slots = with.reserve(work, {staging::method::ring, mib, mib});
    staging::chunk part = slots.at(0);
    *packed = part.packed_bytes = work.pack(part, 0, part.count);
    work.queue(part, slots.streams_for(0));
    slots.release_all();
    return staging::method::ring;
  }

  std::size_t* packed;
};

template <class Engine>
ferry::route_stats route_of_an_upload(Engine gpu) {
  const bytes sent = random_bytes(mib);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(sent)), sent));
  return gpu.stats().upload.routes;
}

}  // namespace

FERRY_UNCHECKED_TEST(ferrys_own_and_a_users_keep_the_laws) {
  BOOST_TEST(broken_strategy_law<Backend>(staging::ring<>{}) == "");
  BOOST_TEST(broken_strategy_law<Backend>(staging::callback<>{}) == "");
  BOOST_TEST(broken_strategy_law<Backend>(staging::direct{}) == "");
  BOOST_TEST(broken_strategy_law<Backend>(serial{}) == "");
}

BOOST_AUTO_TEST_CASE(the_laws_catch_each_slip) {
  for (const auto& [fault, text] : {std::pair{slip::no_wait, "slot that was in use"},
                                    {slip::no_release, "slot that was in use"},
                                    {slip::no_packed_bytes, "packed_bytes"},
                                    {slip::no_follow_up, "left out a follow-up"},
                                    {slip::early_unpack, "too early"},
                                    {slip::no_completion, "did not complete"},
                                    {slip::no_unpack_of_memory, "a batch or a pitched transfer"},
                                    {slip::drops_the_last, "did not queue every chunk"}}) {
    const std::string law = broken_strategy_law(serial{fault});
    BOOST_TEST(law.find(text) != std::string::npos, law << " lacks " << text);
  }
}

FERRY_TEST(a_users_strategy_moves_every_kind_of_call) {
  engine<Backend, serial> gpu;
  const bytes sent = random_bytes(mib);
  auto device = gpu.template zeros<std::uint8_t>(sent.size());
  bytes back(sent.size());

  ferry::write_batch writes;
  for (std::size_t at = 0; at < 500 * kib; at += 500)
    writes.write(std::span{sent}.subspan(at, 500), device.subspan(at));
  writes.write(ferry::borrow(std::span{sent}.subspan(500 * kib)), device.subspan(500 * kib));
  gpu.submit(writes);
  gpu.download(ferry::device_pitched<std::uint8_t>(device, {1000, 1024}, ferry::pitch_bytes{1024}),
               ferry::host_pitched<std::uint8_t>(back, {1000, 1024}, ferry::pitch_bytes{1024}));
  BOOST_TEST(same(std::span{back}.last(1024).first(1000), std::span{sent}.last(1024).first(1000)));

  const auto raw = ferry::backend::any_device{Backend::open(0, std::nullopt)};
  bytes in_place = sent;
  gpu.for_each_chunk(ferry::inputs(in_place), ferry::outputs(in_place), {.halo = 1},
                     [&](auto& chunk) {
                       raw.copy(chunk.stream, std::get<0>(chunk.in).data(),
                                std::get<0>(chunk.out).data(), chunk.size);
                     });
  BOOST_TEST(same(std::span{in_place}.subspan(200 * kib),
                  std::span{sent}.subspan(200 * kib - 1, 824 * kib)));
  BOOST_TEST(same(gpu.to_host(device), sent));
  BOOST_TEST(gpu.stats().download.routes.driver == 0U);
}

FERRY_TEST(a_strategy_that_would_lose_data_is_refused) {
  const bytes sent = random_bytes(mib);
  for (const auto& [fault, text] : {std::pair{slip::drops_the_last, "did not queue every chunk"},
                                    {slip::repeats_the_first, "out of order"},
                                    {slip::reserves_twice, "twice"},
                                    {slip::declines_late, "after it had reserved"}}) {
    engine<Backend, serial> gpu{ferry::options{}, serial{fault}};
    const char* const expected = text;
    FERRY_CHECK_ERROR(gpu.to_device(sent), invalid_argument, "to_device", "staging strategy",
                      expected);
    BOOST_TEST(gpu.stats().upload.requests == 0U);
  }
}

FERRY_TEST(its_exception_comes_out_once_its_work_is_done) {
  engine<Backend, serial> gpu{ferry::options{}, serial{slip::throws}};
  auto device = gpu.template allocate<std::uint8_t>(mib);
  const hold busy{gpu.stream(), hold::briefly};
  BOOST_CHECK_THROW(gpu.upload(bytes(mib), device), std::runtime_error);
  BOOST_TEST(!busy.active());
}

FERRY_TEST(async_calls_never_run_a_users_strategy) {
  engine<Backend, serial> gpu{ferry::options{}, serial{slip::throws}};
  const bytes sent = random_bytes(3 * mib);
  bytes back(sent.size());
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  gpu.upload_async(sent, device).wait();
  gpu.download_async(device, back).wait();
  BOOST_TEST(same(back, sent));
}

FERRY_TEST(the_member_that_was_declared_last_decides) {
  using ferry::route_stats;
  int asked = 0;
  BOOST_TEST((route_of_an_upload(engine<Backend, plans_the_driver>{}) == route_stats{.driver = 1}));
  BOOST_TEST((route_of_an_upload(engine<Backend, plans_callbacks>{
                  ferry::options{}, plans_callbacks{{}, &asked}}) == route_stats{.callback = 1}));
  BOOST_TEST(asked == 2);
  BOOST_TEST((route_of_an_upload(engine<Backend, only_sizes>{}) == route_stats{.ring = 1}));
  BOOST_TEST((route_of_an_upload(engine<Backend, has_another_run>{}) == route_stats{.driver = 1}));
  BOOST_TEST(
      (route_of_an_upload(engine<without_pinning<Backend>, serial>{}) == route_stats{.driver = 1}));
  BOOST_TEST((route_of_an_upload(engine<Backend, only_renames>{}) == route_stats{.callback = 1}));
  BOOST_TEST((route_of_an_upload(engine<Backend, runs_itself>{}) == route_stats{.driver = 1}));
}

FERRY_TEST(a_batch_of_one_entry_packs_exactly_its_bytes) {
  std::size_t packed = 0;
  engine<Backend, counts_bytes> gpu{ferry::options{}, counts_bytes{&packed}};
  auto device = gpu.template allocate<std::uint8_t>(1001);
  ferry::write_batch writes;
  writes.write(bytes(1001), device);
  gpu.submit(writes);
  BOOST_TEST(packed == 1001U);
}

BOOST_AUTO_TEST_SUITE_END()
