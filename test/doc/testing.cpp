// The code of doc/testing.md.

#include "support/support.hpp"

#include <ferry/testing/checker.hpp>

BOOST_AUTO_TEST_SUITE(doc_testing)

namespace {

using host = ferry::backend::host;

template <ferry::transfer_engine Engine>
std::vector<int> round_trip(Engine& gpu, const std::vector<int>& values) {
  Engine side = gpu.fork();
  auto d = gpu.template allocate<int>(values.size());
  std::vector<int> back(values.size());
  gpu.upload(values, d);
  side.download(d, back);  // the bug: side.wait(gpu.record()) must come first
  return back;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_race_is_found) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    ferry::testing::checker check{seed};
    ferry::basic_engine<ferry::backend::host> gpu;
    round_trip(gpu, {1, 2, 3});
    const std::string found = check.report();  // your test asserts that it is empty
    BOOST_TEST(found.find("ferry: race: upload at ") != std::string::npos, found);
    BOOST_TEST(found.find(" writes 12 bytes of device memory, and download at ") !=
               std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(own_code_is_declared) {
  ferry::testing::checker check;
  ferry::basic_engine<host> gpu;
  auto d = gpu.allocate<int>(1);
  std::vector<int> back(1);

  host::enqueue(gpu.stream(), [view = d.view()] {  // where a kernel would stand
    ferry::testing::writes(view);
    *view.data() = 7;
  });
  const ferry::pending read = gpu.download_async(d, back);
  ferry::testing::reads(back);  // a race, since `read` is not done

  BOOST_TEST(check.findings().size() == 1U);
  BOOST_TEST(back[0] == 7);
}

BOOST_AUTO_TEST_CASE(a_graph_is_replayed) {
  ferry::testing::checker check;
  ferry::basic_engine<host> gpu;
  auto d = gpu.allocate<int>(1);

  const ferry::testing::graph step = check.capture(gpu.stream(), [&] { gpu.fill(d, 7); });
  step.launch(gpu.stream());

  BOOST_TEST(gpu.to_host(d)[0] == 7);
  BOOST_TEST(check.report() == "");
}

BOOST_AUTO_TEST_SUITE_END()
