#pragma once

#include <ferry/core/representable.hpp>
#include <ferry/interop/detail/file_ends.hpp>
#include <ferry/strided/strided_view.hpp>

#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry {

/// Elements of a file with any shape and strides, as a source of blocking calls and batches. It has
/// the members of a strided view but `data`, and keeps its file open.
template <buffer_element T>
class file_strided_view : public detail::strided_base<file_strided_view<T>, T> {
 public:
  file_strided_view(detail::trusted_t, detail::strided_shape shape,
                    std::shared_ptr<const detail::open_file> file) noexcept
      : detail::strided_base<file_strided_view, T>{std::move(shape)}, file_{std::move(file)} {}

  // It has no move, so that every object refers to an open file.
  file_strided_view(const file_strided_view&) = default;
  file_strided_view& operator=(const file_strided_view&) = default;

  friend detail::tensor_end tensor_of(const char*, const file_strided_view& view) {
    return detail::shaped_tensor(elements_in(view.file_, sizeof(T)), shape_of(view));
  }

 private:
  std::shared_ptr<const detail::open_file> file_;
};

namespace detail {

template <class X, class T>
struct input_range_type<X, file_strided_view<T>> : std::type_identity<std::span<const T>> {};

template <class T>
inline constexpr bool is_file_end<file_strided_view<T>> = true;

template <class T>
inline constexpr bool is_tensor_function<file_strided_view<T>> = true;

}  // namespace detail
}  // namespace ferry
