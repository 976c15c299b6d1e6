// What a user's function throws comes out of the call as it was thrown.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <new>
#include <span>

BOOST_AUTO_TEST_SUITE(pipeline_exceptions)

using namespace test;

namespace {

struct pool_full : std::bad_alloc {
  [[nodiscard]] const char* what() const noexcept override { return "mine"; }
};

struct own_kind : ferry::error {
  own_kind() : ferry::error{ferry::errc::out_of_memory, "mine"} {}
};

template <class Backend, class Exception>
void comes_out_of_every_call(const Exception& thrown) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(10);
  const auto raise = [&](auto&&...) { throw thrown; };
  const auto unchanged = [&](const Exception& caught) {
    return std::string_view{caught.what()} == thrown.what();
  };
  const auto source = ferry::source<int>(10, raise);
  const auto sink = ferry::sink<int>(raise);
  const auto nothing = [](auto&) {};
  BOOST_CHECK_EXCEPTION(static_cast<void>(gpu.to_device(source)), Exception, unchanged);
  BOOST_CHECK_EXCEPTION(gpu.download(device, sink), Exception, unchanged);
  BOOST_CHECK_EXCEPTION(gpu.for_each_chunk(ferry::inputs(source), ferry::outputs(), {}, nothing),
                        Exception, unchanged);
  BOOST_CHECK_EXCEPTION(gpu.for_each_chunk(ferry::inputs(device), ferry::outputs(), {}, raise),
                        Exception, unchanged);
  BOOST_CHECK_EXCEPTION(
      gpu.for_each_chunk(ferry::inputs(device), ferry::outputs(), {.on_progress = raise}, nothing),
      Exception, unchanged);

  auto side = gpu.fork();
  const auto nested = ferry::source<int>(10, [&](std::span<int>) { side.download(device, sink); });
  BOOST_CHECK_EXCEPTION(static_cast<void>(gpu.to_device(nested)), Exception, unchanged);
  BOOST_TEST(all_are(gpu.to_host(device), 0));
}

}  // namespace

FERRY_UNCHECKED_TEST(no_exception_of_a_users_is_replaced) {
  comes_out_of_every_call<Backend>(pool_full{});
  comes_out_of_every_call<Backend>(std::bad_alloc{});
  comes_out_of_every_call<Backend>(own_kind{});
  comes_out_of_every_call<Backend>(ferry::error{ferry::errc::cancelled, "mine"});
}

BOOST_AUTO_TEST_SUITE_END()
