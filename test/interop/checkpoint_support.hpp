#pragma once

// What the suites of safetensors share.

#include "support/folder.hpp"
#include "support/support.hpp"

#include <ferry/interop/safetensors.hpp>

#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace test {

inline void write_text(const std::filesystem::path& path, std::string_view text) {
  std::ofstream{path, std::ios::binary} << text;
}

inline std::string read_text(const std::filesystem::path& path) {
  return (std::ostringstream{} << std::ifstream{path, std::ios::binary}.rdbuf()).str();
}

/// A file with that JSON as its header.
inline std::string safetensors_text(std::string_view json, std::string_view data) {
  const std::uint64_t length = json.size();
  return std::string{reinterpret_cast<const char*>(&length), sizeof length}.append(json).append(
      data);
}

inline std::set<std::string> names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator{folder})
    names.insert(entry.path().filename());
  return names;
}

}  // namespace test
