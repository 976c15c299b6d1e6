// Block pools and prepared batches.

#include "../0.1/program.hpp"

#include <ferry/blocks.hpp>
#include <ferry/prepared.hpp>

#include <array>
#include <span>
#include <vector>

namespace {

static_assert(ferry::block_planes<std::vector<std::span<int>>> &&
              !ferry::block_planes<std::vector<int>>);
static_assert(ferry::selectable_ids<ferry::device_span<int>> &&
              !ferry::selectable_ids<std::vector<float>>);

template <class Backend>
void all() {
  ferry::basic_engine<Backend> gpu;
  std::vector<std::vector<int>> host{{1, 0, 2, 0, 3}, {4, 0, 5, 0, 6}};
  auto device = gpu.template zeros<int>(6);
  const ferry::block_layout padded{.length = 1, .stride = 2};
  const ferry::host_block_pool<int> spill = ferry::blocks(gpu, host, padded);
  const ferry::device_block_pool<int> cache =
      ferry::blocks(gpu, {device.first(3), device.subspan(3)}, {.length = 1});
  expect(spill.plane_count() == 2 && spill.block_count() == 3 && spill.block_length() == 1);
  const ferry::device_block_pool<const int> read_only = cache;
  const ferry::selected_blocks auto two = read_only.select({0, 1});
  expect(two.size() == 4);
  gpu.upload_async(spill.select({2, -1}), cache.select({0, 1})).wait();
  const auto ids = gpu.to_device(std::array{0, 3});
  gpu.copy(cache.planes(1, 1).select(ids), cache.planes(0, 1).select({1, 2}));
  expect(refused(ferry::errc::out_of_range, [&] { gpu.synchronize(); }));
  expect(holds(gpu.to_host(device), {3, 6, 0, 6, 0, 0}));

  std::array<int, 2> rows{};
  ferry::write_batch writes;
  ferry::read_batch reads;
  writes.write(spill.select({1}), cache.select({2}));
  reads.read(cache.select({2}), rows);
  const ferry::prepared_batch in = ferry::prepare(gpu, writes, {.route = ferry::route::kernel});
  const ferry::prepared_batch out = ferry::prepare(gpu, reads);
  expect(in.size() == 2 && in.requested_bytes() == 8 && ferry::prepared_batch{}.empty());
  host[0][2] = 9;
  gpu.submit(in);
  gpu.submit_async(out).wait();
  expect(holds(rows, {9, 5}));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
