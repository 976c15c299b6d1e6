#pragma once

// The header of a safetensors file: 8 bytes of length, and then JSON. The rules are those of the
// reference implementation, except that a name may not come twice.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/interop/safetensors/detail/json_events.hpp>
#include <ferry/interop/safetensors/tensor_info.hpp>
#include <ferry/strided/detail/strided_shape.hpp>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ferry::detail {

inline constexpr std::string_view metadata_key = "__metadata__";

struct stored_tensor {
  safetensors::tensor_info info;
  std::size_t begin = 0;  ///< These count from the end of the header.
  std::size_t end = 0;
};

struct checkpoint_header {
  std::vector<stored_tensor> tensors;  ///< In the order of their bytes.
  safetensors::metadata_map metadata;
};

template <class... Parts>
[[noreturn]] void refuse_tensor(std::string_view name, const Parts&... parts) {
  fail(errc::invalid_argument, "the tensor ", in_quotes(name), " ", join(parts...));
}

/// The bytes that a tensor's dtype and shape give it.
inline std::size_t bytes_for(const safetensors::tensor_info& tensor) {
  std::size_t bits = 1;
  bool overflows = false;
  for (const std::size_t length : tensor.shape)
    overflows = __builtin_mul_overflow(bits, length, &bits) || overflows;
  if (overflows || __builtin_mul_overflow(bits, bits_of(tensor.dtype), &bits))
    refuse_tensor(tensor.name, "has a shape that overflows a size");
  if (bits % CHAR_BIT != 0) refuse_tensor(tensor.name, "is no whole number of bytes");
  return bits / CHAR_BIT;
}

/// Such as "F32 {2, 3}".
inline std::string type_text(const safetensors::tensor_info& tensor) {
  const std::size_t shown = std::min<std::size_t>(tensor.shape.size(), 16);
  return join(name_of(tensor.dtype), " ", list_text(std::span{tensor.shape}.first(shown)),
              shown != tensor.shape.size() ? "..." : "");
}

/// Collects a header from the events of its JSON.
class header_reader {
 public:
  void key(std::size_t depth, std::string&& text) {
    if (depth == 1) {
      in_metadata_ = text == metadata_key;
      if (in_metadata_ && std::exchange(has_metadata_, true))
        fail(errc::invalid_argument, "its header has ", metadata_key, " twice");
      if (!in_metadata_) header.tensors.emplace_back().info.name = std::move(text);
      fields_ = 0;
    } else if (depth == 2 && in_metadata_) {
      metadata_name_ = std::move(text);
    } else if (depth == 2) {
      field_ = field_named(text);
      if ((fields_ & field_) != 0) refuse("has its ", text, " twice");
      fields_ |= field_;
    }
  }

  void value(std::size_t depth, json_value&& given) {
    using enum json_value::kind;
    if (depth == 0) {
      if (given.type != object) fail(errc::invalid_argument, "its header is no JSON object");
    } else if (in_metadata_) {
      add_metadata(depth, given);
    } else if (depth == 1) {
      if (given.type != object) refuse("is no JSON object");
      offsets_ = 0;
    } else if (field_ == dtype) {
      set_dtype(given);
    } else if (field_ != unknown) {
      add_size(depth, given);
    }
  }

  void end(std::size_t depth) {
    if (depth != 1 || in_metadata_) return;
    if (fields_ != (dtype | shape | offsets) || offsets_ != 2)
      refuse("needs a dtype, a shape and two data_offsets");
  }

  checkpoint_header header;

 private:
  static constexpr unsigned unknown = 0;
  static constexpr unsigned dtype = 1;
  static constexpr unsigned shape = 2;
  static constexpr unsigned offsets = 4;

  stored_tensor& tensor() noexcept { return header.tensors.back(); }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) {
    refuse_tensor(tensor().info.name, parts...);
  }

  static unsigned field_named(std::string_view key) noexcept {
    if (key == "dtype") return dtype;
    if (key == "shape") return shape;
    return key == "data_offsets" ? offsets : unknown;
  }

  void add_metadata(std::size_t depth, json_value& given) {
    using enum json_value::kind;
    if (depth == 1 ? given.type != object && given.type != null : given.type != text)
      fail(errc::invalid_argument, "its ", metadata_key, " is no map of strings");
    if (depth == 2)
      header.metadata.insert_or_assign(std::move(metadata_name_), std::move(given.text));
  }

  /// Takes the start of a shape or offsets list (depth 2), or one of its sizes (depth 3).
  void add_size(std::size_t depth, const json_value& given) {
    if (given.type != (depth == 2 ? json_value::kind::array : json_value::kind::size))
      refuse("has ", field_ == shape ? "a shape that is" : "data_offsets that are",
             " no list of sizes");
    if (depth == 3 && field_ == shape) tensor().info.shape.push_back(given.size);
    if (depth == 3 && field_ == offsets)
      (offsets_++ == 0 ? tensor().begin : tensor().end) = given.size;
  }

  void set_dtype(const json_value& given) {
    const auto* const found = std::ranges::find(all_dtypes, given.text, &dtype_facts::name);
    if (found == all_dtypes.end()) refuse("has an unknown dtype ", in_quotes(given.text));
    tensor().info.dtype = static_cast<safetensors::dtype>(found - all_dtypes.begin());
  }

  bool in_metadata_ = false;
  bool has_metadata_ = false;
  std::string metadata_name_;
  unsigned field_ = unknown;
  unsigned fields_ = 0;  ///< The current tensor's fields so far.
  std::size_t offsets_ = 0;
};

inline void check_names(const std::vector<stored_tensor>& tensors) {
  std::vector<std::string_view> names;
  names.reserve(tensors.size());
  for (const stored_tensor& each : tensors) names.emplace_back(each.info.name);
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
    refuse_tensor(*twice, "comes twice");
}

/// Reads and checks the JSON of a header that `data_bytes` follow. The tensors must cover those
/// exactly.
inline checkpoint_header parse_header(std::string json, std::size_t data_bytes) {
  if (json.starts_with('\xEF')) fail(errc::invalid_argument, "its header has a byte-order mark");
  header_reader reader;
  read_json(std::move(json), reader);
  std::vector<stored_tensor>& tensors = reader.header.tensors;
  check_names(tensors);
  std::ranges::sort(tensors, {}, [](const stored_tensor& each) {
    return std::tie(each.begin, each.end, each.info.name);
  });
  std::size_t covered = 0;
  for (auto& [info, begin, end] : tensors) {
    const auto refuse = [&name = info.name, at = std::pair{begin, end}](const auto&... parts) {
      refuse_tensor(name, "at bytes ", at.first, " to ", at.second, " ", parts...);
    };
    info.size_bytes = bytes_for(info);
    if (end < begin) refuse("ends before it begins");
    if (begin < covered) refuse("overlaps the tensor before it, which ends at ", covered);
    if (begin > covered) refuse("leaves a gap after byte ", covered);
    if (end - begin != info.size_bytes)
      refuse("is ", type_text(info), ", which has ", info.size_bytes, " bytes");
    if (end > data_bytes) {
      fail(errc::io_failure, "it is truncated: the tensor ", in_quotes(info.name), " ends at byte ",
           end, " of the data, and the file has ", data_bytes);
    }
    covered = end;
  }
  if (covered != data_bytes)
    fail(errc::invalid_argument, data_bytes - covered, " bytes at its end belong to no tensor");
  return std::move(reader.header);
}

/// The length and the JSON, padded so that the data is aligned.
inline std::string encode_header(const checkpoint_header& header) {
  auto all = nlohmann::json::object();
  if (!header.metadata.empty()) all[std::string{metadata_key}] = header.metadata;
  for (const auto& [info, begin, end] : header.tensors)
    all[info.name] = {
        {"dtype", name_of(info.dtype)}, {"shape", info.shape}, {"data_offsets", {begin, end}}};
  std::string text = all.dump();
  text.resize(round_up(text.size(), sizeof(std::uint64_t)), ' ');
  const std::uint64_t length = text.size();
  if (length > max_json_bytes)
    fail(errc::invalid_argument, "its header would have ", length, " bytes, and the limit is ",
         max_json_bytes);
  std::string start(sizeof length, '\0');
  std::memcpy(start.data(), &length, sizeof length);  // CUDA's hosts are little-endian
  return start + text;
}

}  // namespace ferry::detail
