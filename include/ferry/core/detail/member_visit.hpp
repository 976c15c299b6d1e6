#pragma once

// Calls a function with each direct part of an object, where member_search.hpp can see the parts.
//
// A structured binding that does not fit its class is a hard error. So an aggregate is bound only
// if its members can be counted, none may be an anonymous union, and none is inherited.

#include <ferry/core/detail/member_search.hpp>
#include <ferry/core/detail/members.hpp>
#include <ferry/core/representable.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace ferry::detail {

template <std::size_t Count>
using member_count = std::integral_constant<std::size_t, Count>;

// A structured binding cannot declare a pack, so macros write one case for each count, eight at a
// time. Boost.Preprocessor would take several times as long over it, in every user's build.
// clang-format off
#define FERRY_DETAIL_BIND(count, ...) \
  template <class T, class Visit> \
  void bind_members(const T& object, Visit visit, member_count<count>) { \
    const auto& [__VA_ARGS__] = object; \
    visit(__VA_ARGS__); \
  }
#define FERRY_DETAIL_8(p) p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8,
#define FERRY_DETAIL_BIND_8(before, p, ...) \
  FERRY_DETAIL_BIND((before) + 1, __VA_ARGS__ p##1) \
  FERRY_DETAIL_BIND((before) + 2, __VA_ARGS__ p##1, p##2) \
  FERRY_DETAIL_BIND((before) + 3, __VA_ARGS__ p##1, p##2, p##3) \
  FERRY_DETAIL_BIND((before) + 4, __VA_ARGS__ p##1, p##2, p##3, p##4) \
  FERRY_DETAIL_BIND((before) + 5, __VA_ARGS__ p##1, p##2, p##3, p##4, p##5) \
  FERRY_DETAIL_BIND((before) + 6, __VA_ARGS__ p##1, p##2, p##3, p##4, p##5, p##6) \
  FERRY_DETAIL_BIND((before) + 7, __VA_ARGS__ p##1, p##2, p##3, p##4, p##5, p##6, p##7) \
  FERRY_DETAIL_BIND((before) + 8, __VA_ARGS__ p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8)
FERRY_DETAIL_BIND_8(0, a, )
FERRY_DETAIL_BIND_8(8, b, FERRY_DETAIL_8(a))
FERRY_DETAIL_BIND_8(16, c, FERRY_DETAIL_8(a) FERRY_DETAIL_8(b))
FERRY_DETAIL_BIND_8(24, d, FERRY_DETAIL_8(a) FERRY_DETAIL_8(b) FERRY_DETAIL_8(c))
FERRY_DETAIL_BIND_8(32, e, FERRY_DETAIL_8(a) FERRY_DETAIL_8(b) FERRY_DETAIL_8(c)
                           FERRY_DETAIL_8(d))
FERRY_DETAIL_BIND_8(40, f, FERRY_DETAIL_8(a) FERRY_DETAIL_8(b) FERRY_DETAIL_8(c)
                           FERRY_DETAIL_8(d) FERRY_DETAIL_8(e))
FERRY_DETAIL_BIND_8(48, g, FERRY_DETAIL_8(a) FERRY_DETAIL_8(b) FERRY_DETAIL_8(c)
                           FERRY_DETAIL_8(d) FERRY_DETAIL_8(e) FERRY_DETAIL_8(f))
FERRY_DETAIL_BIND_8(56, h, FERRY_DETAIL_8(a) FERRY_DETAIL_8(b) FERRY_DETAIL_8(c)
                           FERRY_DETAIL_8(d) FERRY_DETAIL_8(e) FERRY_DETAIL_8(f)
                           FERRY_DETAIL_8(g))
#undef FERRY_DETAIL_BIND_8
#undef FERRY_DETAIL_8
#undef FERRY_DETAIL_BIND
// clang-format on

template <class T>
struct bases_of {
  template <class Base>
  struct any : std::bool_constant<std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>> {};

  template <class Base>
  struct with_members : std::conjunction<any<Base>, std::negation<std::is_empty<Base>>> {};

  /// The bases come first among an aggregate's initialisers.
  template <std::size_t Index = 0>
  static constexpr std::size_t count() {
    if constexpr (accepts_at<T, Index, deleted_probe<any>>() &&
                  accepts_at<T, Index, private_probe<any>>() && Index < max_probed_members) {
      return count<Index + 1>();
    } else {
      return Index;
    }
  }
};

/// The type of a base can be learnt only by initialising it, so this visits the base as it
/// converts.
template <class T, class Visit>
struct base_visitor {
  template <class Base>
    requires(bases_of<T>::template any<Base>::value && std::is_convertible_v<const T*, const Base*>)
  operator Base() const {
    const Base& base = object;
    visit(base);
    return base;
  }

  const T& object;
  const Visit& visit;
};

/// `T`, once for each index of a pack. It is not an alias, because nvcc would resolve that and lose
/// the pack.
template <class T, std::size_t>
struct repeated : std::type_identity<T> {};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
template <class T, class Visit, std::size_t... I>
void visit_bases(const T& object, const Visit& visit, std::index_sequence<I...>) {
  if constexpr (requires {
                  T{typename repeated<base_visitor<T, Visit>, I>::type{object, visit}...};
                })
    static_cast<void>(T{typename repeated<base_visitor<T, Visit>, I>::type{object, visit}...});
}

/// Whether probes make a `T` when some of them are in braces of their own.
template <class T, class Before, class Braced, class After, class = void>
struct takes_braced_probes : std::false_type {};

template <class T, std::size_t... B, std::size_t... I, std::size_t... A>
struct takes_braced_probes<T, std::index_sequence<B...>, std::index_sequence<I...>,
                           std::index_sequence<A...>,
                           decltype(void(T{typename repeated<any_probe, B>::type{}...,
                                           {typename repeated<any_probe, I>::type{}...},
                                           typename repeated<any_probe, A>::type{}...}))>
    : std::true_type {};
#pragma GCC diagnostic pop

/// How many of `Total` initialisers go to the member that starts at `At`. An array takes one for
/// each element, and braces around just so many leave no room for more initialisers after them.
template <class T, std::size_t Total, std::size_t At, std::size_t Length = 2>
constexpr std::size_t count_elements() {
  if constexpr (At + Length > Total) {
    return 1;
  } else {
    using before = std::make_index_sequence<At>;
    using braced = std::make_index_sequence<Length>;
    if constexpr (takes_braced_probes<T, before, braced,
                                      std::make_index_sequence<Total - At - Length>>::value &&
                  !takes_braced_probes<T, before, braced,
                                       std::make_index_sequence<Total - At - 1>>::value) {
      return Length;
    } else {
      return count_elements<T, Total, At, Length + 1>();
    }
  }
}

/// The members and bases that take the initialisers from `At` on.
template <class T, std::size_t Total, std::size_t At = 0>
constexpr std::size_t count_parts_from() {
  if constexpr (At == Total) {
    return 0;
  } else {
    return 1 + count_parts_from<T, Total, At + count_elements<T, Total, At>()>();
  }
}

struct reference_probe {
  template <class Member>
  operator Member&() const;
};

/// The members and bases of an aggregate, or 0 if the probes do not reach them all.
template <class T>
constexpr std::size_t count_parts() {
  constexpr std::size_t reached = count_positions<T>();
  if constexpr (skippable<T>) {
    return member_accepts<T, reached, reference_probe>::value ? 0 : reached;
  } else if constexpr (reached == max_probed_members ||
                       takes_probes<T, std::make_index_sequence<reached + 1>, reference_probe,
                                    reached>::value) {
    return 0;
  } else {
    return count_parts_from<T, reached>();
  }
}

/// A union that has opted in must have a name, so only the others can be anonymous.
template <class T>
struct may_be_anonymous
    : std::bool_constant<std::is_union_v<T> && !enable_device_representable<T>> {};

/// The pair of probes keeps brace elision out of the members that are aggregates.
template <class T, std::size_t... I>
constexpr bool may_have_anonymous_union(std::index_sequence<I...>) {
  return ((accepts_at<T, I, deleted_probe<may_be_anonymous>>() &&
           accepts_at<T, I, private_probe<may_be_anonymous>>()) ||
          ...);
}

template <class T, class Visit>
void visit_aggregate(const T& object, const Visit& visit) {
  constexpr std::size_t parts = count_parts<T>();
  if constexpr (parts != 0) {
    constexpr std::size_t bases = bases_of<T>::count();
    if constexpr (has_wanted_member<T, bases_of<T>::template with_members>(
                      std::make_index_sequence<bases>{})) {
      visit_bases(object, visit, std::make_index_sequence<bases>{});
    } else if constexpr (parts > bases && !may_have_anonymous_union<T>(
                                              std::make_index_sequence<count_positions<T>()>{})) {
      bind_members(
          object, [&](const auto&... members) { (visit(members), ...); },
          member_count<parts - bases>{});
    }
  }
}

template <class T, class Visit, std::size_t... I>
void visit_tuple(const T& tuple, const Visit& visit, std::index_sequence<I...>) {
  (visit(get<I>(tuple)), ...);
}

template <class T, class Visit>
void for_each_part(const T& object, const Visit& visit) {
  if constexpr (std::is_array_v<T>) {
    for (const auto& element : object) visit(element);
  } else if constexpr (array_like<T>) {
    for (std::size_t i = 0; i != std::tuple_size_v<T>; ++i) visit(object.data()[i]);
  } else if constexpr (optional_like<T>) {
    if (object.has_value()) visit(*object);
  } else if constexpr (tuple_like<T>) {
    visit_tuple(object, visit, std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (std::is_class_v<T> && std::is_aggregate_v<T> && !has_tuple_size<T>) {
    visit_aggregate(object, visit);
  }
}

}  // namespace ferry::detail
