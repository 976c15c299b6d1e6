#pragma once

// Which sources and destinations a transfer accepts, and the compile error for each that it
// refuses.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/memory/operand.hpp>

#include <span>
#include <type_traits>

namespace ferry {
namespace detail {

/// The error suggests opting in only for a type where that could be correct.
template <class T>
constexpr auto diagnose_element() {
  if constexpr (device_representable<T>) {
    return fine{};
  } else if constexpr (std::ranges::range<T> && !std::is_aggregate_v<T>) {
    return because::elements_are_containers_use_a_batch_with_an_entry_for_each<T>{};
  } else if constexpr (has_destructor<innermost<T>>) {
    return because::element_has_a_destructor_send_its_contents_in_a_batch<T>{};
  } else {
    return because::not_device_representable_remove_pointers_or_opt_in<T>{};
  }
}

template <class T>
using why_not_representable = decltype(diagnose_element<T>());

template <class T>
using why_no_buffer = decltype(first_of(
    why_not_representable<T>{},
    unless<buffer_element<T>,
           because::buffer_element_is_const_or_volatile_drop_the_qualifier<T>>{}));

template <class T>
using why_no_zeros = decltype(first_of(
    why_no_buffer<T>{},
    unless<zero_representable<T>, because::not_zero_representable_use_fill_or_opt_in<T>>{}));

/// `ferry::source` and `ferry::sink` specialise these with the host range that they stand for.
template <class X, class Plain = std::remove_cvref_t<X>>
struct input_range_type : std::type_identity<X> {};
template <class X, class Plain = std::remove_cvref_t<X>>
struct output_range_type : std::type_identity<X> {};

template <class X>
using as_input = typename input_range_type<X>::type;
template <class X>
using as_output = typename output_range_type<X>::type;

/// An operand of an opt-in header specialises it. Its `type` is a flat view that stands for it in
/// the checks of a transfer. `why_not_alone` is the reason for the calls that do not take it, and
/// `why_not_recorded` is a batch's diagnosis.
template <class X>
struct stand_in {
  using why_not_recorded = fine;
};

template <class X>
concept has_stand_in = requires { typename stand_in<std::remove_cvref_t<X>>::type; };

template <class X>
struct checked_type : std::type_identity<X> {};
template <has_stand_in X>
struct checked_type<X> {
  using range = typename stand_in<std::remove_cvref_t<X>>::type;
  using type = std::conditional_t<std::is_lvalue_reference_v<X>, range&, range>;
};

template <class X>
using checked_as = typename checked_type<X>::type;

/// The base of the stand-in of a strided view, or of converted memory.
template <class X>
struct tensor_stand_in {
  using why_not_alone =
      because::strided_or_converted_memory_is_not_flat_copy_it_to_a_buffer_first<X>;
  using why_not_recorded = fine;
};

template <class X>
concept tensor =
    std::is_base_of_v<tensor_stand_in<std::remove_cvref_t<X>>, stand_in<std::remove_cvref_t<X>>>;

/// The base of the stand-in of an `encoded_buffer`, or of a view of one.
template <class T>
struct encoded_stand_in {
  using is_encoded = void;
  using why_not_alone = because::encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline<T>;
  using why_not_recorded = why_not_alone;
};

template <class X>
concept encoded_memory = requires { typename stand_in<std::remove_cvref_t<X>>::is_encoded; };

/// Either a file's source, sink or view, or a conversion of one. `file.hpp` specialises it.
template <class X>
inline constexpr bool is_file_end = false;

template <class X>
concept file_end = is_file_end<std::remove_cvref_t<X>>;

/// A `ferry::source` that is strided or converted. It is a function, and not memory.
template <class X>
inline constexpr bool is_tensor_function = false;

template <class X>
concept tensor_function = is_tensor_function<std::remove_cvref_t<X>>;

/// What `convert` gives.
template <class X>
concept conversion_result = requires { typename std::remove_cvref_t<X>::is_conversion; };

template <class X>
concept source_or_sink = !std::is_same_v<as_input<X>, X> || !std::is_same_v<as_output<X>, X>;

/// For the calls that take a tensor wherever they take a range.
template <class X>
using as_range = std::conditional_t<tensor<X>, checked_as<X>, X>;

/// For the calls that take every kind of source.
template <class X>
using as_source = std::conditional_t<encoded_memory<X>, checked_as<X>, as_range<as_input<X>>>;

template <class X>
using why_not_recorded = typename stand_in<std::remove_cvref_t<X>>::why_not_recorded;

enum class side { host, device, either };

template <side Side, class X>
constexpr auto diagnose_source() {
  using plain = std::remove_cvref_t<X>;
  if constexpr (requires { typename stand_in<plain>::why_not_alone; }) {
    return typename stand_in<plain>::why_not_alone{};
  } else if constexpr (Side == side::host && !on_host<X>) {
    return because::not_host_memory_pass_a_contiguous_range<plain>{};
  } else if constexpr (Side == side::device && !on_device<X>) {
    return because::not_device_memory_pass_a_device_buffer_or_device_span<plain>{};
  } else if constexpr (!operand<X>) {
    return because::not_memory_pass_a_contiguous_range_or_a_device_view<plain>{};
  } else {
    return why_not_representable<value_t<X>>{};
  }
}

template <side Side, class X>
using why_no_source = decltype(diagnose_source<Side, X>());

template <class X, class Plain = std::remove_cvref_t<X>>
using why_not_flat = std::conditional_t<
    tensor_function<X>, typename tensor_stand_in<Plain>::why_not_alone,
    unless<!pitched_range<X>,
           because::pitched_memory_is_not_flat_use_its_rows_or_a_pitched_view<Plain>>>;

template <class X>
using why_no_borrow = unless<outlives_call<checked_as<X>>,
                             because::borrows_a_temporary_give_it_a_name<std::remove_cvref_t<X>>>;

// Nobody could read what is written to a temporary that owns its memory.
template <side Side, class X>
constexpr auto diagnose_destination() {
  if constexpr (!accepted<why_no_source<Side, X>>) {
    return why_no_source<Side, X>{};
  } else if constexpr (std::is_const_v<element_t<X>>) {
    return because::destination_is_const_pass_a_writable_view<std::remove_reference_t<X>>{};
  } else {
    return why_no_borrow<X>{};
  }
}

template <side Side, class X>
using why_no_destination = decltype(diagnose_destination<Side, X>());

template <flat_range Source, flat_range Destination>
using why_no_fit = unless<
    static_size<Source> == std::dynamic_extent || static_size<Source> <= static_size<Destination>,
    because::destination_is_shorter_than_the_source<static_size<Source>, static_size<Destination>>>;

template <side From, class Source, side To, class Destination>
constexpr auto diagnose_elements() {
  using alone =
      decltype(first_of(why_no_source<From, Source>{}, why_no_destination<To, Destination>{}));
  constexpr bool swapped =
      From != To && (From == side::host ? on_device<Source> && on_host<Destination>
                                        : on_host<Source> && on_device<Destination>);
  if constexpr (swapped) {
    return because::the_source_comes_first_swap_the_arguments_or_the_direction<
        std::remove_cvref_t<Source>, std::remove_cvref_t<Destination>>{};
  } else if constexpr (!accepted<alone>) {
    return alone{};
  } else {
    return unless<std::is_same_v<value_t<Source>, value_t<Destination>>,
                  because::element_types_differ_convert_or_use_view_as<value_t<Source>,
                                                                       value_t<Destination>>>{};
  }
}

template <side From, class Source, side To, class Destination>
using why_elements_differ = decltype(diagnose_elements<From, Source, To, Destination>());

/// For transfers of parts of flat ranges, whose two lengths have nothing to do with each other.
template <side From, class Source, side To, class Destination>
using why_no_blocks = decltype(first_of(why_elements_differ<From, Source, To, Destination>{},
                                        why_not_flat<Source>{}, why_not_flat<Destination>{}));

template <side From, class Source, side To, class Destination>
constexpr auto diagnose_transfer() {
  if constexpr (conversion_result<Destination>) {
    return because::a_conversion_is_no_destination_convert_the_source<
        std::remove_cvref_t<Destination>>{};
  } else if constexpr (encoded_memory<Source> && From == side::host && flat_range<Destination>) {
    return why_elements_differ<From, checked_as<Source>, To, Destination>{};
  } else if constexpr (encoded_memory<Source> || encoded_memory<Destination>) {
    return why_not_recorded<std::conditional_t<encoded_memory<Source>, Source, Destination>>{};
  } else if constexpr (has_stand_in<as_range<Source>> && tensor<Destination>) {
    return because::blocks_pair_with_blocks_or_flat_memory_not_a_strided_or_converted_one<
        std::remove_cvref_t<Destination>>{};
  } else if constexpr (tensor<Source> && has_stand_in<as_range<Destination>>) {
    return because::blocks_pair_with_blocks_or_flat_memory_not_a_strided_or_converted_one<
        std::remove_cvref_t<Source>>{};
  } else if constexpr (tensor<Source> || tensor<Destination>) {
    return why_elements_differ<From, as_range<Source>, To, as_range<Destination>>{};
  } else if constexpr (has_stand_in<Source> || has_stand_in<Destination>) {
    return why_no_blocks<From, checked_as<Source>, To, checked_as<Destination>>{};
  } else if constexpr (pitched_range<Source> && pitched_range<Destination>) {
    return first_of(why_elements_differ<From, Source, To, Destination>{},
                    why_extents_differ<typename view_t<Source>::extent_type,
                                       typename view_t<Destination>::extent_type>{});
  } else if constexpr (!accepted<why_no_blocks<From, Source, To, Destination>>) {
    return why_no_blocks<From, Source, To, Destination>{};
  } else {
    return why_no_fit<Source, Destination>{};
  }
}

template <class Source, class Destination>
using why_no_upload = decltype(diagnose_transfer<side::host, Source, side::device, Destination>());

template <class X>
using why_not_async =
    unless<!source_or_sink<X>, because::async_calls_take_memory_only_make_a_blocking_call_in_spawn<
                                   std::remove_cvref_t<X>>>;

template <class Source, class Destination>
using why_no_async_upload = decltype(first_of(
    why_not_async<Source>{}, why_no_upload<Source, Destination>{}, why_no_borrow<Source>{}));

template <class Source, class Destination>
using why_no_download =
    decltype(diagnose_transfer<side::device, Source, side::host, Destination>());

template <class Source, class Destination>
using why_no_async_download =
    decltype(first_of(why_not_async<Destination>{}, why_no_download<Source, Destination>{}));

/// For the blocking calls, whose host end may be a function. That pairs with memory of any shape.
template <side From, class Source, side To, class Destination>
constexpr auto diagnose_blocking() {
  using source = std::conditional_t<From == side::host, as_input<Source>, Source>;
  using destination = std::conditional_t<To == side::host, as_output<Destination>, Destination>;
  if constexpr ((std::is_same_v<source, Source> && std::is_same_v<destination, Destination>) ||
                encoded_memory<Source> || encoded_memory<Destination>) {
    return diagnose_transfer<From, Source, To, Destination>();
  } else if constexpr (has_stand_in<as_range<Source>> || has_stand_in<as_range<Destination>>) {
    return because::blocks_pair_with_blocks_or_flat_memory_not_a_source_or_sink<
        std::remove_cvref_t<std::conditional_t<From == side::host, Source, Destination>>>{};
  } else {
    return why_elements_differ<From, as_range<source>, To, as_range<destination>>{};
  }
}

template <class Source, class Destination>
using why_no_blocking_upload =
    decltype(diagnose_blocking<side::host, Source, side::device, Destination>());

template <class Source, class Destination>
using why_no_blocking_download =
    decltype(diagnose_blocking<side::device, Source, side::host, Destination>());

template <class X>
using why_not_batched = unless<
    !source_or_sink<X> || file_end<X>,
    because::a_batch_takes_memory_and_files_but_no_other_source_or_sink<std::remove_cvref_t<X>>>;

template <class X>
using why_no_host_source = why_no_source<side::host, as_source<X>>;
template <class X>
using why_no_device_source = why_no_source<side::device, as_range<X>>;
template <class X>
using why_no_device_destination = why_no_destination<side::device, as_range<X>>;

template <class Source, class Destination>
using why_no_copy = decltype(diagnose_transfer<side::device, Source, side::device, Destination>());

}  // namespace detail

// These take their arguments as forwarding references deduce them: `X&` for a named object.

/// Host memory with `device_representable` elements, or a `source`.
template <class X>
concept host_source = detail::accepted<detail::why_no_host_source<X>>;

/// Device memory with `device_representable` elements.
template <class X>
concept device_source = detail::accepted<detail::why_no_device_source<X>>;

/// Writable device memory that is not a temporary buffer.
template <class X>
concept device_destination = detail::accepted<detail::why_no_device_destination<X>>;

/// Host to device, with one element type and static extents that fit.
template <class Source, class Destination>
concept uploadable_to = detail::accepted<detail::why_no_blocking_upload<Source, Destination>>;

/// `uploadable_to`, from memory that outlives the call.
template <class Source, class Destination>
concept async_uploadable_to = detail::accepted<detail::why_no_async_upload<Source, Destination>>;

/// Device to host, with one element type and static extents that fit.
template <class Source, class Destination>
concept downloadable_to = detail::accepted<detail::why_no_blocking_download<Source, Destination>>;

/// `downloadable_to` memory, which a `sink` is not.
template <class Source, class Destination>
concept async_downloadable_to =
    detail::accepted<detail::why_no_async_download<Source, Destination>>;

/// Device to device, with one element type and static extents that fit.
template <class Source, class Destination>
concept copyable_to = detail::accepted<detail::why_no_copy<Source, Destination>>;

}  // namespace ferry
