#pragma once

// Asks a question of every member of an aggregate, without naming the members.
//
// `T{{}, {}, probe}` skips two members, whatever their types and however long their arrays, and
// offers the probe to the third (to its first element, if it is an array). The probe converts only
// to types that pass. Its other conversions must exist but be unusable: otherwise brace elision
// would step into a failing aggregate and test its first member alone. Clang steps in past a
// deleted conversion and nvcc past a private one, so a member must accept both kinds of probe.

#include <boost/preprocessor/repetition/repeat.hpp>

#include <cstddef>
#include <type_traits>

namespace ferry::detail {

// NOLINTBEGIN(modernize-use-constraints): a constraint may not depend on itself, and these recurse
template <template <class> class Passes>
struct deleted_probe {
  template <class Member, std::enable_if_t<Passes<Member>::value, int> = 0>
  operator Member() &&;

  template <class Member, std::enable_if_t<!Passes<Member>::value, long> = 0>
  operator Member() && = delete;
};

template <template <class> class Passes>
struct private_probe {
  template <class Member, std::enable_if_t<Passes<Member>::value, int> = 0>
  operator Member() &&;

 private:
  template <class Member, std::enable_if_t<!Passes<Member>::value, long> = 0>
  operator Member() &&;
};

// NOLINTEND(modernize-use-constraints)

inline constexpr std::size_t max_probed_members = 64;

template <class T, std::size_t Index, class = void>
struct has_member : std::false_type {};

template <class T, std::size_t Index, class Probe, class = void>
struct member_accepts : std::false_type {};

// A pack cannot expand to empty braces, so the preprocessor writes one case for each index.
#define FERRY_DETAIL_SKIP(z, index, unused) {},
#define FERRY_DETAIL_CASE(index, ...)                                                \
  template <class T>                                                                 \
  struct has_member<T, index, decltype(void(T{__VA_ARGS__{}}))> : std::true_type {}; \
  template <class T, class Probe>                                                    \
  struct member_accepts<T, index, Probe, decltype(void(T{__VA_ARGS__ Probe{}}))>     \
      : std::true_type {};
#define FERRY_DETAIL_MEMBER(z, index, unused) \
  FERRY_DETAIL_CASE(index, BOOST_PP_REPEAT_##z(index, FERRY_DETAIL_SKIP, ~))
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
BOOST_PP_REPEAT(65, FERRY_DETAIL_MEMBER, ~)
#pragma GCC diagnostic pop
#undef FERRY_DETAIL_MEMBER
#undef FERRY_DETAIL_CASE
#undef FERRY_DETAIL_SKIP

template <class T, template <class> class Passes, std::size_t Index = 0>
struct members_pass
    : std::disjunction<std::negation<has_member<T, Index>>,
                       std::conjunction<std::bool_constant<(Index < max_probed_members)>,
                                        member_accepts<T, Index, deleted_probe<Passes>>,
                                        member_accepts<T, Index, private_probe<Passes>>,
                                        members_pass<T, Passes, Index + 1>>> {};

/// An aggregate whose members can all be seen. A reference member makes a class unassignable.
template <class T>
concept plain_aggregate =
    std::is_class_v<T> && std::is_aggregate_v<T> && std::is_trivially_destructible_v<T> &&
    std::is_copy_assignable_v<T> && (std::is_empty_v<T> || has_member<T, 0>::value);

template <class T, template <class> class Passes>
struct aggregate_of
    : std::conjunction<std::bool_constant<plain_aggregate<T>>, members_pass<T, Passes>> {};

template <class First, class Second>
struct two_members {
  First first;
  Second second;
};

/// `std::pair`, `cuda::std::pair`, or a class like them that has room for no other member.
template <class T>
concept plain_pair =
    std::is_same_v<decltype(T::first), typename T::first_type> &&
    std::is_same_v<decltype(T::second), typename T::second_type> && !std::is_aggregate_v<T> &&
    !std::is_union_v<T> && std::is_trivially_destructible_v<T> && std::is_copy_assignable_v<T> &&
    sizeof(T) == sizeof(two_members<typename T::first_type, typename T::second_type>);

template <class T, template <class> class Passes>
struct pair_passes : std::false_type {};

template <plain_pair T, template <class> class Passes>
struct pair_passes<T, Passes>
    : std::conjunction<Passes<typename T::first_type>, Passes<typename T::second_type>> {};

}  // namespace ferry::detail
