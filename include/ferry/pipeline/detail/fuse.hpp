#pragma once

// Neighbouring maps and filters, fused into one plain struct because Hana does not work in kernels.

#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stage_arguments.hpp>

#include <cstddef>

namespace ferry::detail {

struct unfused {
  static constexpr bool filters = false;
};

template <class Earlier, stage_kind Kind, class Bound>
struct fused {
  static constexpr bool filters = Earlier::filters || Kind == stage_kind::filter;

  Earlier earlier;
  Bound stage;
};

// These pass an element through the stages, and give what comes out, if anything, to `take`.
// As with `call_on_host`, each side has a copy.

template <class In, class Take>
void pass_on_host(unfused, const In& element, const Take& take) {
  take(element);
}

template <class Earlier, stage_kind Kind, class Bound, class In, class Take>
void pass_on_host(const fused<Earlier, Kind, Bound>& stages, const In& element, const Take& take) {
  pass_on_host(stages.earlier, element, [&](const auto& previous) {
    if constexpr (Kind == stage_kind::map) {
      take(call_on_host(stages.stage, previous));
    } else {
      if (call_on_host(stages.stage, previous)) take(previous);
    }
  });
}

#ifdef __CUDACC__

template <class In, class Take>
__device__ void pass_on_device(unfused, const In& element, const Take& take) {
  take(element);
}

template <class Earlier, stage_kind Kind, class Bound, class In, class Take>
__device__ void pass_on_device(const fused<Earlier, Kind, Bound>& stages, const In& element,
                               const Take& take) {
  pass_on_device(stages.earlier, element, [&](const auto& previous) {
    if constexpr (Kind == stage_kind::map) {
      take(call_on_device(stages.stage, previous));
    } else {
      if (call_on_device(stages.stage, previous)) take(previous);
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
