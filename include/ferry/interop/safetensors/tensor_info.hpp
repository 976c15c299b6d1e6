#pragma once

#include <ferry/interop/safetensors/dtype.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ferry::safetensors {

/// What a header says of one tensor. A scalar has an empty shape.
struct tensor_info {
  std::string name;
  safetensors::dtype dtype = {};
  std::vector<std::size_t> shape;
  std::size_t size_bytes = 0;

  friend bool operator==(const tensor_info&, const tensor_info&) = default;
};

/// The free text of a header.
using metadata_map = std::map<std::string, std::string, std::less<>>;

}  // namespace ferry::safetensors
