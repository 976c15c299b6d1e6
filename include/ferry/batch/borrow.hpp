#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>

namespace ferry {
namespace detail {

template <class View>
struct borrowed {
  View view;
};

template <class X>
using why_not_borrowable =
    decltype(first_of(why_no_source<side::host, as_range<X>>{}, why_no_borrow<X>{}));

}  // namespace detail

/// A `host_source` that is still there after the call.
template <class X>
concept borrowable = detail::accepted<detail::why_not_borrowable<X>>;

/// Marks a source that a batch reads each time it is submitted, and does not copy now.
/// The memory must stay where it is for as long as the batch may be submitted.
template <borrowable Source>
[[nodiscard]] auto borrow(Source&& source) {
  if constexpr (detail::tensor<Source>) {
    return detail::borrowed<std::remove_cvref_t<Source>>{source};
  } else {
    return detail::borrowed<detail::view_t<Source>>{detail::view_of(source)};
  }
}

template <class Source, class Why = detail::why_not_borrowable<Source>>
  requires(!borrowable<Source>)
void borrow(Source&&) = delete;

}  // namespace ferry
