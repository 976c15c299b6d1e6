// SELECT sum(price * quantity) WHERE day < 90, over three columns. They are joined into rows on
// their way into staging, so no table of rows ever exists.

#include <ferry/pipeline.cuh>

#include <cstdint>
#include <cstdio>
#include <span>
#include <vector>

namespace {

struct sale {
  std::uint32_t price;
  std::uint16_t quantity;
  std::uint16_t day;
};

struct before_day {
  std::uint16_t end;
  __host__ __device__ bool operator()(const sale& row) const { return row.day < end; }
};

struct revenue {
  __host__ __device__ std::uint64_t operator()(const sale& row) const {
    return std::uint64_t{row.price} * row.quantity;
  }
};

}  // namespace

int main() try {
  constexpr std::size_t count = 50'000'000;
  std::vector<std::uint32_t> price(count);
  std::vector<std::uint16_t> quantity(count);
  std::vector<std::uint16_t> day(count);
  std::uint64_t wanted = 0;
  for (std::size_t i = 0; i < count; ++i) {
    price[i] = static_cast<std::uint32_t>(i * 7919 % 100'000);
    quantity[i] = static_cast<std::uint16_t>(i % 13);
    day[i] = static_cast<std::uint16_t>(i * 31 % 365);
    if (day[i] < 90) wanted += std::uint64_t{price[i]} * quantity[i];
  }

  ferry::engine gpu;
  const auto sales = ferry::source<sale>(count, [&](std::span<sale> rows, std::size_t at) {
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i] = {price[at + i], quantity[at + i], day[at + i]};
  });
  const auto query = ferry::pipeline<sale>{} | ferry::filter(before_day{90}) |
                     ferry::map(revenue{}) | ferry::reduce(std::uint64_t{0});
  const std::uint64_t total = gpu.run(query, sales);

  std::printf("revenue %ju, which %s the CPU's\n", std::uintmax_t{total},
              total == wanted ? "matches" : "is not");
  return total == wanted ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "filter_sum: %s\n", failure.what());
  return 1;
}
