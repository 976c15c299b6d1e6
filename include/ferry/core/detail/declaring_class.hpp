#pragma once

#include <type_traits>

namespace ferry::detail {

template <class Member, class Class>
Class* declaring_class_of(Member Class::*);

/// The class that declares a non-static member, which may be a base of the class that names it.
template <auto Member>
using declaring_class = std::remove_pointer_t<decltype(detail::declaring_class_of(Member))>;

}  // namespace ferry::detail
