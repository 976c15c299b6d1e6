#include "report.hpp"
#include "rows.hpp"

#include <ferry/backend/gpu.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct row {
  std::string_view name;
  void (*measure)(bench::report&);
  bool needs_gpu = true;
};

constexpr std::array all_rows{
    row{"upload-1g", bench::upload_1g},
    row{"download-1g", bench::download_1g},
    row{"mid-16m", bench::mid_16m},
    row{"never-slower", bench::never_slower},
    row{"async-1g", bench::async_1g},
    row{"fresh-1g", bench::fresh_1g},
    row{"cold-1g", bench::cold_1g},
    row{"columns", bench::columns},
    row{"scatter-100k", bench::scatter_100k},
    row{"gather-100k", bench::gather_100k},
    row{"patches-1k", bench::patches_1k},
    row{"blocks-4k", bench::blocks_4k},
    row{"batch-sweep", bench::batch_sweep},
    row{"swap", bench::swap_cache},
    row{"step", bench::step},
    row{"swap-graph", bench::swap_graph},
    row{"pageable-pool", bench::pageable_pool},
    row{"pitched", bench::pitched},
    row{"pitched-pinned", bench::pitched_pinned},
    row{"faces", bench::faces},
    row{"strided", bench::strided},
    row{"convert", bench::convert},
    row{"pipeline-1g", bench::pipeline_1g},
    row{"pipeline-busy", bench::pipeline_busy},
    row{"pipeline-16g", bench::pipeline_16g},
    row{"q1", bench::q1},
    row{"frames", bench::frames},
    row{"encoded", bench::encoded},
    row{"q1-encoded", bench::q1_encoded},
    row{"file-4g", bench::file_4g},
    row{"load", bench::load},
    row{"save", bench::save},
    row{"spawn", bench::spawn},
    row{"allocate", bench::allocate},
    row{"cores", bench::cores},
    row{"cpu-cost", bench::cpu_cost},
    row{"after-pause", bench::after_pause},
    row{"in-place", bench::in_place},
    row{"threads", bench::threads},
    row{"two-cores", bench::two_cores},
    row{"busy-cores", bench::busy_cores},
    row{"four-engines", bench::four_engines},
    row{"small-behind-large", bench::small_behind_large},
    row{"dry-1t", bench::dry_1t, false},
    row{"growth", bench::growth, false},
    row{"compile", bench::compile, false},
};

row row_named(std::string_view name) {
  std::string known;
  for (const row& each : all_rows) {
    if (each.name == name) return each;
    known.append(" ").append(each.name);
  }
  throw std::runtime_error{
      "no row is named " + std::string{name} +
      "\nusage: bench/run [ROW...] [--json FILE] [--model FILE]\nrows:" + known};
}

int run(std::span<char*> arguments) {
  std::vector<row> chosen;
  std::string json_path;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string word = arguments[i];
    if (word != "--json" && word != "--model") {
      chosen.push_back(row_named(word));
    } else if (++i < arguments.size()) {
      (word == "--json" ? json_path : bench::model_path) = arguments[i];
    } else {
      throw std::runtime_error{word + " needs a file"};
    }
  }
  if (chosen.empty()) chosen.assign(all_rows.begin(), all_rows.end());

  const bool has_gpu = ferry::backend::gpu::device_count() > 0;
  bool incomplete = false;
  bench::report out;
  const auto save = [&] {
    if (!json_path.empty() && !(std::ofstream{json_path} << out.json() << std::flush))
      throw std::runtime_error{"cannot write " + json_path};
  };
  save();
  for (const row& each : chosen) {
    if (each.needs_gpu && !has_gpu) {
      std::cout << "skipped " << each.name << ": it needs a GPU\n";
      incomplete = true;
      continue;
    }
    out.begin_row(std::string{each.name});
    try {
      each.measure(out);
    } catch (const std::exception& failure) {
      std::cout << "failed " << each.name << ": " << failure.what() << '\n';
      incomplete = true;
    }
    std::cout << std::flush;
    // After each row, so that a run that is stopped keeps what it has measured.
    save();
  }
  out.print_summary();
  return incomplete ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    std::cerr << "bench: " << failure.what() << '\n';
    return 1;
  }
}
