#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/interop/range_v3.hpp>
#include <ferry/pipeline.cuh>

#include <range/v3/view/stride.hpp>
#include <range/v3/view/zip.hpp>

#include <list>
#include <ranges>

BOOST_AUTO_TEST_SUITE(interop_range_v3)

using namespace test;
namespace rv = ranges::views;

namespace {

struct pair_of {
  std::uint32_t word;
  std::uint8_t byte;
};

struct product {
  __host__ __device__ std::uint32_t operator()(pair_of p) const { return p.word * p.byte; }
};

struct square {
  std::uint32_t operator()(std::uint32_t x) const { return x * x; }
};

static_assert(ferry::lazy_range_of<words&> && !ferry::lazy_range_of<words&, double>);
static_assert(!ferry::lazy_range_of<decltype(rv::iota(0))>);

}  // namespace

FERRY_TEST(views_are_sources) {
  at_every_size<Backend>(4, [](auto& gpu, std::size_t count) {
    const auto end = static_cast<std::uint32_t>(3 * count);
    words wanted;
    for (std::uint32_t x = 0; x < end; x += 3) wanted.push_back(x * x);
    const auto squares = ferry::lazy(rv::iota(0U, end) | rv::stride(3) | rv::transform(square{}));
    BOOST_TEST(same(gpu.to_host(gpu.to_device(squares)), wanted));

    const std::list<std::uint32_t> linked(wanted.begin(), wanted.end());
    const auto walked = ferry::lazy(linked);
    for (int again = 0; again < 2; ++again)
      BOOST_TEST(same(gpu.to_host(gpu.to_device(walked)), wanted));

    const bytes factors = random_bytes(count);
    words out(count);
    gpu.run(ferry::pipeline<pair_of>{} | ferry::map(product{}),
            ferry::lazy<pair_of>(rv::zip(wanted, factors)), out);
    for (std::size_t i = 0; i < count; ++i) wanted[i] *= factors[i];
    BOOST_TEST(same(out, wanted));
  });
}

FERRY_TEST(the_manuals_view) {
  engine<Backend> gpu;
  const words samples{1, 2, 3, 4, 5};
  const auto every_other = gpu.to_device(ferry::lazy(samples | ranges::views::stride(2)));
  BOOST_TEST(same(gpu.to_host(every_other), words{1, 3, 5}));
}

FERRY_TEST(standard_views_are_too) {
  engine<Backend> gpu;
  BOOST_TEST(same(gpu.to_host(gpu.to_device(
                      ferry::lazy(std::views::transform(std::views::iota(1U, 4U), square{})))),
                  words{1, 4, 9}));
}

FERRY_TEST(rows_chunks_and_tiles_are_views) {
  engine<Backend> gpu;
  const words values{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
  auto image = gpu.to_device(ferry::host_pitched<const std::uint32_t>(values, {5, 3}));
  std::vector<words> got;
  const auto collect = [&]<class Parts>(const Parts& parts) {
    static_assert(ranges::random_access_range<Parts> && ranges::view_<Parts>);
    got.clear();
    for (const auto& part : parts) {
      const auto back = gpu.to_host(part);
      got.emplace_back(back.begin(), back.end());
    }
  };
  collect(ferry::views::rows(image) | rv::stride(2));
  BOOST_TEST((got == std::vector<words>{{0, 1, 2, 3, 4}, {10, 11, 12, 13, 14}}));
  collect(ferry::views::tiles(image, {3, 2}));
  BOOST_TEST((got == std::vector<words>{{0, 1, 2, 5, 6, 7}, {3, 4, 8, 9}, {10, 11, 12}, {13, 14}}));
  collect(ferry::views::chunks(image.row(1), 2));
  BOOST_TEST((got == std::vector<words>{{5, 6}, {7, 8}, {9}}));
  BOOST_TEST(ferry::views::chunks(values, 4)[3].size() == 3U);
  BOOST_TEST(ferry::views::rows(ferry::host_pitched<const std::uint32_t>(
                 values, ferry::extent3{1, 3, 5}))[7][0] == 7U);
  FERRY_CHECK_ERROR(ferry::views::chunks(values, 0), invalid_argument, "the length is 0");
  FERRY_CHECK_ERROR(ferry::views::tiles(image, {0, 1}), invalid_argument, "empty");
}

BOOST_AUTO_TEST_SUITE_END()
