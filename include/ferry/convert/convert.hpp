#pragma once

#include <ferry/convert/detail/number_types.hpp>
#include <ferry/memory/host_buffer.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// What `convert` returns. `Range` stands for it in the checks of a transfer.
template <class Range>
class converted_range {
 public:
  using value_type = value_t<Range>;
  using is_conversion = void;

  explicit converted_range(tensor_end source) noexcept : source_{std::move(source)} {}

  // It has no move, so that every object has its source.
  converted_range(const converted_range&) = default;
  converted_range& operator=(const converted_range&) = default;

  /// The elements of the source.
  [[nodiscard]] std::size_t size() const noexcept { return source_.size; }

  friend tensor_end tensor_of(const char*, const converted_range& range) { return range.source_; }

 private:
  tensor_end source_;
};

template <class Range>
struct stand_in<converted_range<Range>> : tensor_stand_in<converted_range<Range>> {
  using type = Range;
};

/// What `convert` returns for a function source or a file.
template <class To, bool OfFile>
struct converted_source : converted_range<std::span<const To>> {
  using converted_range<std::span<const To>>::converted_range;
};

template <class X, class To, bool OfFile>
struct input_range_type<X, converted_source<To, OfFile>> : std::type_identity<std::span<const To>> {
};

template <class To>
inline constexpr bool is_file_end<converted_source<To, true>> = true;

template <class To, bool OfFile>
inline constexpr bool is_tensor_function<converted_source<To, OfFile>> = true;

template <class To, class Source>
constexpr auto diagnose_conversion() {
  using range = as_range<as_input<Source>>;
  if constexpr (conversion_result<Source>) {
    return because::a_transfer_converts_once_convert_the_source_itself<To>{};
  } else if constexpr (!accepted<why_no_source<side::either, range>>) {
    return why_no_source<side::either, range>{};
  } else {
    return why_not_convertible<To, value_t<range>>{};
  }
}

template <class To, class Source>
using why_no_conversion = decltype(diagnose_conversion<To, Source>());

}  // namespace detail

/// Flat, pitched or strided memory, or a `source`, whose numbers convert to `To`. Floating point
/// does not convert to an integer.
template <class Source, class To>
concept convertible_source = detail::accepted<detail::why_no_conversion<To, Source>>;

/// A source of the same numbers as `To`, in the same shape. It converts nothing until a transfer
/// reads it. It views a named source, and keeps a temporary one.
///
/// Rounding is to nearest even. An integer that does not fit is clamped, and the transfer reports
/// `errc::out_of_range` once it has moved everything.
template <class To, convertible_source<To> Source>
[[nodiscard]] auto convert(Source&& source) {
  using namespace detail;
  using range = as_range<as_input<Source>>;
  constexpr bool function = !std::is_same_v<as_input<Source>, Source>;
  constexpr bool keeps = function ? !std::is_lvalue_reference_v<Source> : !outlives_call<range>;
  tensor_end end;
  if constexpr (keeps) {
    const auto kept = std::make_shared<std::remove_cv_t<Source>>(std::forward<Source>(source));
    end = tensor_of("convert", *kept);
    end.memory.owner = kept;
  } else {
    end = tensor_of("convert", source);
  }
  checked_bytes("convert", end.size, sizeof(To));
  end.change = conversion_between<To, value_t<range>>();
  if constexpr (function) {
    return converted_source<To, file_end<Source>>{std::move(end)};
  } else if constexpr (on_device<range>) {
    return converted_range<
        std::conditional_t<keeps, const device_buffer<To>, device_span<const To>>>{std::move(end)};
  } else {
    return converted_range<std::conditional_t<keeps, const host_buffer<To>, std::span<const To>>>{
        std::move(end)};
  }
}

template <class To, class Source, class Why = detail::why_no_conversion<To, Source>>
  requires(!detail::accepted<Why>)
void convert(Source&&) = delete;

}  // namespace ferry
