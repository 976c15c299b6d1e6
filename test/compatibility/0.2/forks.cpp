// Forks that name their own streams, and guards that overlap.

#include "../0.1/program.hpp"

#include <span>
#include <vector>

namespace {

template <class Backend>
void all() {
  expect(ferry::options{}.protect_forks);
  ferry::basic_engine<Backend> gpu{ferry::options{.protect_forks = false}};
  auto side = gpu.fork();
  std::vector<int> values{1, 2, 3};
  const auto whole = gpu.pin(values);
  const auto part = side.pin(std::span{values}.first(2));

  auto there = gpu.to_device(part.view());
  side.wait(gpu.record());
  const auto copy = side.clone(ferry::device_span{there.data(), there.size()});
  there.used_on(side.stream());
  there = gpu.template zeros<int>(2);
  expect(holds(side.to_host(copy), {1, 2}));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
