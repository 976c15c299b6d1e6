// Strided views and conversions.

#include "../0.1/program.hpp"

#include <ferry/convert.hpp>
#include <ferry/strided.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace {

static_assert(ferry::strided_range<ferry::host_strided_view<int>&> &&
              !ferry::strided_range<std::span<int>> && !ferry::strided_mdspan<std::span<int>>);
static_assert(ferry::host_strided_storage<std::span<std::byte>, int> &&
              ferry::device_strided_storage<int*, int> && !ferry::host_strided_storage<int*, int>);
static_assert(ferry::convertible_number<__half> && !ferry::convertible_number<bool>);
static_assert(ferry::convertible_source<std::span<int>, float> &&
              !ferry::convertible_source<std::span<float>, int>);

template <class Backend>
void all() {
  ferry::basic_engine<Backend> gpu;
  std::vector<int> host{0, 1, 2, 3, 4, 500};
  const ferry::integer_list shape{2, ferry::any_integer{std::size_t{3}}};
  const ferry::host_strided_view<const int> columns =
      ferry::host_strided<int>(host, shape).permute(std::array{1, 0});
  expect(columns.rank() == 2 && columns.size() == 6 && !columns.empty() &&
         columns.data() == host.data());
  expect(columns.shape()[0] == 3 && columns.strides()[1] == 3);
  auto device = gpu.to_device(columns);
  expect(holds(gpu.to_host(device), {0, 3, 1, 4, 2, 500}));
  const ferry::device_strided_view<int> odd = ferry::device_strided<int>(device, {3}, {-2}, 5);
  expect(holds(gpu.to_host(odd.flip(0).slice(0, 0, 2, 2)), {3, 500}));

  const auto as_bytes = ferry::convert<std::uint8_t>(host);
  auto narrow = gpu.template allocate<std::uint8_t>(as_bytes.size());
  expect(refused(ferry::errc::out_of_range, [&] { gpu.upload(as_bytes, narrow); }));
  ferry::read_batch reads;
  reads.read(ferry::convert<int>(narrow), ferry::host_strided<int>(host, {6}, {-1}));
  gpu.submit(reads);
  expect(holds(host, {255, 4, 3, 2, 1, 0}));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
