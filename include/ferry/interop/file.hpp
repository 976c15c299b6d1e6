#pragma once

// Files as sources, sinks and strided views.

#include <ferry/core/error.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/interop/detail/file_ends.hpp>
#include <ferry/interop/detail/open_file.hpp>
#include <ferry/interop/file_strided_view.hpp>
#include <ferry/strided.hpp>

#include <fcntl.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace ferry {

/// An open file, which ferry's threads read into staging and write from it, at any offsets.
/// Copies, and the sources and sinks that it makes, share it; the last one closes it.
/// Failures throw `errc::io_failure`, and name the file.
class file {
 public:
  /// Opens an existing file to read.
  [[nodiscard]] static file open(const std::filesystem::path& path) { return {path, O_RDONLY}; }
  /// Creates or truncates a file, to write and read.
  [[nodiscard]] static file create(const std::filesystem::path& path) {
    return {path, O_RDWR | O_CREAT | O_TRUNC};
  }
  /// Opens an existing file to write and read, and keeps its contents.
  [[nodiscard]] static file update(const std::filesystem::path& path) { return {path, O_RDWR}; }

  // It has no move, so that every object refers to an open file.
  file(const file&) = default;
  file& operator=(const file&) = default;

  /// The file's size now.
  [[nodiscard]] std::size_t size_bytes() const {
    return detail::as_call("file", 0, [&, this] { return open_->size(); });
  }

  /// A source of `count` elements from byte `offset` on. The file must hold them now.
  template <buffer_element T>
  [[nodiscard]] auto source(any_size offset, any_size count) const {
    check_holds(offset, detail::checked_bytes("file", count, sizeof(T)));
    auto made = ferry::source<T>(count, detail::file_reader<T>{{open_, offset}});
    set_storage(made, open_->storage_from(offset));
    return made;
  }

  /// A source of the rest of the file from byte `offset` on, which must be whole elements.
  template <buffer_element T>
  [[nodiscard]] auto source(any_size offset = 0) const {
    const std::size_t size = size_bytes();
    return source<T>(offset,
                     detail::divide_up(size - std::min<std::size_t>(size, offset), sizeof(T)));
  }

  /// A source that is a row-major array from byte `offset` on. The file must hold it now. A
  /// transfer of a slice of it reads only the pages that hold its elements.
  template <buffer_element T>
  [[nodiscard]] file_strided_view<T> strided(any_size offset, const integer_list& shape) const {
    return view<T>(offset, shape, std::nullopt);
  }

  /// The same with any strides. The element that lies first in the file is at `offset`.
  template <buffer_element T>
  [[nodiscard]] file_strided_view<T> strided(any_size offset, const integer_list& shape,
                                             const integer_list& strides) const {
    return view<T>(offset, shape, strides.values());
  }

  /// A sink that writes from byte `offset` on. The file grows as needed.
  template <buffer_element T>
  [[nodiscard]] auto sink(any_size offset = 0) const {
    detail::checked_bytes("file", offset, 1);
    detail::sink_of<T, detail::file_writer<T>> made{{{open_, offset}}, open_->wants_one_writer()};
    set_storage(made, open_->storage_from(offset));
    return made;
  }

  /// Waits until what was written is on the disk, and a new file's name with it. Some file systems
  /// report a full disk only here.
  void sync() const {
    detail::as_call("file", 0, [&, this] { open_->sync(); });
  }

  file(detail::trusted_t, std::shared_ptr<const detail::open_file> opened) noexcept
      : open_{std::move(opened)} {}
  friend const detail::open_file& opened(const file& self) noexcept { return *self.open_; }

 private:
  file(const std::filesystem::path& path, int flags)
      : open_{detail::as_call("file", 0,
                              [&] { return detail::open_shared(path.string(), flags); })} {}

  void check_holds(std::size_t offset, std::size_t bytes) const {
    if (const std::size_t size = size_bytes(); offset > size || bytes > size - offset) {
      detail::fail(errc::io_failure, "ferry::file: ", open_->name(), " has ", size,
                   " bytes, too few for ", bytes, " at offset ", offset);
    }
  }

  template <class T>
  [[nodiscard]] file_strided_view<T> view(
      std::size_t offset, const integer_list& lengths,
      std::optional<std::span<const std::ptrdiff_t>> strides) const {
    detail::strided_shape shape =
        detail::checked_shape("file", lengths.values(), strides, sizeof(T));
    const detail::strided_reach reach = reach_of(shape, sizeof(T));
    check_holds(offset, reach.before + reach.after);
    shape.first = offset + reach.before;
    return {detail::trusted_t{}, std::move(shape), open_};
  }

  std::shared_ptr<const detail::open_file> open_;
};

}  // namespace ferry
