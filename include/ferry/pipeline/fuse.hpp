#pragma once

// Folds a list of maps into one plain function object, because Hana does not work inside kernels.

#include <ferry/pipeline/map.hpp>

#include <boost/hana/fold_left.hpp>

namespace ferry::detail {

struct no_map {};

template <class Earlier, class Function>
struct fused {
  Earlier earlier;
  Function function;
};

struct fuse_one {
  template <class Earlier, class Function>
  constexpr fused<Earlier, Function> operator()(const Earlier& earlier,
                                                const map_stage<Function>& stage) const {
    return {earlier, stage.function};
  }
};

template <class Maps>
constexpr auto fuse(const Maps& maps) {
  return boost::hana::fold_left(maps, no_map{}, fuse_one{});
}

// The host and the device each have their own way to apply the result. One shared function would
// keep nvcc from refusing a map that cannot run on that side.

template <class In>
In apply_on_host(no_map, const In& element) {
  return element;
}

template <class Earlier, class Function, class In>
auto apply_on_host(const fused<Earlier, Function>& maps, const In& element) {
  const auto previous = apply_on_host(maps.earlier, element);
  return maps.function(previous);
}

#ifdef __CUDACC__

template <class In>
__device__ In apply_on_device(no_map, const In& element) {
  return element;
}

template <class Earlier, class Function, class In>
__device__ auto apply_on_device(const fused<Earlier, Function>& maps, const In& element) {
  const auto previous = apply_on_device(maps.earlier, element);
  return maps.function(previous);
}

#endif

}  // namespace ferry::detail
