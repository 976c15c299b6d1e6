// A user's policy that slips is refused, and loses no write.

#include "batch/batch_support.hpp"
#include "support/support.hpp"

#include <ferry/testing/fusion_laws.hpp>

#include <numeric>

BOOST_AUTO_TEST_SUITE(fusion_run_checker)

using namespace test;
using ferry::fusion::extent;

namespace {

using run_list = std::vector<std::vector<ferry::fusion::index>>;

/// Gives one answer, whatever it is asked. It derives from a policy whose answers go unchecked.
struct scripted : ferry::fusion::packed {
  void fuse(ferry::fusion::request, ferry::fusion::runs& out) const {
    for (const auto& run : answer) {
      out.end_run();
      for (const ferry::fusion::index entry : run) out.add(entry);
    }
    if (ends_the_last) out.end_run();
    if (packable) out.mark_packable();
  }

  run_list answer;
  bool ends_the_last = true;
  bool packable = false;
};

/// Whether applying the runs in order leaves each byte to the latest entry that covers it.
bool gives_the_right_bytes(const std::vector<extent>& batch, const run_list& answer) {
  std::vector<std::size_t> wanted(8192);
  std::vector<std::size_t> got(8192);
  const auto apply = [&](std::vector<std::size_t>& memory, std::size_t entry) {
    std::fill_n(&memory[batch[entry].address], batch[entry].size, entry + 1);
  };
  for (std::size_t entry = 0; entry < batch.size(); ++entry) apply(wanted, entry);
  for (auto run : answer) {
    std::ranges::sort(run);
    for (const std::size_t entry : run) apply(got, entry);
  }
  return got == wanted;
}

}  // namespace

static_assert(ferry::fusion::enable_unchecked<ferry::fusion::packed>);
static_assert(!ferry::fusion::enable_unchecked<scripted>);

FERRY_TEST(each_slip_is_refused_with_nothing_queued) {
  // Entries 0 and 1 overlap, 2 lies apart from them, and 3 is in another buffer.
  const auto submit = [](const scripted& policy, bool async) {
    engine<Backend, scripted> gpu{ferry::options{}, policy};
    auto a = gpu.template zeros<std::uint8_t>(6);
    auto b = gpu.template zeros<std::uint8_t>(1);
    ferry::write_batch writes;
    writes.write(bytes{1, 1}, a);
    writes.write(bytes{2, 2}, a.subspan(1));
    writes.write(bytes{3}, a.subspan(5));
    writes.write(bytes{4}, b);
    try {
      submit_and_wait(gpu, writes, async);
    } catch (const ferry::error&) {
      BOOST_TEST((all_are(gpu.to_host(a), 0) && all_are(gpu.to_host(b), 0)));
      throw;
    }
    BOOST_TEST(same(gpu.to_host(a), bytes{1, 2, 2, 0, 0, 3}));
    BOOST_TEST(same(gpu.to_host(b), bytes{4}));
  };
  for (const bool async : {false, true}) {
    const auto refuses = [&](const scripted& policy, std::string_view law) {
      FERRY_CHECK_ERROR(submit(policy, async), invalid_argument, "fusion policy", law);
    };
    submit({{}, {{3}, {0}, {2}, {1}}}, async);
    submit({{}, {{2}, {1, 0}, {3}}, true, true}, async);
    refuses({{}, {}}, "in no ended run");
    refuses({{}, {{0}, {1}, {2}, {3}}, false}, "in no ended run");
    refuses({{}, {{0}, {2}, {3}}}, "in no ended run");
    refuses({{}, {{0}, {1}, {0}, {2}, {3}}}, "in two places");
    refuses({{}, {{0}, {1}, {2}, {3}, {4}}}, "does not exist");
    refuses({{}, {{0, 1, 2}, {3}}}, "has a gap");
    refuses({{}, {{0, 1}, {2, 3}}}, "two allocations");
    refuses({{}, {{1}, {0}, {2}, {3}}}, "an earlier entry overwrites");
    refuses({{}, {{0}, {1}, {2}, {3}}, true, true}, "marked disjoint");
  }
}

FERRY_TEST(reads_may_come_in_any_order_but_none_may_be_lost) {
  const auto read = [](const scripted& policy) {
    engine<Backend, scripted> gpu{ferry::options{}, policy};
    const auto device = gpu.to_device(bytes{1, 2, 3});
    bytes host(4);
    ferry::read_batch reads;
    reads.read(device.subspan(0, 2), host);
    reads.read(device.subspan(1, 2), std::span{host}.subspan(2));
    gpu.submit(reads);
    return host;
  };
  BOOST_TEST(same(read({{}, {{1}, {0}}, true, true}), bytes{1, 2, 2, 3}));
  FERRY_CHECK_ERROR(read({{}, {{0}, {1}}, false}), invalid_argument, "in no ended run");
}

BOOST_AUTO_TEST_CASE(an_order_passes_exactly_if_it_gives_the_right_bytes) {
  std::mt19937_64 random{13};
  ferry::detail::run_checker checker;
  ferry::fusion::runs runs;
  std::array<int, 2> verdicts{};
  for (int round = 0; round < 2000; ++round) {
    std::vector<extent> batch = ferry::detail::random_extents(random, false);
    batch.resize(std::min<std::size_t>(batch.size(), 20));
    runs.clear();
    ferry::fusion::adjacent::fuse({batch}, runs);
    BOOST_TEST_INFO_SCOPE("round " << round);
    BOOST_TEST(!checker.broken_law({batch}, runs));
    if (batch.empty()) continue;
    scripted swapped;
    for (std::size_t run = 0; run < runs.size(); ++run)
      swapped.answer.emplace_back(runs[run].begin(), runs[run].end());
    std::swap(swapped.answer[random() % runs.size()], swapped.answer[random() % runs.size()]);
    runs.clear();
    swapped.fuse({batch}, runs);
    const bool passes = checker.broken_law({batch}, runs) == nullptr;
    BOOST_TEST(passes == gives_the_right_bytes(batch, swapped.answer));
    ++verdicts[passes ? 1 : 0];
  }
  BOOST_TEST((verdicts[0] > 100 && verdicts[1] > 100));
}

// A check of every pair would not finish.
BOOST_AUTO_TEST_CASE(many_nested_runs_are_checked) {
  constexpr std::size_t count = 300'000;
  std::vector<extent> batch(count);
  for (std::size_t i = 0; i < count; ++i) batch[i] = {1, 1 + i, 2 * (count - i)};
  ferry::fusion::runs runs;
  ferry::fusion::none::fuse({batch}, runs);
  BOOST_TEST(!ferry::detail::run_checker{}.broken_law({batch}, runs));
}

BOOST_AUTO_TEST_SUITE_END()
