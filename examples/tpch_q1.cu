// tpch_q1 [FOLDER]: the query of lineitem.cuh on 67 MB of columns, in 16 MiB of device memory. It
// prints each group, and writes the columns' buffers to the folder for another engine to check.
// With no GPU it uses the host backend.

#include "lineitem.cuh"

#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

void write_buffers(const tpch::lineitem& table, const std::filesystem::path& folder) {
  const auto write = [&](const char* name, const auto& column) {
    std::ofstream out;
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out.open(folder / name, std::ios::binary);
    out.write(reinterpret_cast<const char*>(column.data()),
              static_cast<std::streamsize>(std::span{column}.size_bytes()));
    out.close();
  };
  write("quantity", table.quantity);
  write("quantity_valid", table.quantity_valid);
  write("price", table.price);
  write("discount", table.discount);
  write("discount_valid", table.discount_valid);
  write("tax", table.tax);
  write("shipdate", table.shipdate);
  write("returnflag", table.returnflag);
  write("linestatus", table.linestatus);
  write("comment_offsets", table.comment_offsets);
  write("comment", table.comment);
}

template <class Backend>
tpch::answer answer_on(const tpch::lineitem& table) {
  ferry::basic_engine<Backend> gpu{ferry::options{.device_budget = 16 << 20}};
  return tpch::q1(gpu, table, table.comments());
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace tpch;
  const lineitem table{1'000'003};
  const bool has_gpu = ferry::backend::gpu::device_count() > 0;
  const answer sums =
      has_gpu ? answer_on<ferry::backend::gpu>(table) : answer_on<ferry::backend::host>(table);
  std::printf(
      "on the %s: flag status rows quantity price discounted charge avg_quantity avg_discount\n",
      has_gpu ? "GPU" : "host backend");
  for (unsigned group = 0; group < 6; ++group) {
    const unsigned long long* const own = &sums[group * totals];
    const auto mean = [own](total sum, total count) {
      return static_cast<double>(own[sum]) / static_cast<double>(own[count]);
    };
    std::printf("%c %c %llu %llu %llu %llu %llu %.6f %.6f\n", "ANR"[group / 2], "FO"[group % 2],
                own[row_count], own[sum_quantity], own[sum_price], own[sum_discounted],
                own[sum_charge], mean(sum_quantity, quantities), mean(sum_discount, discounts));
  }
  if (argc > 1) write_buffers(table, argv[1]);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "tpch_q1: %s\n", failure.what());
  return 1;
}
