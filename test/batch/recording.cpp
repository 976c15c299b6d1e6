#include "support/scarcity.hpp"
#include "support/support.hpp"

#include <array>

BOOST_AUTO_TEST_SUITE(batch_recording)

using namespace test;

namespace {

/// The entry that `action`'s failure names.
template <class Action>
std::size_t blamed(Action action) {
  try {
    action();
  } catch (const ferry::error& failure) {
    return failure.entry().value_or(SIZE_MAX);
  }
  return SIZE_MAX;
}

}  // namespace

FERRY_TEST(a_rejected_entry_changes_nothing) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(8);
  std::vector host(9, 1);
  const std::array ids{0, 1, 2};
  ferry::write_batch writes;
  ferry::read_batch reads;
  writes.write(std::array{5}, device);
  reads.read(device.subspan(0, 1), host);

  FERRY_CHECK_ERROR(writes.write(host, device), out_of_range, "write", "8 elements for 9",
                    "entry 1");
  FERRY_CHECK_ERROR(writes.write(ferry::borrow(host), device), out_of_range, "entry 1");
  FERRY_CHECK_ERROR(writes.write(std::span{host.data(), SIZE_MAX / 2}, device), size_overflow,
                    "entry 1");
  FERRY_CHECK_ERROR(writes.write(std::span<int>{static_cast<int*>(nullptr), 2}, device),
                    invalid_argument, "null");
  FERRY_CHECK_ERROR(writes.write_blocks(host, ids, device, ids, 3), out_of_range, "device block 2",
                    "2 blocks", "entry 3");
  FERRY_CHECK_ERROR(writes.write_blocks(host, std::array{0, -1, 0}, device, ids, 1), out_of_range,
                    "host block -1", "entry 2");
  FERRY_CHECK_ERROR(writes.write_blocks(host, ids, device, std::array{0}, 1), invalid_argument,
                    "3 host blocks for 1");
  FERRY_CHECK_ERROR(writes.write_blocks(host, ids, device, ids, SIZE_MAX), size_overflow,
                    "write_blocks");
  FERRY_CHECK_ERROR(reads.read(device, std::span{host}.first(7)), out_of_range, "read", "entry 1");
  FERRY_CHECK_ERROR(reads.read_blocks(device, ids, host, std::array{0, 1, 9}, 1), out_of_range,
                    "host block 9");
  BOOST_TEST(blamed([&] { writes.write(host, device); }) == 1U);
  BOOST_TEST(blamed([&] { writes.write_blocks(host, ids, device, ids, 3); }) == 3U);

  BOOST_TEST((writes.size() == 1 && writes.requested_bytes() == 4));
  BOOST_TEST((reads.size() == 1 && reads.requested_bytes() == 4));
  gpu.submit(writes);
  gpu.submit(reads);
  BOOST_TEST(same(gpu.to_host(device), std::vector{5, 0, 0, 0, 0, 0, 0, 0}));
  BOOST_TEST(same(host, std::vector{5, 1, 1, 1, 1, 1, 1, 1, 1}));
}

BOOST_AUTO_TEST_CASE(the_total_cannot_overflow) {
  char anywhere = 0;
  const ferry::device_span<char> vast{&anywhere, std::size_t{1} << 62};
  ferry::write_batch writes;
  writes.fill(vast, 'a');
  FERRY_CHECK_ERROR(writes.fill(vast, 'b'), size_overflow, "entry 1");
  BOOST_TEST(writes.requested_bytes() == vast.size());
}

FERRY_TEST(running_out_of_memory_rejects_the_entry_alone) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(1000);
  const std::vector patch(500, 2);
  int rejections = 0;
  for (std::size_t failing = 0; failing < 4; ++failing) {
    ferry::write_batch writes;
    writes.fill(device, 1);
    const std::size_t entry = blamed([&] {
      until_allocation_fails().left = failing;
      writes.write(patch, device);
    });
    until_allocation_fails().left = SIZE_MAX;
    rejections += entry == 1 ? 1 : 0;
    BOOST_TEST(writes.requested_bytes() == (entry == 1 ? 4000U : 6000U));
    gpu.submit(writes);
    BOOST_TEST(all_are(gpu.to_host(device.subspan(0, 500)), entry == 1 ? 1 : 2));
  }
  BOOST_TEST(rejections == 3);
}

FERRY_TEST(a_refused_submit_names_the_entry_and_touches_nothing) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(8);
  auto gone = gpu.template allocate<int>(8);
  std::vector host(8, 1);
  const auto after_two_good_ones = [&](auto add_bad) {
    ferry::write_batch writes;
    writes.fill(device, 7);
    writes.write(host, device);
    add_bad(writes);
    BOOST_TEST(blamed([&] { gpu.submit_async(writes).wait(); }) == 2U);
    gpu.submit(writes);
  };
  const ferry::device_span<int> stale = gone;
  gone = {};
  FERRY_CHECK_ERROR(after_two_good_ones([&](auto& w) { w.write(host, stale); }), dangling_view,
                    "submit of 96 bytes", "entry 2");
  FERRY_CHECK_ERROR(
      after_two_good_ones([&](auto& w) { w.fill(ferry::device_span{host.data(), 8}, 1); }),
      wrong_memory_space, "entry 2");
  FERRY_CHECK_ERROR(
      after_two_good_ones([&](auto& w) { w.fill(ferry::device_span{device.data(), 9}, 1); }),
      out_of_range, "entry 2");
  FERRY_CHECK_ERROR(after_two_good_ones([&](auto& w) {
                      w.write(ferry::borrow(ferry::pinned_span{host.data(), 8}), device);
                    }),
                    wrong_memory_space, "not pinned");
  FERRY_CHECK_ERROR(after_two_good_ones([&](auto& w) {
                      w.write(ferry::borrow(std::span{device.data(), 8}), device);
                    }),
                    wrong_memory_space, "is device memory");

  ferry::read_batch reads;
  reads.read(device, host);
  reads.read(stale, host);
  BOOST_TEST(blamed([&] { gpu.submit(reads); }) == 1U);
  BOOST_TEST(all_are(host, 1));
  BOOST_TEST(all_are(gpu.to_host(device), 0));
  BOOST_TEST(gpu.stats().upload.requests == 0U);
}

FERRY_TEST(a_copy_is_taken_now_and_a_borrow_at_each_submit) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(2);
  std::array value{1};
  ferry::write_batch writes;
  writes.write(value, device);
  writes.write(ferry::borrow(value), device.subspan(1));
  for (value[0] = 2; value[0] < 4; ++value[0]) {
    gpu.submit(writes);
    BOOST_TEST(same(gpu.to_host(device), std::array{1, value[0]}));
  }
}

FERRY_TEST(batches_are_values) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(2);
  ferry::write_batch first;
  first.write(std::array{1, 1}, device);
  ferry::write_batch second = first;
  second.write(std::array{2}, device);
  const ferry::write_batch third = std::move(first);
  BOOST_TEST((first.empty() && first.requested_bytes() == 0));  // NOLINT(bugprone-use-after-move)
  gpu.submit(second);
  BOOST_TEST(same(gpu.to_host(device), std::array{2, 1}));
  second.clear();
  second.write(std::array{3, 3}, device);
  gpu.submit(third);
  BOOST_TEST(same(gpu.to_host(device), std::array{1, 1}));
}

BOOST_AUTO_TEST_SUITE_END()
