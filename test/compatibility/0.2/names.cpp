// Names of 0.1 that the programs of 0.1 do not use.

#include "../0.1/program.hpp"

namespace {

template <class Backend>
void all() {
  ferry::basic_engine<Backend> gpu;
  auto side = gpu.fork();
  const ferry::extent2 size{2, 2};
  auto picture = gpu.template allocate_pitched<int>(size);
  gpu.fill(picture, 7);

  const ferry::device_pitched_view<int> view = picture.view();
  expect(view.extent() == size && view.pitch() == picture.pitch());

  side.wait(gpu.record());
  const auto copy = side.clone(view);
  picture.used_on(side.stream());
  picture = {};
  expect(holds(side.to_host(copy), {7, 7, 7, 7}));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
