#pragma once

#include <ferry/codec/group.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry {
namespace detail {

/// The bytes that are encoded together, and that decode alone.
inline constexpr unsigned plain_block_bytes = 8192;

/// Stored blocks are aligned to this, and are multiples of it. It is a device thread's widest load.
inline constexpr unsigned stored_alignment = 16;

}  // namespace detail

namespace codec {

/// A trivially copyable type of 1, 2, 4, 8 or 16 bytes.
template <class T>
concept block_value = std::is_trivially_copyable_v<T> && detail::stored_alignment % sizeof(T) == 0;

/// The values of one block, which has 8 KiB.
template <block_value T>
inline constexpr unsigned values_per_block = detail::plain_block_bytes / sizeof(T);

}  // namespace codec

/// How one block of `codec::values_per_block<value_type>` values shrinks, with no loss. A codec has
/// no state, and a `codec::group` calls its functions, on the host or on the device.
///
/// `encode` returns the number of words that the block needs, the same on every thread. If that is
/// at most `room` it writes them, over zeros, and otherwise it writes nothing. `decode` gives back
/// the values from those words, even in a group of another size.
template <class Codec>
concept codec_policy = std::is_empty_v<Codec> && codec::block_value<typename Codec::value_type> &&
                       requires(codec::group threads, typename Codec::value_type* values,
                                const typename Codec::value_type* given, std::uint64_t* words,
                                const std::uint64_t* stored, std::size_t room) {
                         {
                           Codec::encode(threads, given, words, room)
                         } noexcept -> std::same_as<std::size_t>;
                         { Codec::decode(threads, stored, values) } noexcept;
                       };

}  // namespace ferry
