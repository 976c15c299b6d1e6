#pragma once

// Neighbouring maps and filters as one plain object, because Hana does not work inside kernels.

#include <ferry/core/detail/config.hpp>
#include <ferry/pipeline/filter.hpp>
#include <ferry/pipeline/map.hpp>
#include <ferry/pipeline/stage.hpp>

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
// The host and the device each have their own. One shared function would keep nvcc from refusing a
// stage that cannot run on that side.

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

/// An element that a filter may have dropped. All-zero bytes are a dropped one.
template <class T>
struct maybe {
  T value;
  bool present;
};

struct as_present {
  template <class T>
  FERRY_DETAIL_HOST_DEVICE maybe<T> operator()(const T& value) const {
    return {value, true};
  }
};

}  // namespace ferry::detail
