#pragma once

#include <ferry/engine/engine.hpp>
#include <ferry/interop/safetensors/detail/checkpoint_save.hpp>
#include <ferry/interop/safetensors/tensor_info.hpp>

#include <bit>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

template <class Source>
using why_not_kept = decltype(first_of(why_no_device_source<Source>{}, why_no_borrow<Source>{}));

template <class Source>
constexpr auto diagnose_saved() {
  if constexpr (!accepted<why_not_kept<Source>>) {
    return why_not_kept<Source>{};
  } else {
    return why_no_dtype<value_t<as_range<Source>>>{};
  }
}

template <class Source>
using why_not_saved = decltype(diagnose_saved<Source>());

}  // namespace detail

namespace safetensors {

/// Device memory that outlives the call: flat, pitched, strided or converted.
template <class Source>
concept savable_bytes = detail::accepted<detail::why_not_kept<Source>>;

/// The same, with elements that the format has.
template <class Source>
concept savable = detail::accepted<detail::why_not_saved<Source>>;

/// How `writer::save` divides a checkpoint.
struct save_options {
  /// For an index: the most bytes of tensors in one shard. A larger tensor gets a shard to itself.
  any_size shard_bytes = 5'000'000'000;
};

/// Tensors in device memory, to save as a safetensors checkpoint. It borrows their memory, and
/// reads it at each `save`. It is a copyable value.
///
/// A name is any UTF-8 but "__metadata__". One that is not, or that comes twice, throws
/// `errc::invalid_argument`, as does a shape of another size. The writer then stays as it was.
class writer {
 public:
  /// Adds the source with its own shape. Flat memory has one axis.
  template <savable Source>
  void add(std::string_view name, Source&& source) {
    using detail::tensor_of;
    const detail::tensor_end end = tensor_of("safetensors::writer::add", source);
    std::vector<std::size_t> shape{end.size};
    if (end.axes) {
      shape.clear();
      for (const detail::strided_axis& axis : *end.axes) shape.insert(shape.begin(), axis.length);
    }
    add(name, source, shape);
  }

  /// Adds the source's elements, in row-major order, with that shape.
  template <savable Source>
  void add(std::string_view name, Source&& source, const integer_list& shape) {
    add(name, source, shape, dtype_of<detail::value_t<detail::as_range<Source>>>);
  }

  /// Adds the source's bytes, whatever its elements are, as a tensor of that shape and dtype.
  template <savable_bytes Source>
  void add(std::string_view name, Source&& source, const integer_list& shape, dtype type) {
    using element = detail::value_t<detail::as_range<Source>>;
    const auto view = kept_view(source);
    detail::as_call("safetensors::writer::add", 0, [&, this] {
      tensor_info info = checked_info(name, shape, type, view.size() * sizeof(element));
      tensors_.reserve(std::bit_ceil(tensors_.size() + 1));
      detail::tensor_to_save added{std::move(info),
                                   [view](read_batch& reads, const file& to, std::size_t offset) {
                                     reads.read(view, to.sink<element>(offset));
                                   }};
      names_.emplace(name);
      tensors_.push_back(std::move(added));
    });
  }

  /// Sets one entry of the header's metadata. Both are UTF-8.
  void set_metadata(std::string_view key, std::string_view value) {
    detail::as_call("safetensors::writer::set_metadata", 0, [&, this] {
      detail::check_utf8(key);
      detail::check_utf8(value);
      metadata_.insert_or_assign(std::string{key}, std::string{value});
    });
  }

  /// Writes the tensors, after the engine's earlier work, and returns when they are on the disk. If
  /// the path ends in ".json", it is an index, and the shards lie beside it.
  ///
  /// What was at the path stays whole until the new checkpoint is, even if the save fails, is
  /// cancelled or is killed. A dry run leaves it as it is.
  template <transfer_engine Engine>
  void save(Engine& gpu, const std::filesystem::path& path, const save_options& how = {}) const {
    detail::as_call("safetensors::writer::save", 0, [&, this] {
      detail::checkpoint_save files{path, tensors_, metadata_, how.shard_bytes, Engine::is_dry()};
      try {
        gpu.submit(files.reads);
      } catch (const error& failure) {
        const std::optional<std::size_t> entry = failure.entry();
        if (!entry || *entry >= files.entry_names.size()) throw;
        detail::fail(failure.code(), "the tensor ", detail::in_quotes(*files.entry_names[*entry]),
                     ": ", failure.what());
      }
      if (Engine::is_dry()) return;
      files.commit([monitor = state_of(gpu).staging.monitor] {
        if (monitor) monitor->check();
      });
    });
  }

  // clang-format off
  template <class S, class Why = detail::why_not_saved<S>> requires(!detail::accepted<Why>)
  void add(std::string_view, S&&, const integer_list& = {}) = delete;
  template <class S, class Why = detail::why_not_kept<S>> requires(!detail::accepted<Why>)
  void add(std::string_view, S&&, const integer_list&, dtype) = delete;
  // clang-format on

 private:
  template <class Source>
  static auto kept_view(Source& source) {
    if constexpr (detail::tensor<Source>) {
      return source;
    } else {
      return detail::tracked_view_of(source);
    }
  }

  [[nodiscard]] tensor_info checked_info(std::string_view name, const integer_list& shape,
                                         dtype type, std::size_t bytes) const {
    detail::check_utf8(name);
    if (name == detail::metadata_key)
      detail::refuse_tensor(name, "has a name that the format reserves");
    if (names_.contains(name)) detail::refuse_tensor(name, "comes twice");
    tensor_info info{std::string{name}, type, {}, bytes};
    for (const std::ptrdiff_t length : shape.values()) {
      if (length < 0) detail::refuse_tensor(name, "has a negative extent");
      info.shape.push_back(detail::magnitude(length));
    }
    if (const std::size_t wanted = detail::bytes_for(info); wanted != bytes)
      detail::refuse_tensor(name, "is ", detail::type_text(info), ", which has ", wanted,
                            " bytes, but its memory has ", bytes);
    return info;
  }

  std::vector<detail::tensor_to_save> tensors_;
  std::set<std::string, std::less<>> names_;
  metadata_map metadata_;
};

}  // namespace safetensors
}  // namespace ferry
