#pragma once

// Asks whether some member of a type, or some part of an array, a tuple or an optional, is of a
// wanted kind. The answer is no for what cannot be seen: the members of a lambda, and of any other
// class that is not an aggregate.

#include <ferry/core/detail/members.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// Converts only to the wanted types. Brace elision may step into another member, which does no
/// harm, because a search goes to any depth anyway. The conversion is `const&` so that it does not
/// tie with a constructor that takes the probe, such as `std::optional`'s.
template <template <class> class Wanted>
struct selective_probe {
  // NOLINTNEXTLINE(modernize-use-constraints): a constraint may not depend on itself
  template <class Member, std::enable_if_t<Wanted<Member>::value, int> = 0>
  operator Member() const&;
};

template <class>
struct every_type : std::true_type {};
template <class>
struct no_type : std::false_type {};

using any_probe = selective_probe<every_type>;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
/// Whether so many initialisers make a `T`: `Probe` at the index `At`, and `any_probe` elsewhere.
template <class T, class Indices, class Probe = any_probe, std::size_t At = 0, class = void>
struct takes_probes : std::false_type {};

template <class T, std::size_t... I, class Probe, std::size_t At>
struct takes_probes<T, std::index_sequence<I...>, Probe, At,
                    decltype(void(T{std::conditional_t<I == At, Probe, any_probe>{}...}))>
    : std::true_type {};
#pragma GCC diagnostic pop

/// The members and bases at the front of an aggregate that `{}` initialises.
template <class T, std::size_t Index = 0>
constexpr std::size_t count_skippable() {
  if constexpr (Index < max_probed_members && has_member<T, Index>::value) {
    return count_skippable<T, Index + 1>();
  } else {
    return Index;
  }
}

/// An aggregate in which `{}` initialises each member, so that a probe can reach any of them.
template <class T>
concept skippable =
    has_member<T, 0>::value && !member_accepts<T, count_skippable<T>(), any_probe>::value;

/// The most initialisers that an aggregate takes. Each element of an array member takes one.
template <class T, std::size_t Count = max_probed_members>
constexpr std::size_t count_initialisers() {
  if constexpr (Count == 0 || takes_probes<T, std::make_index_sequence<Count>>::value) {
    return Count;
  } else {
    return count_initialisers<T, Count - 1>();
  }
}

/// The indices at which `accepts_at` can offer a probe.
template <class T>
constexpr std::size_t count_positions() {
  if constexpr (skippable<T>) {
    return count_skippable<T>();
  } else {
    return count_initialisers<T>();
  }
}

template <class T, std::size_t Index, class Probe>
constexpr bool accepts_at() {
  if constexpr (skippable<T>) {
    return member_accepts<T, Index, Probe>::value;
  } else {
    constexpr std::size_t count = count_initialisers<T>();
    return Index < count && takes_probes<T, std::make_index_sequence<count>, Probe, Index>::value;
  }
}

/// Whether a direct member or base of the aggregate `T` is wanted.
template <class T, template <class> class Wanted, std::size_t... I>
constexpr bool has_wanted_member(std::index_sequence<I...>) {
  // A member that can be constructed from anything accepts even a probe that converts to nothing.
  return ((accepts_at<T, I, selective_probe<Wanted>>() &&
           !accepts_at<T, I, selective_probe<no_type>>()) ||
          ...);
}

template <class T>
concept has_tuple_size = requires { std::tuple_size<T>::value; };  // NOLINT(modernize-type-traits)

/// `std::array` and `cuda::std::array`.
template <class T>
concept array_like = has_tuple_size<T> && requires(const T& array) {
  requires std::is_same_v<decltype(array.data()), const typename T::value_type*>;
};

/// Pairs and tuples.
template <class T>
concept tuple_like = has_tuple_size<T> && requires(const T& tuple) { get<0>(tuple); };

template <class T>
concept optional_like = requires(const T& optional) {
  optional.has_value();
  requires std::is_same_v<decltype(*optional), const typename T::value_type&>;
};

template <class T, template <class> class Wanted, std::size_t... I>
constexpr bool has_wanted_element(std::index_sequence<I...>) {
  return (Wanted<std::tuple_element_t<I, T>>::value || ...);
}

/// Whether a direct part of `T` is wanted. To search at any depth, `Wanted` calls this in turn.
template <class T, template <class> class Wanted>
constexpr bool has_wanted_part() {
  if constexpr (std::is_array_v<T>) {
    return Wanted<std::remove_extent_t<T>>::value;
  } else if constexpr (array_like<T> || optional_like<T>) {
    return Wanted<typename T::value_type>::value;
  } else if constexpr (tuple_like<T>) {
    return has_wanted_element<T, Wanted>(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (std::is_aggregate_v<T> && !std::is_empty_v<T>) {
    return has_wanted_member<T, Wanted>(std::make_index_sequence<count_positions<T>()>{});
  } else {
    return false;
  }
}

}  // namespace ferry::detail
