#pragma once

// Device code treats `long double` as `double`, so it misreads the bytes that the host wrote. They
// may be copied, but no kernel or stage may be given them.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/member_search.hpp>

#include <type_traits>

namespace ferry::detail {

template <class T, class = void>
struct is_complete : std::false_type {};
template <class T>
struct is_complete<T, decltype(void(sizeof(T)))> : std::true_type {};

/// What a pointer or a view points to, or what a class such as a complex number is made of.
template <class T>
constexpr auto element_of() {
  if constexpr (std::is_pointer_v<T>) {
    return std::remove_pointer<T>{};
  } else if constexpr (std::is_aggregate_v<T>) {
    return std::type_identity<void>{};
  } else if constexpr (requires { typename T::element_type; }) {
    return std::type_identity<typename T::element_type>{};
  } else if constexpr (requires { typename T::value_type; }) {
    return std::type_identity<typename T::value_type>{};
  } else {
    return std::type_identity<void>{};
  }
}

/// Searches a type for a `long double`. It follows at most `Links` pointers in a row, since a type
/// may point to itself.
template <int Links>
struct long_double_search {
  template <class T>
  struct in;

  template <class T>
  static constexpr bool finds() {
    if constexpr (!std::conjunction_v<std::is_object<T>, is_complete<T>>) {
      return false;
    } else if constexpr (std::is_same_v<T, long double> || has_wanted_part<T, in>()) {
      return true;
    } else {
      using element = typename decltype(element_of<T>())::type;
      return std::conjunction_v<std::bool_constant<(Links > 0)>,
                                typename long_double_search<Links - 1>::template in<element>>;
    }
  }

  template <class T>
  struct in : std::bool_constant<finds<std::remove_cv_t<T>>()> {};
};

template <class T>
using why_not_in_kernels = unless<!long_double_search<4>::in<T>::value,
                                  because::long_double_differs_on_the_device_use_double<T>>;

}  // namespace ferry::detail
