// Making strided views, and what is refused.

#include "strided/strided_support.hpp"

BOOST_AUTO_TEST_SUITE(strided_views)

using namespace test;
using ferry::device_strided;
using ferry::host_strided;
using ints = std::vector<int>;

BOOST_AUTO_TEST_CASE(permute_slice_and_flip_select_the_elements_that_numpy_does) {
  engine<ferry::backend::host> gpu;
  const ints all = counting_from<int>(0, 24);
  const auto elements = [&](const ferry::host_strided_view<const int>& view) {
    return gpu.to_host(gpu.to_device(view));
  };
  const auto cube = host_strided(all, {2, 3, 4});
  BOOST_TEST(same(cube.strides(), std::vector<std::ptrdiff_t>{12, 4, 1}));
  BOOST_TEST(same(cube.permute({2, 0, 1}).shape(), std::vector<std::size_t>{4, 2, 3}));
  BOOST_TEST(same(elements(cube.permute({2, 0, 1}).slice(0, 1, 1)), ints{1, 5, 9, 13, 17, 21}));
  BOOST_TEST(
      same(elements(cube.slice(0, 1, 1).slice(2, 0, 2, 3).flip(1)), ints{20, 23, 16, 19, 12, 15}));
  BOOST_TEST(same(elements(host_strided<int>(all, {24}).slice(0, 7, 3, -3)), ints{7, 4, 1}));
  BOOST_TEST(same(elements(host_strided<int>(all, {2, 2}, {0, -5})), ints{5, 0, 5, 0}));
  BOOST_TEST(same(elements(host_strided<int>(all, {2}, {-5}, 23)), ints{23, 18}));
  BOOST_TEST(same(elements(host_strided<int>(all, {})), ints{0}));
  BOOST_TEST(cube.flip(0).data() == &all[12]);
  BOOST_TEST(elements(cube.slice(1, 3, 0).flip(1).flip(2)).empty());
  BOOST_TEST(ferry::device_strided_view<int>{}.empty());
}

BOOST_AUTO_TEST_CASE(a_bad_view_is_refused) {
  ints all(24);
  constexpr std::ptrdiff_t huge = std::ptrdiff_t{1} << 62;
  FERRY_CHECK_ERROR(host_strided<int>(all, {5, 5}), out_of_range, "outside its storage",
                    "0 to 100 of 96");
  FERRY_CHECK_ERROR(host_strided<int>(all, {2}, {24}), out_of_range, "outside its storage");
  FERRY_CHECK_ERROR(host_strided<int>(all, {2}, {-2}, 1), out_of_range, "bytes -4 to 8");
  FERRY_CHECK_ERROR(host_strided<int>(all, {1}, {1}, 24), out_of_range, "outside its storage");
  FERRY_CHECK_ERROR(host_strided<int>(all, {2, -3}), invalid_argument, "{2, -3}", "negative");
  FERRY_CHECK_ERROR(host_strided<int>(all, {2, 3}, {1}), invalid_argument, "differ in rank");
  FERRY_CHECK_ERROR(host_strided<int>(all, {huge, huge}, {0, 0}), size_overflow, "overflow");
  FERRY_CHECK_ERROR(host_strided<int>(all, {3}, {huge}), size_overflow, "overflow");
  FERRY_CHECK_ERROR(host_strided<int>(all, {2}, {PTRDIFF_MIN}), size_overflow, "overflow");
  FERRY_CHECK_ERROR(host_strided<int>(all, {SIZE_MAX}), size_overflow, "too large");
  FERRY_CHECK_ERROR(host_strided<int>(std::as_bytes(std::span{all}).subspan(1), {2}),
                    invalid_argument, "alignment");
  FERRY_CHECK_ERROR(device_strided<int>(static_cast<int*>(nullptr), {2}), invalid_argument, "null");
  FERRY_CHECK_ERROR(ferry::convert<double>(host_strided<int>(all, {huge / 4}, {0})), size_overflow,
                    "overflow");

  const auto matrix = host_strided<int>(all, {4, 6});
  for (const ints& order : {ints{0}, ints{0, 0}, ints{0, 2}, ints{-1, 0}, ints{0, 1, 2}})
    FERRY_CHECK_ERROR(matrix.permute(order), invalid_argument, "each of the 2 axes once");
  FERRY_CHECK_ERROR(matrix.flip(-1), out_of_range, "ferry::flip", "no axis -1");
  FERRY_CHECK_ERROR(matrix.slice(1, -2, 2), out_of_range, "2 elements from -2");
  FERRY_CHECK_ERROR(matrix.slice(1, 2, -1), out_of_range, "-1 elements");
  FERRY_CHECK_ERROR(matrix.flip(2), out_of_range, "no axis 2", "{4, 6}");
  FERRY_CHECK_ERROR(matrix.slice(1, 2, 3, 2), out_of_range, "leave axis 1");
  FERRY_CHECK_ERROR(matrix.slice(1, 2, 4, -1), out_of_range, "leave axis 1");
  FERRY_CHECK_ERROR(matrix.slice(1, 7, 0), out_of_range, "leave axis 1");
  FERRY_CHECK_ERROR(matrix.slice(1, 0, 3, huge), out_of_range, "leave axis 1");
  FERRY_CHECK_ERROR(matrix.slice(1, 0, 1, 0), invalid_argument, "step is 0");
}

FERRY_TEST(a_bad_pairing_is_refused_before_anything_moves) {
  engine<Backend> gpu;
  ints host = counting_from<int>(1, 1024);
  auto device = gpu.template zeros<int>(1024);
  const auto matrix = host_strided<int>(host, {4, 6});
  const auto remote = device_strided<int>(device, {6, 4});
  FERRY_CHECK_ERROR(gpu.upload(matrix, remote), out_of_range, "shapes differ: {4, 6} and {6, 4}");
  FERRY_CHECK_ERROR(gpu.upload(matrix, device_strided<int>(device, {1, 4, 6})), out_of_range,
                    "shapes differ");
  FERRY_CHECK_ERROR(gpu.upload(matrix, ferry::device_pitched<int>(device, {4, 6})), out_of_range,
                    "{6, 4}");
  FERRY_CHECK_ERROR(gpu.upload(matrix, device.first(23)), out_of_range, "shorter");
  FERRY_CHECK_ERROR(gpu.upload(host, remote), out_of_range, "1024 elements", "has 24");
  FERRY_CHECK_ERROR(gpu.upload(ferry::source<int>(5, [](std::span<int>) {}),
                               ferry::device_pitched<int>(device, {2, 2})),
                    out_of_range, "5 elements", "2 x 2");
  for (const ints& strides : {ints{0, 1}, ints{5, 1}, ints{-2, 3}}) {
    const auto twice = device_strided<int>(device, {4, 6}, strides);
    FERRY_CHECK_ERROR(gpu.upload(matrix, twice), overlap, "elements overlap");
    FERRY_CHECK_ERROR(gpu.fill(twice, 1), overlap, "elements overlap");
    FERRY_CHECK_ERROR(gpu.download(device.first(24), host_strided<int>(host, {4, 6}, strides)),
                      overlap, "elements overlap");
  }
  const auto square = device_strided<int>(device, {8, 8});
  FERRY_CHECK_ERROR(gpu.copy(square, square.permute({1, 0})), overlap, "overlap");
  FERRY_CHECK_ERROR(
      gpu.copy(ferry::convert<unsigned>(device.first(8)), ferry::view_as<unsigned>(device.view())),
      overlap, "overlap");
  const auto deep = host_strided<int>(host, ints(9, 2));
  FERRY_CHECK_ERROR(gpu.to_device(deep.permute({8, 7, 6, 5, 4, 3, 2, 1, 0})), invalid_argument,
                    "9 axes");
  FERRY_CHECK_ERROR(gpu.upload(matrix.flip(0), device_strided<int>(host.data(), {4, 6})), overlap,
                    "overlap");
  FERRY_CHECK_ERROR(gpu.upload(matrix.flip(0), device_strided<int>(&host[512], {4, 6})),
                    wrong_memory_space, "not device memory");
  const auto dead = [&] {
    auto gone = gpu.template allocate<int>(24);
    return device_strided<int>(gone, {4, 6}).flip(1);
  }();
  FERRY_CHECK_ERROR(gpu.upload(matrix, dead), dangling_view, "destroyed");
  FERRY_CHECK_ERROR(gpu.to_host(ferry::convert<float>(dead)), dangling_view, "destroyed");
  BOOST_TEST(gpu.stats().upload.requests + gpu.stats().download.requests == 0U);
  BOOST_TEST(all_are(gpu.to_host(device), 0));
  BOOST_TEST(same(host, counting_from<int>(1, 1024)));
}

FERRY_TEST(layouts_that_only_interleave_are_taken) {
  engine<Backend> gpu;
  const ints host = counting_from<int>(1, 512);
  auto device = gpu.template zeros<int>(8);
  gpu.upload(std::span{host}.first(6), device_strided<int>(device, {3, 2}, {2, 3}));
  BOOST_TEST(same(gpu.to_host(device), ints{1, 0, 3, 2, 5, 4, 0, 6}));
  const auto all = device_strided<int>(device, {8});
  gpu.copy(all.slice(0, 0, 4, 2), all.slice(0, 7, 4, -2));
  BOOST_TEST(same(gpu.to_host(device), ints{1, 0, 3, 5, 5, 3, 0, 1}));
  // Nine axes, of which two join.
  const auto deep = host_strided<int>(host, ints(9, 2)).permute({7, 8, 6, 5, 4, 3, 2, 1, 0});
  BOOST_TEST(gpu.to_host(gpu.to_device(deep))[1] == 257);
}

BOOST_AUTO_TEST_SUITE_END()
