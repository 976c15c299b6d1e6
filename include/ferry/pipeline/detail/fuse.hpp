#pragma once

// Neighbouring maps and filters, fused into one plain struct because Hana does not work in kernels.

#include <ferry/pipeline/filter.hpp>
#include <ferry/pipeline/map.hpp>
#include <ferry/pipeline/stage.hpp>

#include <cstddef>

namespace ferry::detail {

struct unfused {
  static constexpr bool filters = false;
};

template <class Earlier, class Stage>
struct fused {
  static constexpr bool filters = Earlier::filters || Stage::kind == stage_kind::filter;

  Earlier earlier;
  Stage stage;
};

// These pass an element through the stages, and give what comes out, if anything, to `take`.
// The host and the device each have a copy: from one `__host__ __device__` function, nvcc would not
// refuse a stage that cannot run on that side.

template <class In, class Take>
void pass_on_host(unfused, const In& element, const Take& take) {
  take(element);
}

template <class Earlier, class Stage, class In, class Take>
void pass_on_host(const fused<Earlier, Stage>& stages, const In& element, const Take& take) {
  pass_on_host(stages.earlier, element, [&](const auto& previous) {
    if constexpr (Stage::kind == stage_kind::map) {
      take(stages.stage.function(previous));
    } else {
      if (stages.stage.function(previous)) take(previous);
    }
  });
}

#ifdef __CUDACC__

template <class In, class Take>
__device__ void pass_on_device(unfused, const In& element, const Take& take) {
  take(element);
}

template <class Earlier, class Stage, class In, class Take>
__device__ void pass_on_device(const fused<Earlier, Stage>& stages, const In& element,
                               const Take& take) {
  pass_on_device(stages.earlier, element, [&](const auto& previous) {
    if constexpr (Stage::kind == stage_kind::map) {
      take(stages.stage.function(previous));
    } else {
      if (stages.stage.function(previous)) take(previous);
    }
  });
}

#endif

/// An element that a filter may have dropped. A value-initialised one is a dropped one.
template <class T>
struct maybe {
  T value;
  bool present;
};

/// What a `reduce` folds for one chunk: the result of `stages` for each of `count` elements, and
/// the total of the earlier chunks. The results are computed as they are read, and never stored.
template <class T, class Stored, class Stages>
struct reduce_input {
  Stages stages;
  const Stored* data;
  std::size_t count;
  const maybe<T>* previous_total;
};

}  // namespace ferry::detail
