// The one translation unit that compiles Boost.Test.

#define BOOST_TEST_MODULE ferry
#define BOOST_TEST_NO_MAIN
#define BOOST_TEST_ALTERNATIVE_INIT_API
#include <unistd.h>
#include <boost/test/included/unit_test.hpp>

#include "child.hpp"

#include <ferry/backend/gpu.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>

namespace {

std::map<std::string, int (*)()>& child_programs() {
  static std::map<std::string, int (*)()> all;
  return all;
}

}  // namespace

test::child_program::child_program(std::string name, int (*body)()) : name_{std::move(name)} {
  child_programs()[name_] = body;
}

std::string test::child_program::run() const {
  // These programs leave things to the end of the process, on purpose.
  const std::string command = "LSAN_OPTIONS=detect_leaks=0 /proc/" + std::to_string(::getpid()) +
                              "/exe --child '" + name_ + "' 2>&1";
  std::FILE* const output = ::popen(command.c_str(), "r");
  if (output == nullptr) return "it did not start";
  std::string printed;
  for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), output) != nullptr;)
    printed += line.data();
  return "status " + std::to_string(::pclose(output)) + (printed.empty() ? "" : "\n") + printed;
}

int test::child_program::start(const std::string& name) {
  ::alarm(60);
  return child_programs().at(name)();
}

int main(int argc, char** argv) {
  if (argc == 3 && std::string_view{argv[1]} == "--has-gpus") {
    return ferry::backend::gpu::device_count() >= argv[2][0] - '0' ? 0 : 1;
  }
  if (argc == 3 && std::string_view{argv[1]} == "--child")
    return test::child_program::start(argv[2]);
  return boost::unit_test::unit_test_main(init_unit_test, argc, argv);
}
