// The manual on block pools and prepared batches, with checks of what it says.

#include "support/support.hpp"

#include <ferry/blocks.hpp>
#include <ferry/prepared.hpp>

#include <numeric>

BOOST_AUTO_TEST_SUITE(doc_blocks)

using namespace test;

FERRY_TEST(a_paged_cache) {
  engine<Backend> gpu;
  constexpr std::size_t n = 4;
  constexpr std::size_t m = 6;
  std::vector<ferry::device_buffer<int>> layers;
  std::vector<std::vector<int>> host_layers;
  for (int layer = 0; layer < 6; ++layer) {
    layers.push_back(gpu.template zeros<int>(8 * n));
    std::vector<int>& values = host_layers.emplace_back(8 * m);
    std::iota(values.begin(), values.end(), 100 * layer);
  }
  const auto before = host_layers;
  const std::vector from{2, 5};
  const auto to = std::views::iota(0, 2);

  const auto cache = ferry::blocks(gpu, layers, {.length = n});
  const auto spill = ferry::blocks(gpu, host_layers, {.length = n, .stride = m});
  ferry::pending q = gpu.upload_async(spill.select(from), cache.select(to));
  q.wait();
  gpu.download(cache.planes(4, 2).select(to), spill.planes(4, 2).select(from));
  gpu.copy(cache.select({0, 1}), cache.select({6, 7}));

  BOOST_TEST((host_layers == before));

  engine<Backend> side = gpu.fork();
  side.wait(gpu.record());
  std::vector<ferry::pending> sent;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    sent.push_back(
        side.upload_async(spill.planes(layer, 1).select(from), cache.planes(layer, 1).select(to)));
    gpu.wait(side.record());  // the next kernel on `gpu` sees this layer
    BOOST_TEST(gpu.to_host(layers[layer])[0] == before[layer][2 * m]);
  }
  BOOST_TEST(same(gpu.to_host(layers[3].subspan(6 * n)),
                  std::array{312, 313, 314, 315, 330, 331, 332, 333}));
}

FERRY_TEST(an_embedding_lookup) {
  engine<Backend> gpu;
  constexpr std::size_t width = 2;
  const std::vector embeddings{0.0F, 0.5F, 1.0F, 1.5F, 2.0F, 2.5F};
  const auto tokens = gpu.to_device(std::array{2, -1, 2, 1});
  auto rows = gpu.template zeros<float>(tokens.size() * width);

  const auto table = ferry::blocks(gpu, embeddings, {.length = width});
  gpu.upload(table.select(tokens), rows);

  BOOST_TEST(same(gpu.to_host(rows), std::array{2.0F, 2.5F, 0.0F, 0.0F, 2.0F, 2.5F, 1.0F, 1.5F}));
}

FERRY_TEST(a_prepared_batch) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(2);
  const std::array borrowed{5};
  ferry::write_batch writes;
  writes.write(ferry::borrow(borrowed), device);
  writes.write(std::array{6}, device.subspan(1));

  const ferry::prepared_batch step = ferry::prepare(gpu, writes);  // or reads
  gpu.submit(step);                           // borrowed sources are read as they are now
  ferry::pending p = gpu.submit_async(step);  // this works under graph capture

  p.wait();
  BOOST_TEST(same(gpu.to_host(device), std::array{5, 6}));
}

BOOST_AUTO_TEST_SUITE_END()
