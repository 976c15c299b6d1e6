#include "rows.hpp"
#include "timing.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

auto compiling(const std::string& compiler, const std::string& source) {
  const std::string root = "'" BENCH_ROOT "'/";
  return [command = compiler + " -std=c++20 -O2 -I" + root + "include " BENCH_INCLUDES " -c " +
                    root + source + " -o /dev/null"] {
    if (std::system(command.c_str()) != 0) throw std::runtime_error{"failed: " + command};
  };
}

}  // namespace

void compile(report& out) {
  const auto [by_nvcc, by_host, thrust] =
      race(compiling("'" BENCH_NVCC "' -x cu", "examples/first.cpp"),
           compiling("'" BENCH_CXX "'", "examples/first.cpp"),
           compiling("'" BENCH_NVCC "'", "bench/first_with_thrust.cu"));
  out.add({"nvcc", 0, by_nvcc, {{"thrust", thrust}}, time_within(by_nvcc, {"thrust", thrust}, 1)});
  out.add({"host compiler",
           0,
           by_host,
           {{"thrust", thrust}},
           time_within(by_host, {"thrust", thrust}, 1)});
}

}  // namespace bench
