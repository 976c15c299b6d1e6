// The cost of compiling the README's program.

#include "rows.hpp"
#include "timing.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

const std::string root = "'" BENCH_ROOT "'";

void run(const std::string& command) {
  if (std::system(command.c_str()) != 0) throw std::runtime_error{"failed: " + command};
}

auto compiling(const std::string& compiler, const std::string& tree, const std::string& source,
               const std::string& object = "/dev/null") {
  return [command = compiler + " -std=c++20 -O2 -I" + tree + "/include " BENCH_INCLUDES " -c " +
                    source + " -o " + object] { run(command); };
}

/// A folder with the headers and the examples of version 0.1, from the history of the checkout.
struct released_tree {
  released_tree() {
    std::filesystem::create_directory(path);
    run("git -C " + root + " archive 68a5361b6413 include examples | tar -x -C " + path);
  }
  released_tree(const released_tree&) = delete;
  released_tree& operator=(const released_tree&) = delete;
  ~released_tree() { std::filesystem::remove_all(path); }

  const std::string path =
      std::filesystem::temp_directory_path() / ("ferry-0.1-" + std::to_string(::getpid()));
};

/// The bytes of machine code in a program, as the host compiler emits it.
double code_bytes(const std::string& source, const std::string& folder) {
  compiling("'" BENCH_CXX "'", root, source, folder + "/code.o")();
  run("size -A " + folder + "/code.o | awk '/^.text/ { sum += $2 } END { print sum }' >" + folder +
      "/size");
  double bytes = 0;
  std::ifstream{folder + "/size"} >> bytes;
  return bytes;
}

}  // namespace

void compile(report& out) {
  const released_tree released;
  const std::string first = "/examples/first.cpp";
  for (const auto& [name, compiler] :
       {std::pair{"nvcc", "'" BENCH_NVCC "' -x cu"}, {"host compiler", "'" BENCH_CXX "'"}}) {
    const auto [now, with_all_headers, before, thrust] = race(
        compiling(compiler, root, root + first), compiling(compiler, root, released.path + first),
        compiling(compiler, released.path, released.path + first),
        compiling("'" BENCH_NVCC "'", root, root + "/bench/first_with_thrust.cu"));
    out.add({name,
             0,
             now,
             {{"0.1", before}, {"thrust", thrust}, {"with ferry.hpp", with_all_headers}},
             time_within(now, {"0.1", before}, 0.7)});
  }

  const double usual = code_bytes(root + first, released.path);
  const double least = code_bytes(root + "/bench/first_minimal.cpp", released.path);
  out.add({"code of a minimal engine",
           0,
           0,
           {},
           {least <= 0.6 * usual, fixed(least / 1000, 1) + " kB, " + fixed(100 * least / usual, 0) +
                                      "% of the default's " + fixed(usual / 1000, 1) +
                                      " kB, needs 60%"}});
}

}  // namespace bench
