// The one translation unit that compiles Boost.Test.

#define BOOST_TEST_MODULE ferry
#define BOOST_TEST_NO_MAIN
#define BOOST_TEST_ALTERNATIVE_INIT_API
#include <boost/test/included/unit_test.hpp>

#include <ferry/backend/gpu.hpp>

#include <string_view>

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view{argv[1]} == "--has-gpu") {
    return ferry::backend::gpu::device_count() > 0 ? 0 : 1;
  }
  return boost::unit_test::unit_test_main(init_unit_test, argc, argv);
}
