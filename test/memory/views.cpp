#include "core/representable_cases.hpp"
#include "support/support.hpp"

#include <array>
#include <limits>
#include <numeric>

BOOST_AUTO_TEST_SUITE(memory_views)

using namespace test;

namespace {

template <class X>
concept indexable_on_host = requires(X x) { x[0]; };
template <class X>
concept has_subspan = requires(X&& x) { std::forward<X>(x).subspan(0, 1); };

static_assert(!indexable_on_host<ferry::device_span<int>> &&
              !indexable_on_host<ferry::device_ptr<int>>);
static_assert(!indexable_on_host<ferry::device_buffer<int>> &&
              !ferry::host_range<ferry::device_span<int>>);
static_assert(has_subspan<ferry::device_buffer<int>&> && !has_subspan<ferry::device_buffer<int>>);
static_assert(has_subspan<ferry::pinned_buffer<int>&> && !has_subspan<ferry::pinned_buffer<int>>);
static_assert(!std::is_convertible_v<ferry::device_buffer<int>, ferry::device_span<const int>>);
static_assert(!std::is_convertible_v<const ferry::device_buffer<int>&, ferry::device_span<int>>);
static_assert(!std::is_convertible_v<ferry::device_span<const int>, ferry::device_span<int>>);
static_assert(!std::is_convertible_v<std::span<int>, ferry::device_span<int>>);
static_assert(!std::is_copy_constructible_v<ferry::host_buffer<int>>);
static_assert(std::is_trivially_copyable_v<ferry::device_span<int>>);
static_assert(std::ranges::contiguous_range<ferry::host_buffer<int>>);
static_assert(std::ranges::borrowed_range<ferry::pinned_span<int>>);

constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();

}  // namespace

FERRY_TEST(sub_views_stay_inside_their_parent) {
  engine<Backend> gpu;
  auto device = gpu.template allocate<int>(10);
  auto pinned = gpu.template allocate_pinned<int>(10);
  const auto check = [](auto& buffer) {
    BOOST_TEST(buffer.subspan(3).size() == 7U);
    BOOST_TEST(buffer.subspan(3, 2).data() == buffer.data() + 3);
    BOOST_TEST(buffer.subspan(10).empty());
    BOOST_TEST(buffer.view().first(4).size_bytes() == 16U);
    FERRY_CHECK_ERROR(buffer.subspan(11), out_of_range, "offset 11", "view of 10");
    FERRY_CHECK_ERROR(buffer.subspan(8, 3), out_of_range, "3 elements at offset 8", "view of 10");
    FERRY_CHECK_ERROR(buffer.subspan(2, huge), out_of_range, "offset 2");
    FERRY_CHECK_ERROR(buffer.subspan(-1), invalid_argument, "-1", "negative");
  };
  check(device);
  check(pinned);
  static_assert(decltype(device.view().template first<4>())::extent == 4);
  FERRY_CHECK_ERROR(device.view().template first<11>(), out_of_range, "11 elements");
}

BOOST_AUTO_TEST_CASE(a_pointer_and_a_count_are_checked) {
  int value = 0;
  int* const null = nullptr;
  BOOST_TEST(ferry::device_span<int>(null, 0).empty());
  FERRY_CHECK_ERROR(ferry::device_span<int>(null, 5), invalid_argument, "null pointer", "5");
  FERRY_CHECK_ERROR(ferry::pinned_span<int>(null, 5), invalid_argument, "null pointer", "5");
  FERRY_CHECK_ERROR(ferry::device_span<int>(&value, huge / 2), size_overflow, "of 4 bytes");
  FERRY_CHECK_ERROR((ferry::device_span<int, 2>(&value, 1)), out_of_range, "static extent of 2");
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  FERRY_CHECK_ERROR(ferry::device_span<int>(reinterpret_cast<int*>(huge - 7), 4), size_overflow,
                    "address");
}

BOOST_AUTO_TEST_CASE(device_pointers_do_arithmetic) {
  std::array<int, 8> storage{};
  const ferry::device_ptr<int> first{storage.data()};
  const ferry::device_ptr<const int> last = first + 7;
  BOOST_TEST(last.get() == &storage[7]);
  BOOST_TEST(((first + 7) - first == 7));
  BOOST_TEST((last - 7 == first));
  BOOST_TEST(!ferry::device_ptr<int>{});
  BOOST_TEST(ferry::device_span<int>(first, 8).data() == storage.data());
}

FERRY_TEST(view_as_keeps_space_and_constness) {
  engine<Backend> gpu;
  std::vector<std::uint32_t> host{1, 2, 3};
  auto device = gpu.template zeros<float>(3);
  const auto pinned = gpu.template allocate_pinned<int>(2);
  static_assert(
      std::is_same_v<decltype(ferry::as_bytes(device)), ferry::device_span<const std::byte>>);
  static_assert(
      std::is_same_v<decltype(ferry::view_as<char>(pinned)), ferry::pinned_span<const char>>);
  static_assert(std::is_same_v<decltype(ferry::as_writable_bytes(host)), std::span<std::byte>>);

  gpu.upload(ferry::as_bytes(host), ferry::as_writable_bytes(device));
  BOOST_TEST(same(gpu.to_host(ferry::view_as<std::uint32_t>(device)), host));
  FERRY_CHECK_ERROR(ferry::view_as<double>(device), invalid_argument, "12 bytes", "of 8");
  FERRY_CHECK_ERROR(ferry::view_as<double>(device.subspan(1)), invalid_argument, "alignment of 8");
}

FERRY_TEST(buffers_move_their_memory) {
  engine<Backend> gpu;
  const auto check = [](auto first) {
    const auto* const data = first.data();
    auto second = std::move(first);
    BOOST_TEST(first.empty());  // NOLINT(bugprone-use-after-move)
    first = std::move(second);
    BOOST_TEST(first.data() == data);
    BOOST_TEST(first.size() == 5U);
  };
  check(gpu.template allocate<int>(5));
  check(gpu.template allocate_pinned<int>(5));
  check(ferry::host_buffer<int>{5});
}

BOOST_AUTO_TEST_CASE(host_buffers_are_aligned_and_checked) {
  struct alignas(128) line {
    int value;
  };
  for (const std::size_t count : {std::size_t{3}, 3 * mib / sizeof(line)}) {
    ferry::host_buffer<line> lines{count};
    lines[count - 1].value = 7;
    BOOST_TEST(ferry::detail::address_of(lines.data()) % 128 == 0U);
    BOOST_TEST(lines.end()[-1].value == 7);
  }
  FERRY_CHECK_ERROR(ferry::host_buffer<int>{huge}, size_overflow, "host_buffer");
  FERRY_CHECK_ERROR(ferry::host_buffer<char>{huge / 4}, out_of_memory, "host_buffer");
}

BOOST_AUTO_TEST_SUITE_END()
