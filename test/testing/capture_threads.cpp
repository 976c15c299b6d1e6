// The checker's rule that no thread may use a stream which another thread captures.

#include "support/support.hpp"

#include <thread>

BOOST_AUTO_TEST_SUITE(testing_capture_threads)

using namespace test;
using ferry::backend::host;

namespace {

template <class Action>
void on_another_thread(Action action) {
  std::thread{action}.join();
}

/// What a free that reaches into any stream does.
void record_in_a_free(ferry::stream_ref stream) {
  const ferry::detail::driver_ptr device = host::open(0, std::nullopt);
  const ferry::detail::driver_scope scope{*device, "free"};
  const ferry::detail::recorded_event unused{device, stream};
}

verdict finds_one_misuse(ferry::testing::checker& check, std::string_view call) {
  const auto found = check.findings();
  if (found.size() != 1) return failure(std::to_string(found.size()) + " findings");
  return found[0].kind == ferry::testing::flaw::misuse && found[0].first.name == call &&
         found[0].text.find("another thread captures") != std::string::npos;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_free_is_found_before_during_and_after_the_capture) {
  for (int moment = 0; moment < 3; ++moment) {
    ferry::testing::checker check;
    const engine<host> gpu;
    const ferry::stream_ref stream = gpu.stream();
    const auto free_at = [&](int now) {
      if (now == moment) on_another_thread([&] { record_in_a_free(stream); });
    };
    free_at(0);
    static_cast<void>(check.capture(stream, [&] { free_at(1); }));
    free_at(2);
    BOOST_TEST(finds_one_misuse(check, "free"), "moment " << moment);
  }
}

BOOST_AUTO_TEST_CASE(naming_the_stream_is_found_only_during_the_capture) {
  ferry::testing::checker check;
  engine<host> gpu;
  engine<host> side = gpu.fork();
  const ferry::stream_ref stream = gpu.stream();
  const auto follow = [&] { on_another_thread([&] { side.wait(stream); }); };
  follow();
  static_cast<void>(check.capture(stream, [] {}));
  follow();
  BOOST_TEST(check.report() == "");
  static_cast<void>(check.capture(stream, follow));
  BOOST_TEST(finds_one_misuse(check, "wait"));
}

BOOST_AUTO_TEST_CASE(a_call_of_its_engine_hands_a_stream_to_another_thread) {
  for (const bool calls_first : {true, false}) {
    ferry::testing::checker check;
    engine<host> gpu;
    engine<host> side = gpu.fork();
    const ferry::stream_ref stream = side.stream();
    // This thread made the fork's last call, so `trim` records an event on its stream.
    BOOST_TEST(gpu.allocate<int>(1).data() != nullptr);
    gpu.trim();
    on_another_thread(
        [&] { static_cast<void>(check.capture(calls_first ? side.stream() : stream, [] {})); });
    BOOST_TEST((calls_first ? verdict{check.report().empty()} : finds_one_misuse(check, "trim")));
  }
}

BOOST_AUTO_TEST_SUITE_END()
