#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <initializer_list>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

namespace ferry {

/// An extent, a stride or an index as a parameter: it takes any integer, so callers need no cast.
/// One that is over `PTRDIFF_MAX` throws `errc::size_overflow`.
struct any_integer {
  template <integer N>
  any_integer(N n) : value{static_cast<std::ptrdiff_t>(n)} {  // NOLINT(bugprone-signed-char-misuse)
    if (std::is_unsigned_v<N> && value < 0)
      detail::fail(errc::size_overflow, "ferry: ", +n, " is too large for an extent or a stride");
  }
  any_integer(any_size n) : any_integer{std::size_t{n}} {}

  std::ptrdiff_t value;
};

/// A shape, strides or a permutation as a parameter: a braced list or any range of integers.
class integer_list {
 public:
  integer_list(std::initializer_list<any_integer> values) {
    for (const any_integer each : values) values_.push_back(each.value);
  }

  template <std::ranges::input_range Range>
    requires integer<std::ranges::range_value_t<Range>>
  integer_list(Range&& values) {  // NOLINT(bugprone-forwarding-reference-overload)
    for (const any_integer each : values) values_.push_back(each.value);
  }

  /// The list's own copy of the integers. The span is valid for as long as the list is.
  [[nodiscard]] std::span<const std::ptrdiff_t> values() const noexcept { return values_; }

 private:
  std::vector<std::ptrdiff_t> values_;
};

}  // namespace ferry
