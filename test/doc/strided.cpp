// The manual on strided views and conversions, with checks of what it says.

#include "strided/strided_support.hpp"

BOOST_AUTO_TEST_SUITE(doc_strided)

using namespace test;

FERRY_TEST(an_image_and_some_weights) {
  engine<Backend> gpu;
  const std::size_t h = 2;
  const int w = 4;
  const std::vector<float> pixels = counting_from<float>(0, 24);
  auto d = gpu.template allocate<float>(24);
  std::vector<float> out(12);
  std::vector<float> floats{1, 257, 259};
  auto weights = gpu.template allocate<__nv_bfloat16>(3);

  const auto chw = ferry::host_strided<float>(pixels, {h, w, 3}).permute({2, 0, 1});
  gpu.upload(chw, d);  // `d` gets three planes
  gpu.download(ferry::device_strided<float>(d, {3, h, w}).slice(2, 0, w / 2, 2).flip(1), out);

  gpu.upload(ferry::convert<__nv_bfloat16>(floats), weights);
  gpu.download(ferry::convert<float>(weights), floats);

  BOOST_TEST(same(out, std::vector<float>{12, 18, 0, 6, 13, 19, 1, 7, 14, 20, 2, 8}));
  BOOST_TEST(same(floats, std::vector<float>{1, 256, 260}));

  const int n = 2;
  const bytes images = counting_from<std::uint8_t>(0, 48);
  const auto nhwc = ferry::host_strided<std::uint8_t>(images, {n, h, w, 3});
  const auto nchw = gpu.to_device(ferry::convert<float>(nhwc.permute({0, 3, 1, 2})));
  BOOST_TEST(same(gpu.to_host(nchw.subspan(31, 3)), std::vector<float>{45, 25, 28}));

  ferry::write_batch writes;
  const std::vector<float> bias{0.5, 2049};
  const auto matrix = ferry::host_strided<float>(pixels, {2, 2});
  auto layer_bias = gpu.template allocate<__half>(2);
  auto layer_matrix = gpu.template allocate<float>(4);

  writes.write(ferry::convert<__half>(bias), layer_bias);  // copies `bias` now
  writes.write(ferry::borrow(matrix.permute({1, 0})), layer_matrix);
  gpu.submit(writes);

  BOOST_TEST(same(gpu.to_host(ferry::convert<float>(layer_bias)), std::vector<float>{0.5, 2048}));
  BOOST_TEST(same(gpu.to_host(layer_matrix), std::vector<float>{0, 2, 1, 3}));
}

BOOST_AUTO_TEST_SUITE_END()
