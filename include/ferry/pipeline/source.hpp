#pragma once

// Functions that take the place of a host range.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/storage.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Function, class T>
concept takes_an_offset = std::invocable<const Function&, std::span<T>, std::size_t>;

/// `T` is const for a sink.
template <class T, class Function>
using why_no_slot_function = decltype(first_of(
    why_no_buffer<std::remove_const_t<T>>{},
    unless<takes_an_offset<Function, T> || std::invocable<Function&, std::span<T>>,
           because::function_must_take_this_span_and_perhaps_an_offset<Function, std::span<T>>>{}));

/// Owns a function of spans of `T`. As with a view, a const one can still be called.
template <class T, class Function>
class slot_function {
 public:
  explicit slot_function(Function function, bool sequential = !takes_an_offset<Function, T>)
      : function_{std::move(function)}, sequential_{sequential} {}

  friend host_function erased(const slot_function& self) noexcept {
    return {std::addressof(self.function_), &call, self.sequential_};
  }

  friend const Function& function_of(const slot_function& self) noexcept { return self.function_; }

  /// Says where the function reads or writes, so that a call can refuse a harmful overlap.
  friend void set_storage(slot_function& self, std::optional<storage_layout> stored) noexcept {
    self.storage_ = std::move(stored);
  }

  /// Null for a user's own function.
  friend const storage_layout* storage_of(const slot_function& self) noexcept {
    return self.storage_ ? &*self.storage_ : nullptr;
  }

 private:
  static void call(void* target, std::byte* slot, [[maybe_unused]] std::size_t offset,
                   std::size_t count) {
    Function& function = *static_cast<Function*>(target);
    const std::span<T> elements{reinterpret_cast<T*>(slot), count};
    if constexpr (takes_an_offset<Function, T>) {
      std::as_const(function)(elements, offset);
    } else {
      function(elements);
    }
  }

  mutable Function function_;
  bool sequential_;
  std::optional<storage_layout> storage_;
};

template <class T, class Function>
class source_of : public slot_function<T, Function> {
 public:
  using value_type = T;

  source_of(std::size_t count, slot_function<T, Function> fill)
      : slot_function<T, Function>{std::move(fill)}, size_{count} {
    checked_bytes("source", count, sizeof(T));
  }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }

 private:
  std::size_t size_;
};

template <class T, class Function>
class sink_of : public slot_function<const T, Function> {
 public:
  using value_type = T;
  using slot_function<const T, Function>::slot_function;
};

template <class T, class Function>
constexpr auto diagnose_reader() {
  using misfit =
      because::a_source_with_no_length_must_take_this_span_and_return_a_count<Function,
                                                                              std::span<T>>;
  if constexpr (!accepted<why_no_buffer<T>>) {
    return why_no_buffer<T>{};
  } else if constexpr (!std::invocable<Function&, std::span<T>>) {
    return misfit{};
  } else {
    return unless<integer<std::invoke_result_t<Function&, std::span<T>>>, misfit>{};
  }
}

template <class T, class Function>
using why_no_reader = decltype(diagnose_reader<T, Function>());

template <class T, class Function>
class unsized_source_of {
 public:
  using value_type = T;
  using is_unsized_source = void;

  explicit unsized_source_of(Function function) : function_{std::move(function)} {}

  friend host_function erased(const unsized_source_of& self) noexcept {
    return {std::addressof(self.function_), nullptr, true};
  }

  static std::size_t read_some(void* target, std::byte* slot, std::size_t most) {
    const auto count =
        +(*static_cast<Function*>(target))(std::span<T>{reinterpret_cast<T*>(slot), most});
    if (std::cmp_less(count, 0) || std::cmp_greater(count, most))
      fail(errc::out_of_range, "ferry::source: its function returned ", count, " for a span of ",
           most);
    return static_cast<std::size_t>(count);
  }

 private:
  mutable Function function_;
};

template <class X>
concept unsized_source = requires { typename std::remove_cvref_t<X>::is_unsized_source; };

template <class T, class Function>
struct stand_in<unsized_source_of<T, Function>> {
  using why_not_alone =
      because::a_source_with_no_length_goes_only_to_run_or_alone_to_ferry_inputs<Function>;
  using why_not_recorded = why_not_alone;
};

template <class X, class T, class Function>
struct input_range_type<X, source_of<T, Function>> : std::type_identity<std::span<const T>> {};

template <class X, class T, class Function>
struct output_range_type<X, sink_of<T, Function>> : std::type_identity<std::span<T>> {};

}  // namespace detail

/// A function that takes a `std::span<T>`, and perhaps the offset of that span's first element.
template <class Function, class T>
concept span_function = detail::accepted<detail::why_no_slot_function<T, Function>>;

/// A function that takes a `std::span<T>`, and returns an integer.
template <class Function, class T>
concept read_function = detail::accepted<detail::why_no_reader<T, Function>>;

/// `count` elements that `fill` writes straight into staging, for a blocking call. It runs on
/// ferry's threads or the caller's, and what it throws comes out of that call.
///
/// `fill(span)` is called for one span after another, in order. `fill(span, offset)` is const, and
/// is called from several threads at once, in any order; a halo is asked for more than once.
template <class T, span_function<T> Function>
[[nodiscard]] detail::source_of<T, Function> source(any_size count, Function fill) {
  return {count, detail::slot_function<T, Function>{std::move(fill)}};
}

/// A source whose length is not known, for `run` and `for_each_chunk`. `read_some(span)` is called
/// for one span after another. It returns how many elements it wrote, and 0 at the end.
template <class T, read_function<T> Function>
[[nodiscard]] detail::unsized_source_of<T, Function> source(Function read_some) {
  return detail::unsized_source_of<T, Function>{std::move(read_some)};
}

/// A destination of any length, whose elements `take` reads in staging. `take` has the same two
/// forms as the `fill` of a `source`. The span is valid only until `take` returns.
template <class T, span_function<const T> Function>
[[nodiscard]] detail::sink_of<T, Function> sink(Function take) {
  return detail::sink_of<T, Function>{std::move(take)};
}

// clang-format off
template <class T, class F, class Why = detail::why_no_slot_function<T, F>> requires(!detail::accepted<Why>)
void source(any_size, F) = delete;
template <class T, class F, class Why = detail::why_no_reader<T, F>> requires(!detail::accepted<Why>)
void source(F) = delete;
template <class T, class F, class Why = detail::why_no_slot_function<const T, F>> requires(!detail::accepted<Why>)
void sink(F) = delete;
// clang-format on

}  // namespace ferry
