#pragma once

#include <ferry/interop/file.hpp>
#include <ferry/interop/safetensors/detail/checkpoint_files.hpp>
#include <ferry/interop/safetensors/tensor_info.hpp>

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ferry::safetensors {

/// The tensors of a safetensors file, or of all shards of an index. It holds their headers, and
/// keeps the files open. Copies share them, and any threads may use it together.
///
/// A name that it lacks throws `errc::invalid_argument`.
class checkpoint {
 public:
  checkpoint(detail::trusted_t, const std::filesystem::path& path)
      : state_{std::make_shared<const state>(path)} {}

  // It has no move, so that every object refers to open files.
  checkpoint(const checkpoint&) = default;
  checkpoint& operator=(const checkpoint&) = default;

  /// All tensors in the order of their bytes, shard after shard. Empty tensors at one offset go by
  /// name.
  [[nodiscard]] std::span<const tensor_info> tensors() const& noexcept { return state_->tensors; }

  /// The metadata of all shards. Where they disagree, the first shard counts.
  [[nodiscard]] const metadata_map& metadata() const& noexcept { return state_->metadata; }

  /// Whether a tensor has that name.
  [[nodiscard]] bool contains(std::string_view name) const noexcept {
    return state_->indices.contains(name);
  }

  /// The tensor's description, which lasts as long as any copy of the checkpoint.
  [[nodiscard]] const tensor_info& info(std::string_view name) const& {
    return state_->tensors[index_of(name)];
  }

  /// A source of the tensor's bytes, whatever its dtype.
  [[nodiscard]] auto bytes(std::string_view name) const {
    const std::size_t index = index_of(name);
    const place& at = state_->places[index];
    return detail::about(subject_of(name), [&, this] {
      return at.source.source<std::byte>(at.offset, state_->tensors[index].size_bytes);
    });
  }

  /// A source with the tensor's shape. Throws `errc::invalid_argument` unless `T` is its dtype.
  template <element T>
  [[nodiscard]] file_strided_view<T> tensor(std::string_view name) const {
    const std::size_t index = index_of(name);
    const tensor_info& found = state_->tensors[index];
    const place& at = state_->places[index];
    return detail::about(subject_of(name), [&] {
      if (found.dtype != dtype_of<T>) {
        detail::fail(errc::invalid_argument, opened(at.source).name(), " has it as ",
                     name_of(found.dtype), ", not ", name_of(dtype_of<T>));
      }
      return at.source.strided<T>(at.offset, found.shape);
    });
  }

  // A reference into a temporary checkpoint would dangle.
  void tensors() const&& = delete;
  void metadata() const&& = delete;
  void info(std::string_view) const&& = delete;

  template <class T, class Why = detail::why_no_dtype<T>>
    requires(!detail::accepted<Why>)
  void tensor(std::string_view) const = delete;

 private:
  struct place {
    file source;
    std::size_t offset;
  };

  struct state {
    explicit state(const std::filesystem::path& given) : path{given} {
      for (detail::shard& each : detail::open_shards(given)) {
        metadata.merge(each.header.metadata);
        for (detail::stored_tensor& tensor : each.header.tensors) {
          tensors.push_back(std::move(tensor.info));
          places.push_back({each.source, each.data_offset + tensor.begin});
        }
      }
      for (std::size_t i = 0; i < tensors.size(); ++i) indices.emplace(tensors[i].name, i);
    }

    std::string path;
    std::vector<tensor_info> tensors;
    std::vector<place> places;
    std::map<std::string_view, std::size_t> indices;
    metadata_map metadata;
  };

  static std::string subject_of(std::string_view name) {
    return detail::join("ferry::safetensors: the tensor ", detail::in_quotes(name));
  }

  [[nodiscard]] std::size_t index_of(std::string_view name) const {
    const auto found = state_->indices.find(name);
    if (found == state_->indices.end()) {
      detail::fail(errc::invalid_argument, "ferry::safetensors: ", state_->path, " has no tensor ",
                   detail::in_quotes(name));
    }
    return found->second;
  }

  std::shared_ptr<const state> state_;
};

/// Opens a file, an index whose name ends in ".json", or a folder that has one of those. It checks
/// every header, and reads no tensor. A file that is missing or truncated throws
/// `errc::io_failure`, and any other bad one `errc::invalid_argument`.
[[nodiscard]] inline checkpoint open(const std::filesystem::path& path) {
  return detail::as_call("safetensors::open", 0,
                         [&] { return checkpoint{detail::trusted_t{}, path}; });
}

}  // namespace ferry::safetensors
