#pragma once

#include "report.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

/// The checkpoint that `--model` names, and the bits of all its bfloat16 tensors.
inline std::string model_path;
std::vector<std::uint16_t> model_weights();

void upload_1g(report& out);
void download_1g(report& out);
void mid_16m(report& out);
void never_slower(report& out);
void async_1g(report& out);
void fresh_1g(report& out);
void cold_1g(report& out);
void columns(report& out);
void scatter_100k(report& out);
void gather_100k(report& out);
void patches_1k(report& out);
void blocks_4k(report& out);
void batch_sweep(report& out);
void swap_cache(report& out);
void step(report& out);
void swap_graph(report& out);
void pageable_pool(report& out);
void pitched(report& out);
void pitched_pinned(report& out);
void faces(report& out);
void strided(report& out);
void convert(report& out);
void pipeline_1g(report& out);
void pipeline_busy(report& out);
void pipeline_16g(report& out);
void q1(report& out);
void frames(report& out);
void encoded(report& out);
void q1_encoded(report& out);
void file_4g(report& out);
void load(report& out);
void save(report& out);
void spawn(report& out);
void allocate(report& out);
void cores(report& out);
void cpu_cost(report& out);
void after_pause(report& out);
void in_place(report& out);
void threads(report& out);
void two_cores(report& out);
void busy_cores(report& out);
void four_engines(report& out);
void small_behind_large(report& out);
void dry_1t(report& out);
void growth(report& out);
void compile(report& out);

}  // namespace bench
