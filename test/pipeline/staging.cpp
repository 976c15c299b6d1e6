// What a chunked job asks of its staging policy, and how it stages a very large record.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <span>

BOOST_AUTO_TEST_SUITE(pipeline_staging)

using namespace test;

namespace {

struct listening {
  using axis = ferry::staging::axis;

  [[nodiscard]] ferry::staging::plan plan_for(ferry::staging::request transfer) const {
    return ferry::staging::ring<>::plan_for(*last = transfer);
  }

  ferry::staging::request* last;
};

template <class Backend>
auto copying() {
  return [raw = Backend::open(0, std::nullopt)](auto& chunk) {
    raw->copy(chunk.stream, std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(),
              chunk.size);
  };
}

}  // namespace

FERRY_TEST(the_policy_is_told_which_ways_the_job_goes) {
  ferry::staging::request last;
  engine<Backend, listening> gpu{ferry::options{.threads = 1}, listening{&last}};
  bytes host = random_bytes(100 * kib);
  auto device = gpu.template allocate<std::uint8_t>(host.size());
  const auto asks = [&](auto& from, auto& to) {
    gpu.for_each_chunk(ferry::inputs(from), ferry::outputs(to), {}, copying<Backend>());
    BOOST_TEST((last.scattered && last.alone && last.bytes == host.size()));
    return std::pair{last.uploads, last.downloads};
  };
  bytes back(host.size());
  BOOST_TEST((asks(host, device) == std::pair{true, false}));
  BOOST_TEST((asks(device, back) == std::pair{false, true}));
  BOOST_TEST((asks(back, host) == std::pair{true, true}));
}

FERRY_TEST(a_record_as_large_as_the_budget_is_staged_in_pieces) {
  constexpr std::size_t record = 300 * kib;
  const bytes sent = random_bytes(5 * record);
  for (const bool attended : {false, true}) {
    engine<Backend> gpu{ferry::options{.pinned_budget = 256 * kib}};
    bytes back(sent.size());
    ferry::chunk_options how{.multiple_of = record};
    if (attended) how.on_progress = [](std::size_t, std::size_t) {};
    gpu.for_each_chunk(ferry::inputs(sent), ferry::outputs(back), how, copying<Backend>());
    BOOST_TEST(same(back, sent));
    const ferry::stats counts = gpu.stats();
    BOOST_TEST((counts.upload.routes == ferry::route_stats{.ring = 1}));
    BOOST_TEST((counts.download.routes == ferry::route_stats{.ring = 1}));
    BOOST_TEST((counts.peak_pinned_bytes != 0 && counts.peak_pinned_bytes <= 256 * kib));
  }
}

BOOST_AUTO_TEST_SUITE_END()
