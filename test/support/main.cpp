// The one translation unit that compiles Boost.Test.

#define BOOST_TEST_MODULE ferry
#define BOOST_TEST_NO_MAIN
#define BOOST_TEST_ALTERNATIVE_INIT_API
#include <boost/test/included/unit_test.hpp>

#include <ferry/backend/gpu.hpp>

#include <cstdlib>
#include <string_view>

int main(int argc, char** argv) {
  // Streams that share a hardware queue wait for each other, which a held one would show.
  ::setenv("CUDA_DEVICE_MAX_CONNECTIONS", "32", 0);
  if (argc == 3 && std::string_view{argv[1]} == "--has-gpus") {
    return ferry::backend::gpu::device_count() >= argv[2][0] - '0' ? 0 : 1;
  }
  return boost::unit_test::unit_test_main(init_unit_test, argc, argv);
}
