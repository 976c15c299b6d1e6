#pragma once

// The functions of a file's sources and sinks. Their types let batches and strided transfers see
// the file behind them.

#include <ferry/interop/detail/open_file.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace ferry::detail {

struct file_place {
  std::shared_ptr<const open_file> file;
  std::size_t offset;
};

template <class T>
struct file_reader {
  void operator()(std::span<T> slot, std::size_t first) const {
    at.file->read(std::as_writable_bytes(slot), at.offset + first * sizeof(T), readahead::allowed);
  }

  file_place at;
};

template <class T>
struct file_writer {
  void operator()(std::span<const T> slot, std::size_t first) const {
    at.file->write(std::as_bytes(slot), at.offset + first * sizeof(T));
  }

  file_place at;
};

template <class T>
inline constexpr bool is_file_end<source_of<T, file_reader<T>>> = true;
template <class T>
inline constexpr bool is_file_end<sink_of<T, file_writer<T>>> = true;

inline tensor_memory elements_in(const std::shared_ptr<const open_file>& file,
                                 std::size_t element_bytes) noexcept {
  return {.element_bytes = element_bytes, .owner = file, .file = file.get()};
}

template <class T>
tensor_end tensor_of(const char*, const source_of<T, file_reader<T>>& source) {
  const file_place& at = function_of(source).at;
  return {elements_in(at.file, sizeof(T)), at.offset, source.size()};
}

template <class T>
tensor_end tensor_of(const char*, const sink_of<T, file_writer<T>>& sink) {
  const file_place& at = function_of(sink).at;
  return {elements_in(at.file, sizeof(T)), at.offset, (max_bytes - at.offset) / sizeof(T)};
}

}  // namespace ferry::detail
