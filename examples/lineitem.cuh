#pragma once

// TPC-H's query 1, over generated columns in Arrow's layouts:
//
//   SELECT returnflag, linestatus, count(*), sum(quantity), avg(quantity), sum(price),
//          sum(price * (1 - discount)), sum(price * (1 - discount) * (1 + tax)), avg(discount)
//   FROM lineitem WHERE shipdate <= '1998-09-02' AND comment NOT LIKE '%special%'
//   GROUP BY returnflag, linestatus
//
// The quantity and the discount may be null. Decimals are integers of hundredths.

#include <ferry/pipeline.cuh>

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace tpch {

struct lineitem {
  explicit lineitem(std::size_t count)
      : rows{count}, quantity_valid(count / 8 + 1), discount_valid(count / 8 + 1) {
    static constexpr std::array<std::string_view, 8> words{"carefully ", "final ",    "deposits ",
                                                           "special ",   "requests ", "sleep ",
                                                           "quickly ",   "ironic "};
    std::mt19937_64 random;
    for (std::size_t row = 0; row < rows; ++row) {
      std::uint64_t dice = random();
      const auto below = [&dice](std::uint64_t end) {
        return static_cast<std::int32_t>(std::exchange(dice, dice / end) % end);
      };
      quantity.push_back(1 + below(50));
      price.push_back(quantity.back() * (90'000 + below(120'000)));
      discount.push_back(below(11));
      tax.push_back(below(9));
      shipdate.push_back(8036 + below(2526));
      returnflag.push_back(static_cast<std::uint8_t>(below(3)));
      linestatus.push_back(static_cast<std::uint8_t>(below(2)));
      dice = random();
      for (std::vector<std::uint8_t>* valid : {&quantity_valid, &discount_valid})
        (*valid)[row / 8] |= static_cast<std::uint8_t>((below(20) != 0 ? 1 : 0) << row % 8);
      for (int left = 1 + below(5); left != 0; --left) {
        const std::string_view next = words[static_cast<std::size_t>(below(words.size()))];
        comment.insert(comment.end(), next.begin(), next.end());
      }
      comment_offsets.push_back(static_cast<std::int32_t>(comment.size()));
    }
  }

  [[nodiscard]] auto comments() const { return ferry::ragged(comment_offsets, comment); }

  std::size_t rows;
  std::vector<std::int64_t> quantity, price, discount, tax;
  std::vector<std::int32_t> shipdate;                ///< In days since 1970.
  std::vector<std::uint8_t> returnflag, linestatus;  ///< Indices into "ANR" and "FO".
  std::vector<std::uint8_t> quantity_valid, discount_valid;
  std::vector<std::int32_t> comment_offsets{0};
  std::vector<char> comment;
};

/// The sums of one group. An average is a sum over the count after it.
enum total : unsigned {
  row_count,
  sum_quantity,
  quantities,
  sum_price,
  sum_discounted,
  sum_charge,
  sum_discount,
  discounts,
  totals
};
inline constexpr unsigned all_totals = 6 * totals;
using answer = std::array<unsigned long long, all_totals>;

__host__ __device__ inline bool is_special(ferry::device_span<const char> text) {
  constexpr std::uint64_t wanted = 0x7370656369616C;  // "special"
  std::uint64_t last = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    last = last << 8 | static_cast<unsigned char>(text.data()[i]);
    if (last << 8 == wanted << 8) return true;
  }
  return false;
}

/// One chunk of the table.
struct columns {
  ferry::device_span<const std::int64_t> quantity, price, discount, tax;
  ferry::device_span<const std::int32_t> shipdate;
  ferry::device_span<const std::uint8_t> returnflag, linestatus;
  ferry::device_bits quantity_valid, discount_valid;
  ferry::device_ragged<char> comment{};  ///< It is empty if the query leaves it out.

  __host__ __device__ void add_row(std::size_t row, unsigned long long* sums) const {
    if (shipdate.data()[row] > 10471 || (comment.size() != 0 && is_special(comment[row]))) return;
    const auto add = [&](total which, std::int64_t value) {
      unsigned long long* const sum =
          sums + (returnflag.data()[row] * 2 + linestatus.data()[row]) * totals + which;
#ifdef __CUDA_ARCH__
      atomicAdd(sum, static_cast<unsigned long long>(value));
#else
      *sum += static_cast<unsigned long long>(value);
#endif
    };
    add(row_count, 1);
    add(sum_price, price.data()[row]);
    if (quantity_valid[row]) {
      add(sum_quantity, quantity.data()[row]);
      add(quantities, 1);
    }
    if (!discount_valid[row]) return;
    const std::int64_t discounted = price.data()[row] * (100 - discount.data()[row]);
    add(sum_discounted, discounted);
    add(sum_charge, discounted * (100 + tax.data()[row]));
    add(sum_discount, discount.data()[row]);
    add(discounts, 1);
  }
};

/// Each lane of a warp has sums of its own, since atomics on one address take turns.
template <unsigned Lanes = 32>
__global__ void add_rows(columns part, unsigned long long* sums) {
  __shared__ unsigned long long own[Lanes][all_totals + 1];  // NOLINT(modernize-avoid-c-arrays)
  for (unsigned i = threadIdx.x; i < Lanes * all_totals; i += blockDim.x)
    own[i % Lanes][i / Lanes] = 0;
  __syncthreads();
  for (std::size_t row = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
       row < part.price.size(); row += std::size_t{gridDim.x} * blockDim.x)
    part.add_row(row, own[threadIdx.x % Lanes]);
  __syncthreads();
  if (threadIdx.x >= all_totals) return;
  unsigned long long sum = 0;
  for (const auto& lane : own) sum += lane[threadIdx.x];
  atomicAdd(sums + threadIdx.x, sum);
}

/// The table's columns may be in any memory. With no `comments` it is the query as TPC-H has it.
template <ferry::transfer_engine Engine>
answer q1(Engine& gpu, const auto& table, const auto&... comments) {
  constexpr bool on_gpu = Engine::backend_type::runs_kernels;
  auto sums = gpu.template zeros<unsigned long long>(all_totals);
  gpu.for_each_chunk(
      ferry::inputs(table.quantity, table.price, table.discount, table.tax, table.shipdate,
                    table.returnflag, table.linestatus,
                    ferry::bits(table.quantity_valid, table.rows),
                    ferry::bits(table.discount_valid, table.rows), comments...),
      ferry::outputs(), {.in_order = !on_gpu}, [&](auto& chunk) {
        const auto part =
            std::apply([](const auto&... each) { return columns{each...}; }, chunk.in);
        if constexpr (on_gpu) {
          chunk.launch(add_rows<>, {.grid = (chunk.size + 511) / 512, .block = 256}, part, sums);
        } else {
          ferry::backend::host::enqueue(chunk.stream, [part, all = sums.data()] {
            for (std::size_t row = 0; row < part.price.size(); ++row) part.add_row(row, all);
          });
        }
      });
  answer result{};
  gpu.download(sums, result);
  return result;
}

}  // namespace tpch
