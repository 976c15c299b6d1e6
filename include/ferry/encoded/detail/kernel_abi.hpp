#pragma once

// Encoding and decoding one block, as the kernels and the host both do it.
//
// A stored block's size tells its form. One that is no shorter than its plain bytes is raw. One of
// 16 bytes is constant: the plain block repeats those. Any other holds a codec's words.

#include <ferry/codec/bit_packed.hpp>
#include <ferry/codec/exponent_window.hpp>
#include <ferry/codec/policy.hpp>
#include <ferry/core/detail/config.hpp>
#include <ferry/core/size.hpp>
#include <ferry/encoded/detail/group_memory.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry::detail {

/// The parameter of the kernels: bytes `[first, end)` of a buffer of `size` plain bytes.
struct codec_descriptor {
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::size_t first_block() const noexcept {
    return first / plain_block_bytes;
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::size_t blocks() const noexcept {
    return (end - 1) / plain_block_bytes + 1 - first_block();
  }

  std::size_t first;
  std::size_t end;
  std::size_t size;
  std::byte* plain;  ///< The address of byte `first`.
  /// The first block's stored bytes, and its place in the table of where each block begins.
  std::byte* stored = nullptr;
  const std::uint64_t* offsets = nullptr;
  std::uint64_t first_offset = 0;  ///< What `offsets[0]` holds.
  std::uint32_t* sizes;  ///< If it is not null, encoding writes only each block's size here.
  unsigned codec;        ///< Its place in the kernel's `codec_list`.
  unsigned value_bytes;  ///< The size of its `value_type`.
};

using aliasing_word [[gnu::may_alias]] = std::uint64_t;

/// A group's own memory. On the device it is shared memory.
struct alignas(stored_alignment) codec_workspace {
  static constexpr unsigned block_words = plain_block_bytes / sizeof(std::uint64_t);

  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not for kernels
  std::byte plain[plain_block_bytes];
  std::uint64_t words[block_words];
  std::uint64_t offsets[2];
  // NOLINTEND(modernize-avoid-c-arrays)
  std::uint32_t size;
};

// nvcc would only warn of a codec that is not `__host__ __device__`, and build a kernel without it.
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic push
#pragma nv_diag_error 20011
#endif

/// The codecs that one pair of kernels has.
template <class... Codecs>
struct codec_list {
  /// It is the length of the list for a codec that is not in it.
  template <class Codec>
  static constexpr unsigned place_of = [] {
    unsigned place = 0;
    static_cast<void>(((std::is_same_v<Codec, Codecs> || (++place, false)) || ...));
    return place;
  }();

  template <class Codec>
  static constexpr bool has = place_of<Codec> != sizeof...(Codecs);

  FERRY_DETAIL_HOST_DEVICE static std::size_t encode(unsigned which, codec::group threads,
                                                     codec_workspace& own, std::size_t room) {
    std::size_t words = 0;
    ((words +=
      chosen<Codecs>(which) ? Codecs::encode(threads, values<Codecs>(own), own.words, room) : 0),
     ...);
    return words;
  }

  FERRY_DETAIL_HOST_DEVICE static void decode(unsigned which, codec::group threads,
                                              codec_workspace& own) {
    ((chosen<Codecs>(which) ? void(Codecs::decode(threads, own.words, values<Codecs>(own)))
                            : void()),
     ...);
  }

 private:
  template <class Codec>
  FERRY_DETAIL_HOST_DEVICE static bool chosen(unsigned which) noexcept {
    return sizeof...(Codecs) == 1 || which == place_of<Codec>;
  }

  template <class Codec>
  FERRY_DETAIL_HOST_DEVICE static auto* values(codec_workspace& own) noexcept {
    return reinterpret_cast<typename Codec::value_type*>(own.plain);
  }
};

#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic pop
#endif

/// Those whose kernels ferry ships as PTX.
using precompiled_codecs =
    codec_list<codec::bit_packed<std::uint8_t>, codec::bit_packed<std::uint16_t>,
               codec::bit_packed<std::uint32_t>, codec::bit_packed<std::uint64_t>,
               codec::exponent_window<__nv_bfloat16>, codec::exponent_window<__half>,
               codec::exponent_window<float>>;

/// Block `index` of a descriptor, for one group.
template <class Codecs>
class block_coder {
 public:
  FERRY_DETAIL_HOST_DEVICE block_coder(const codec_descriptor& all, std::size_t index,
                                       codec::group threads, group_memory memory,
                                       codec_workspace& own) noexcept
      : all_{all},
        index_{index},
        threads_{threads},
        memory_{memory},
        own_{own},
        begin_{(all.first_block() + index) * plain_block_bytes},
        plain_bytes_{bytes_before(all.size)} {}

  /// The descriptor must begin with a block, and end with one or with the buffer.
  FERRY_DETAIL_HOST_DEVICE void encode() const noexcept {
    memory_.read(all_.plain + (begin_ - all_.first), own_.plain, plain_bytes_);
    if (all_.sizes == nullptr) read_offsets();
    threads_.sync();
    // A short last block is filled up with its last value.
    for (unsigned i = plain_bytes_ + threads_.rank(); i < plain_block_bytes; i += threads_.size())
      own_.plain[i] = own_.plain[plain_bytes_ - all_.value_bytes + (i & (all_.value_bytes - 1))];
    const unsigned bytes = all_.sizes == nullptr ? stored_bytes() : 0;
    for (unsigned i = threads_.rank(); i < bytes / 8; i += threads_.size()) own_.words[i] = 0;
    threads_.sync();

    if (bytes >= plain_bytes_ || bytes == stored_alignment) {
      memory_.write(own_.plain, stored(), bytes);
      return;
    }
    const std::size_t words = Codecs::encode(all_.codec, threads_, own_, bytes / 8);
    if (all_.sizes != nullptr) {
      write_size(words);
      return;
    }
    threads_.sync();
    memory_.write(own_.words, stored(), bytes);
  }

  FERRY_DETAIL_HOST_DEVICE void decode() const noexcept {
    read_offsets();
    threads_.sync();
    const unsigned bytes = stored_bytes();
    memory_.read(stored(), bytes >= plain_bytes_ ? static_cast<void*>(own_.plain) : own_.words,
                 bytes);
    threads_.sync();
    if (bytes < plain_bytes_ && bytes == stored_alignment) {
      for (unsigned i = threads_.rank(); i < codec_workspace::block_words; i += threads_.size())
        plain_words()[i] = own_.words[i % 2];
    } else if (bytes < plain_bytes_) {
      Codecs::decode(all_.codec, threads_, own_);
    }
    threads_.sync();
    const unsigned unwanted = index_ == 0 ? bytes_before(all_.first) : 0;
    memory_.write(own_.plain + unwanted, all_.plain + (begin_ + unwanted - all_.first),
                  bytes_before(all_.end) - unwanted);
  }

 private:
  /// The bytes of this block that come before a place in the buffer.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned bytes_before(std::size_t place) const noexcept {
    return place - begin_ < plain_block_bytes ? static_cast<unsigned>(place - begin_)
                                              : plain_block_bytes;
  }

  FERRY_DETAIL_HOST_DEVICE void read_offsets() const noexcept {
    memory_.read(all_.offsets + index_, own_.offsets, sizeof own_.offsets);
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::byte* stored() const noexcept {
    return all_.stored + (own_.offsets[0] - all_.first_offset);
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned stored_bytes() const noexcept {
    return static_cast<unsigned>(own_.offsets[1] - own_.offsets[0]);
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE aliasing_word* plain_words() const noexcept {
    return reinterpret_cast<aliasing_word*>(own_.plain);
  }

  /// Chooses the shortest form, given the words that the codec needs.
  FERRY_DETAIL_HOST_DEVICE void write_size(std::size_t words) const noexcept {
    bool varies = false;
    for (unsigned i = threads_.rank(); i < codec_workspace::block_words && !varies;
         i += threads_.size())
      varies = plain_words()[i] != plain_words()[i % 2];
    const bool constant = threads_.max(varies ? 1 : 0) == 0;
    if (threads_.rank() == 0) {
      // A codec's block has at least 32 bytes, so that it is not taken for a constant one.
      const std::size_t least = words < 4 ? 4 : words;
      const std::size_t bytes = least < divide_up(plain_bytes_, 8) ? 8 * least : plain_bytes_;
      own_.size = static_cast<std::uint32_t>(round_up(constant ? 1 : bytes, stored_alignment));
    }
    threads_.sync();
    memory_.write(&own_.size, all_.sizes + index_, sizeof own_.size);
  }

  const codec_descriptor& all_;
  std::size_t index_;
  codec::group threads_;
  group_memory memory_;
  codec_workspace& own_;
  std::size_t begin_;  ///< The block's place among the buffer's plain bytes.
  unsigned plain_bytes_;
};

}  // namespace ferry::detail
