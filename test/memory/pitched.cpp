#include "support/support.hpp"

#include <array>
#include <numeric>
#include <sstream>

BOOST_AUTO_TEST_SUITE(memory_pitched)

using namespace test;
using ferry::extent2;
using ferry::extent3;
using ferry::host_pitched;
using ferry::pitch_bytes;
using ferry::slice_bytes;

namespace {

using image_view = ferry::device_pitched_view<int>;
using image_buffer = ferry::pitched_buffer<int>;

template <class Pitch>
concept takes_pitch = requires(std::vector<int>& storage, Pitch pitch) {
  host_pitched<int>(storage, ferry::static_extent<4, 4>{}, pitch);
};

static_assert(takes_pitch<pitch_bytes> && takes_pitch<ferry::static_pitch<16>>);
static_assert(!takes_pitch<int> && !takes_pitch<slice_bytes> &&
              !takes_pitch<ferry::static_pitch<12>>);
static_assert(!std::is_convertible_v<int, pitch_bytes>);
static_assert(!ferry::flat_range<image_view> &&
              !std::is_constructible_v<ferry::device_span<int>, image_view>);
static_assert(!std::is_invocable_v<image_view, int, int> &&
              std::is_invocable_v<ferry::host_pitched_view<int>, int, int>);
static_assert(ferry::device_representable<image_view> &&
              !ferry::device_representable<ferry::host_pitched_view<int>>);
static_assert(ferry::rows_aligned_to<image_buffer&, 256> &&
              !ferry::rows_aligned_to<image_view, 16>);
static_assert(
    std::is_convertible_v<image_buffer::view_type, ferry::device_pitched_view<const int>>);
static_assert(!std::is_convertible_v<image_view, image_buffer::view_type>);

template <std::size_t Size>
void pitch_suits(auto& gpu) {
  for (const std::size_t width : {1U, 85U, 1366U}) {
    const auto volume = gpu.template allocate_pitched<std::array<char, Size>>(extent3{width, 3, 2});
    const std::size_t pitch = volume.pitch().value;
    BOOST_TEST((pitch >= width * Size && pitch < width * Size + 1024));
    BOOST_TEST((pitch % 256 == 0 && pitch % Size == 0));
    BOOST_TEST(ferry::detail::address_of(volume.data()) % 256 == 0U);
    BOOST_TEST(volume.slice_pitch().value == 3 * pitch);
    BOOST_TEST(volume.size() == width * 6);
  }
}

}  // namespace

FERRY_TEST(a_buffers_pitch_suits_any_element) {
  engine<Backend> gpu;
  pitch_suits<1>(gpu);
  pitch_suits<3>(gpu);
  pitch_suits<12>(gpu);
  pitch_suits<32>(gpu);
}

FERRY_TEST(buffers_print_move_and_give_rows) {
  engine<Backend> gpu;
  auto first = gpu.template allocate_pitched<int>(ferry::static_extent<100, 3>{});
  std::ostringstream text;
  std::ostringstream address;
  text << first;
  address << first.data();
  BOOST_TEST(text.str() == "100 x 3 of 4 bytes, pitch 512, at " + address.str());

  auto second = std::move(first);
  BOOST_TEST(first.empty());  // NOLINT(bugprone-use-after-move)
  gpu.fill(second, 1);
  gpu.fill(second.row(1), 2);
  second.used_on(gpu.stream());
  BOOST_TEST(all_are(gpu.to_host(second.row(1)), 2));
  BOOST_TEST(all_are(gpu.to_host(second.row(2)), 1));
  FERRY_CHECK_ERROR(second.row(3), out_of_range, "outside its parent");
}

BOOST_AUTO_TEST_CASE(views_address_by_their_own_pitches) {
  std::vector<int> storage(200);
  std::iota(storage.begin(), storage.end(), 0);
  const auto volume =
      host_pitched<int>(storage, extent3{4, 3, 2}, pitch_bytes{40}, slice_bytes{400});
  BOOST_TEST(volume(3, 2, 1) == 123);
  BOOST_TEST(volume.slice(1)(1, 2) == 121);
  BOOST_TEST(same(volume.row(1, 1), std::array{110, 111, 112, 113}));
  const auto inner =
      volume.subview({.x = 1, .y = 1, .z = 1}, {.width = 2, .height = 2, .depth = 1});
  BOOST_TEST(inner(1, 1) == 122);
  BOOST_TEST(
      inner.subview(ferry::static_offset<1, 0, 0>{}, ferry::static_extent<1, 2, 1>{})(0, 1) == 122);
  BOOST_TEST(host_pitched<int>(storage, {5, 2})(0, 1) == 5);
  static_assert(
      std::is_const_v<decltype(host_pitched<int>(std::as_const(storage), {1, 1}))::element_type>);
}

BOOST_AUTO_TEST_CASE(impossible_layouts_are_refused) {
  std::vector<int> storage(26);
  const extent2 size{6, 3};
  const extent3 volume{2, 2, 2};
  BOOST_TEST(host_pitched<int>(storage, size, pitch_bytes{40}).size() == 18U);
  FERRY_CHECK_ERROR(host_pitched<int>(std::span{storage}.first(25), size, pitch_bytes{40}),
                    out_of_range, "the storage is shorter than the view: 100 bytes for 104");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, size, pitch_bytes{20}), invalid_argument,
                    "the pitch is below the row: 20 bytes for 24");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, size, ferry::static_pitch<20>{}), invalid_argument,
                    "the pitch is below the row");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, size, pitch_bytes{26}), invalid_argument,
                    "the pitch is not a multiple of the alignment");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, size, pitch_bytes{1LL << 31}), invalid_argument,
                    "the pitch is over the device limit");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, volume, pitch_bytes{8}, slice_bytes{12}),
                    invalid_argument, "the slice pitch is below the slice");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, volume, pitch_bytes{8}, slice_bytes{18}),
                    invalid_argument, "the slice pitch is not a multiple");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, {SIZE_MAX / 2, 1}), size_overflow,
                    "the extent overflows a size");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, {4, SIZE_MAX / 8}), size_overflow,
                    "the extent overflows a size");
  FERRY_CHECK_ERROR(host_pitched<int>(storage, {-1, 1}), invalid_argument, "negative");
  FERRY_CHECK_ERROR(host_pitched<int>(ferry::as_bytes(storage).subspan(1), {1, 1}),
                    invalid_argument, "alignment of 4");
  FERRY_CHECK_ERROR(ferry::device_pitched<int>(static_cast<int*>(nullptr), size), invalid_argument,
                    "null pointer");

  const auto view = host_pitched<int>(storage, size);
  BOOST_TEST(view.subview({6, 3}, {0, 0}).empty());
  FERRY_CHECK_ERROR(view.subview({5, 1}, {2, 2}), out_of_range,
                    "the subview is outside its parent: 2 x 2 at (5, 1) in 6 x 3");
  FERRY_CHECK_ERROR(view.subview({0, SIZE_MAX}, {1, 2}), out_of_range, "outside its parent");
}

FERRY_TEST(alignment_is_checked_before_the_type_claims_it) {
  engine<Backend> gpu;
  auto image = gpu.template allocate_pitched<int>({16, 4});
  const auto part = image.subview({.x = 4}, {4, 4});
  static_assert(ferry::rows_aligned_to<decltype(part.template aligned<16>()), 16>);
  BOOST_TEST(part.template aligned<16>().data() == image.data() + 4);
  FERRY_CHECK_ERROR(part.template aligned<32>(), invalid_argument, "32 bytes");
  FERRY_CHECK_ERROR(part.template aligned<512>(), invalid_argument,
                    "the pitch is not a multiple of the alignment");
}

BOOST_AUTO_TEST_SUITE_END()
