// ferry's codecs keep the laws, and the law suite finds codecs that do not.

#include "support/support.hpp"

#include <ferry/codec/default_for.hpp>
#include <ferry/testing/codec_laws.hpp>

BOOST_AUTO_TEST_SUITE(codec_laws)

namespace codec = ferry::codec;
using ferry::testing::broken_codec_law;

namespace {

enum class flaw {
  ignores_room,
  understates,
  loses_a_bit,
  sizes_by_thread,
  skips_a_call,
  races,
  declines_alone,
  declines_all
};

template <flaw Flaw>
struct flawed {
  using value_type = std::uint32_t;
  using sound = codec::bit_packed<value_type>;

  static std::size_t encode(codec::group threads, const value_type* values, std::uint64_t* words,
                            std::size_t room) noexcept {
    if (Flaw == flaw::declines_all) return SIZE_MAX;
    if (Flaw == flaw::declines_alone) return threads.rank() == 0 ? SIZE_MAX : 1;
    const std::size_t more = Flaw == flaw::understates && room != 0 ? 1 : 0;
    const std::size_t needed =
        sound::encode(threads, values, words, Flaw == flaw::ignores_room ? 2000 : room);
    if (more != 0 && needed <= room) words[needed] = 0;
    if (Flaw == flaw::skips_a_call && threads.rank() != 1) threads.sync();
    return needed + (Flaw == flaw::sizes_by_thread ? threads.rank() : 0);
  }

  static void decode(codec::group threads, const std::uint64_t* words,
                     value_type* values) noexcept {
    sound::decode(threads, words, values);
    if (threads.rank() != 0) return;
    if (Flaw == flaw::loses_a_bit) values[0] &= ~1U;
    // It depends on another thread's value, with no wait for that thread.
    if (Flaw == flaw::races) values[0] ^= values[1] == 0xA5A5A5A5 ? 1U : 0U;
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(the_built_in_codecs_keep_them) {
  const auto check = [](auto... each) {
    for (const std::string& law : {broken_codec_law(each, {}, 0, 40)...}) BOOST_TEST(law == "");
  };
  check(codec::bit_packed<std::uint8_t>{}, codec::bit_packed<std::uint16_t>{},
        codec::bit_packed<std::uint32_t>{}, codec::bit_packed<std::uint64_t>{},
        codec::exponent_window<__nv_bfloat16>{}, codec::exponent_window<__half>{},
        codec::exponent_window<float>{});
}

BOOST_AUTO_TEST_CASE(each_flaw_is_named) {
  BOOST_TEST(
      broken_codec_law(flawed<flaw::ignores_room>{}).starts_with("encode wrote with no room"));
  BOOST_TEST(broken_codec_law(flawed<flaw::understates>{}).starts_with("encode wrote more words"));
  BOOST_TEST(broken_codec_law(flawed<flaw::sizes_by_thread>{}).starts_with("the size depends on"));
  BOOST_TEST(broken_codec_law(flawed<flaw::skips_a_call>{}).starts_with("the threads made"));
  BOOST_TEST(broken_codec_law(flawed<flaw::races>{}).starts_with("several threads did not"));
  BOOST_TEST(broken_codec_law(flawed<flaw::declines_alone>{}).starts_with("the size depends on"));
  BOOST_TEST(
      broken_codec_law(flawed<flaw::declines_all>{}, {}, 0, 3).starts_with("no block shrank"));
  const std::vector<std::uint32_t> samples{1, 2, 3};
  BOOST_TEST(broken_codec_law(flawed<flaw::loses_a_bit>{}, samples) ==
             "decode did not give back the values (the samples from 0 on)");
}

BOOST_AUTO_TEST_SUITE_END()
