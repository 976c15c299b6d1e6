#pragma once

// The records and halos that suit all stages of a pipeline.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pipeline/detail/job_rules.hpp>
#include <ferry/pipeline/stage.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>

namespace ferry::detail {

/// What one stage needs of its input.
struct stage_layout {
  [[nodiscard]] bool resizes() const noexcept { return takes != 1 || gives != 1; }
  [[nodiscard]] std::size_t output_for(std::size_t elements) const noexcept {
    return elements / takes * gives;
  }

  stage_kind kind = stage_kind::map;
  std::size_t halo = 0;
  std::size_t multiple_of = 1;
  std::size_t takes = 1;
  std::size_t gives = 1;

  // `lay_out` sets these.
  std::size_t record = 1;         ///< Its input elements for one of the job's records.
  std::size_t halo_elements = 0;  ///< At most its whole input.
};

/// Makes the source's row the record of each positional stage that has no `multiple_of`. A resizing
/// stage scales the row, if the row is a whole number of its groups.
inline void use_rows(std::span<stage_layout> stages, std::size_t row) {
  constexpr std::size_t lost = 0;
  for (stage_layout& stage : stages) {
    if (row != lost && row % stage.multiple_of != 0 && stage.multiple_of % row != 0) {
      fail(errc::invalid_argument, "ferry::run: a stage's multiple_of of ", stage.multiple_of,
           " does not suit rows of ", row);
    }
    const bool keeps_rows = stage.multiple_of == 1 && row % stage.takes == 0;
    if (stage.kind == stage_kind::positional && stage.multiple_of == 1) {
      if (row == lost)
        fail(errc::invalid_argument,
             "ferry::run: a change of size has lost the source's rows, so a later stage needs a "
             "multiple_of");
      stage.multiple_of = row;
    }
    if (stage.resizes())
      row = keeps_rows ? checked_bytes("run", row / stage.takes, stage.gives) : lost;
  }
}

inline void check_stages(std::span<const stage_layout> stages) {
  bool filtered = false;
  for (const stage_layout& stage : stages) {
    filtered = filtered || stage.kind == stage_kind::filter;
    if (stage.multiple_of == 0)
      fail(errc::invalid_argument, "ferry::run: a stage's multiple_of is 0");
    if (stage.takes == 0 || stage.gives == 0)
      fail(errc::invalid_argument, "ferry::run: a stage takes or gives 0 elements");
    if (filtered && stage.multiple_of != 1)
      fail(errc::invalid_argument, "ferry::run: a filter leaves no whole records of ",
           stage.multiple_of);
    if (filtered && stage.resizes())
      fail(errc::invalid_argument, "ferry::run: a change of size must come before any filter");
  }
}

/// Sets the job's record to the shortest that gives every stage whole records, and its halo to the
/// sum of the stages' halos. The source has `length` elements, in rows of `row` unless that is 0.
inline void lay_out(std::span<stage_layout> stages, std::size_t length, std::size_t row,
                    job_rules& rules) {
  check_stages(stages);
  if (row != 0) use_rows(stages, row);
  rules.record = std::max<std::size_t>(row, 1);
  std::size_t elements = rules.record;
  for (const stage_layout& stage : stages) {
    for (const std::size_t whole : {stage.multiple_of, stage.takes}) {
      const std::size_t factor = whole / std::gcd(elements, whole);
      rules.record = checked_bytes("run", rules.record, factor);
      elements = checked_bytes("run", elements, factor);
    }
    elements = checked_bytes("run", elements / stage.takes, stage.gives);
  }
  rules.output_record = elements;
  const bool reduced = !stages.empty() && stages.back().kind == stage_kind::reduce;
  const std::size_t larger_end = reduced ? rules.record : std::max(rules.record, elements);
  elements = rules.record;
  for (stage_layout& stage : stages) {
    stage.record = elements;
    const std::size_t own_length = times(length / rules.record, elements);
    stage.halo_elements = std::min(stage.halo, own_length / stage.multiple_of) * stage.multiple_of;
    rules.halo = plus(rules.halo, divide_up(stage.halo_elements, elements));
    rules.scratch_factor = std::max(rules.scratch_factor, elements / larger_end);
    elements = checked_bytes("run", elements / stage.takes, stage.gives);
  }
}

}  // namespace ferry::detail
