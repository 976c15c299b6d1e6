#pragma once

// range-v3's views as sources, and ferry's views as range-v3's. Under nvcc it must come before any
// other range-v3 header.

#ifdef __NVCC__
// nvcc spells a conversion operator in semiregular_box.hpp with libstdc++'s name for the parameter
// `T`. So that one header gets that name, once all that it includes has been read as it is.
// clang-format off
#include <type_traits>
#include <utility>
#include <meta/meta.hpp>
#include <concepts/concepts.hpp>
#include <range/v3/range_fwd.hpp>
#include <range/v3/functional/concepts.hpp>
#include <range/v3/functional/invoke.hpp>
#include <range/v3/functional/reference_wrapper.hpp>
#include <range/v3/utility/get.hpp>
#include <range/v3/utility/in_place.hpp>
#pragma push_macro("T")
#undef T
#define T _Tp
#include <range/v3/utility/semiregular_box.hpp>
#pragma pop_macro("T")
// clang-format on
#endif

#include <ferry/core/detail/because.hpp>
#include <ferry/core/extents.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/pipeline/detail/function_transfer.hpp>
#include <ferry/pipeline/source.hpp>

#include <range/v3/range/concepts.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// The members of a pair or tuple, such as `zip` gives, as those of an aggregate.
template <class T>
struct from_members {
  template <class Tuple, std::size_t... I>
  static auto make(const Tuple& members, std::index_sequence<I...>)
      -> decltype(T{std::get<I>(members)...}) {
    return T{std::get<I>(members)...};
  }
};

// Unlike `tuple_size_v`, this is not a hard error for a type that is not a tuple.
template <class View, class Size = std::tuple_size<ranges::range_value_t<View>>>
using members_of_value = std::make_index_sequence<Size::value>;

template <class View, class T>
concept yields = std::is_same_v<ranges::range_value_t<View>, T>;

template <class View, class T>
concept yields_members_of = requires(ranges::range_reference_t<View> element) {
  from_members<T>::make(element, members_of_value<View>{});
};

template <class T, class View>
using lazy_element = std::conditional_t<std::is_void_v<T>, ranges::range_value_t<View>, T>;

template <class T, class Range>
constexpr auto diagnose_view() {
  if constexpr (!ranges::input_range<Range> || !ranges::sized_range<Range>) {
    return because::view_must_be_a_sized_input_range<std::remove_cvref_t<Range>>{};
  } else {
    using element = lazy_element<T, Range>;
    return first_of(
        why_no_buffer<element>{},
        unless<(yields<Range, element> || yields_members_of<Range, element>),
               because::view_element_does_not_make_this_type<ranges::range_value_t<Range>,
                                                             element>>{});
  }
}

template <class T, class Range>
using why_no_view = decltype(diagnose_view<T, Range>());

/// Evaluates a range into staging slots. `View` is a reference to the range, or an owned copy.
template <class T, class View>
class view_reader {
 public:
  explicit view_reader(View&& view) : state_{std::make_shared<state>(std::forward<View>(view))} {
    // `begin` may cache, so the threads share its result instead of calling it.
    if constexpr (ranges::random_access_range<View>) static_cast<void>(position());
  }

  void operator()(std::span<T> slot, std::size_t offset) const {
    if constexpr (ranges::random_access_range<View>) {
      auto at = position() + static_cast<ranges::range_difference_t<View>>(offset);
      copy(at, slot);
    } else {
      if (offset == 0) state_->at.reset();
      copy(position(), slot);
    }
  }

 private:
  using iterator = ranges::iterator_t<View>;

  // Iterators may point into their view, so the view must never move.
  struct state {
    explicit state(View&& given) : view(std::forward<View>(given)) {}

    View view;
    std::optional<iterator> at;
  };

  [[nodiscard]] iterator& position() const {
    std::optional<iterator>& at = state_->at;
    return at ? *at : at.emplace(ranges::begin(state_->view));
  }

  static void copy(iterator& at, std::span<T> slot) {
    for (T& element : slot) {
      if constexpr (yields<View, T>) {
        element = *at;
      } else {
        element = from_members<T>::make(*at, members_of_value<View>{});
      }
      ++at;
    }
  }

  std::shared_ptr<state> state_;
};

/// `part(0)`, `part(1)`..., with random access.
template <class Part>
auto parts(std::size_t count, Part part) {
  return ranges::views::iota(std::size_t{0}, count) | ranges::views::transform(std::move(part));
}

}  // namespace detail

/// A sized range or view, of range-v3 or the standard library, whose elements are `T` or its
/// members.
template <class Range, class T = void>
concept lazy_range_of = detail::accepted<detail::why_no_view<T, Range>>;

/// A `source` that evaluates `range` straight into staging: from several threads at once if it has
/// random access, else in order. Name `T` to make an aggregate of each pair or tuple.
/// It borrows a named range, and keeps a temporary one. Each transfer calls `begin` again, so a
/// single-pass range serves one transfer.
template <class T = void, lazy_range_of<T> Range>
[[nodiscard]] auto lazy(Range&& range) {
  using element = detail::lazy_element<T, Range>;
  using reader = detail::view_reader<element, Range>;
  const auto size = static_cast<std::size_t>(ranges::size(range));
  return detail::source_of<element, reader>{
      size, detail::slot_function<element, reader>{reader{std::forward<Range>(range)},
                                                   !ranges::random_access_range<Range>}};
}

template <class T = void, class Range, class Why = detail::why_no_view<T, Range>>
  requires(!detail::accepted<Why>)
void lazy(Range&&) = delete;

namespace detail {

/// Flat memory that outlives the call.
template <class X>
concept lasting_flat_range = flat_range<X> && outlives_call<X>;

/// Pitched memory of two dimensions that outlives the call.
template <class X>
concept lasting_image = lasting_pitched_range<X> && view_t<X>::extent_type::rank == 2;

}  // namespace detail

/// Ranges of the parts of some memory. Each part is a view that borrows the memory.
namespace views {

/// Each row, slice after slice.
template <detail::lasting_pitched_range Pitched>
[[nodiscard]] auto rows(Pitched&& memory) {
  const detail::triple size = detail::extent_of(memory);
  return detail::parts(size.y * size.z, [view = detail::view_of(memory), size](std::size_t i) {
    return view.row(i % size.y, i / size.y);
  });
}

/// Runs of `length` elements, of which the last may be short.
template <detail::lasting_flat_range Flat>
[[nodiscard]] auto chunks(Flat&& memory, any_size length) {
  if (length == 0) detail::fail(errc::invalid_argument, "ferry::views::chunks: the length is 0");
  const auto view = detail::view_of(memory);
  return detail::parts(detail::divide_up(view.size(), length), [view, length](std::size_t i) {
    return view.subspan(i * length, std::min<std::size_t>(length, view.size() - i * length));
  });
}

/// Rectangles of `tile`, row by row. Those at the right and the bottom may be smaller.
template <detail::lasting_image Image>
[[nodiscard]] auto tiles(Image&& memory, const extent2& tile) {
  if (tile.width == 0 || tile.height == 0)
    detail::fail(errc::invalid_argument, "ferry::views::tiles: the tile is empty");
  const detail::triple size = detail::extent_of(memory);
  const std::size_t across = detail::divide_up(size.x, tile.width);
  return detail::parts(across * detail::divide_up(size.y, tile.height),
                       [view = detail::view_of(memory), size, tile, across](std::size_t i) {
                         const offset2 at{i % across * tile.width, i / across * tile.height};
                         return view.subview(
                             at, extent2{std::min<std::size_t>(tile.width, size.x - at.x),
                                         std::min<std::size_t>(tile.height, size.y - at.y)});
                       });
}

}  // namespace views
}  // namespace ferry
