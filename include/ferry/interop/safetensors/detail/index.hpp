#pragma once

// The index of a sharded checkpoint: JSON whose `weight_map` gives the file of each tensor.

#include <ferry/core/error.hpp>
#include <ferry/interop/safetensors/detail/header.hpp>
#include <ferry/interop/safetensors/detail/json_events.hpp>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <utility>

namespace ferry::detail {

/// From the name of each tensor to the path of its shard, from the index's folder.
using weight_map = std::map<std::string, std::string, std::less<>>;

class index_reader {
 public:
  void key(std::size_t depth, std::string&& text) {
    if (depth == 1) in_map_ = text == "weight_map";
    if (depth == 1 && in_map_ && std::exchange(has_map, true))
      fail(errc::invalid_argument, "it has a weight_map twice");
    name_ = std::move(text);
  }

  void value(std::size_t depth, const json_value& given) {
    if (!in_map_) return;
    if (given.type != (depth == 1 ? json_value::kind::object : json_value::kind::text))
      fail(errc::invalid_argument, "its weight_map is no map of strings, at ", in_quotes(name_));
    if (depth == 2 && !shards.emplace(name_, checked_path(given.text)).second)
      refuse_tensor(name_, "comes twice");
  }

  static void end(std::size_t) noexcept {}

  weight_map shards;
  bool has_map = false;

 private:
  /// Symbolic links are followed wherever they lead, since a model hub's cache is made of them.
  [[nodiscard]] std::string checked_path(const std::string& text) const {
    if (text.size() >= PATH_MAX || text.empty() || text.find('\0') != std::string::npos)
      refuse_tensor(name_, "is in ", in_quotes(text), ", which is no path");
    const std::filesystem::path path{text};
    if (path.is_absolute() || std::find(path.begin(), path.end(), "..") != path.end())
      refuse_tensor(name_, "is in ", in_quotes(text), ", which leaves the index's folder");
    return path.lexically_normal().string();
  }

  bool in_map_ = false;
  std::string name_;
};

inline weight_map parse_index(std::string json) {
  index_reader reader;
  read_json(std::move(json), reader);
  if (!reader.has_map) fail(errc::invalid_argument, "it has no weight_map");
  return std::move(reader.shards);
}

inline std::string encode_index(const weight_map& shards, std::size_t total_bytes) {
  const nlohmann::json all{{"metadata", {{"total_size", total_bytes}}}, {"weight_map", shards}};
  std::string text = all.dump(2) + '\n';
  if (text.size() > max_json_bytes)
    fail(errc::invalid_argument, "it would have ", text.size(), " bytes, and the limit is ",
         max_json_bytes);
  return text;
}

inline bool is_index(const std::filesystem::path& path) { return path.extension() == ".json"; }

}  // namespace ferry::detail
