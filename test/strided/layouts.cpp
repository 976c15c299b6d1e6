// The arithmetic on strided layouts, against their pairs listed one by one.

#include "strided/strided_support.hpp"

#include <set>

BOOST_AUTO_TEST_SUITE(strided_layouts)

using namespace test;
using namespace ferry::detail;

namespace {

using pairs = std::vector<std::pair<std::uintptr_t, std::uintptr_t>>;

pairs listed(const strided_copy& copy) {
  pairs all{{copy.from, copy.to}};
  for (const copy_axis& axis : copy.axes) {
    const pairs inner = all;
    for (std::size_t i = 1; i < axis.length; ++i) {
      for (const auto& [from, to] : inner)
        all.emplace_back(from + offset_of(i, axis.from), to + offset_of(i, axis.to));
    }
  }
  return all;
}

pairs sorted(pairs all) {
  std::ranges::sort(all);
  return all;
}

/// Its elements have one byte.
strided_copy random_copy(dice& random, std::size_t most = 300) {
  const random_layout from{random, random.shape(most), true};
  const random_layout to{random, from.shape, false};
  strided_copy copy{from.offset, to.offset};
  for (std::size_t axis = from.shape.size(); axis-- != 0;)
    copy.axes.push_back({from.shape[axis], from.strides[axis], to.strides[axis]});
  return copy;
}

}  // namespace

BOOST_AUTO_TEST_CASE(simplifying_keeps_the_pairs_and_leaves_nothing_to_simplify) {
  dice random{1};
  for (int round = 0; round < 2000; ++round) {
    const strided_copy given = random_copy(random);
    const strided_copy simple = simplified(given);
    BOOST_TEST_REQUIRE((sorted(listed(simple)) == sorted(listed(given))));
    BOOST_TEST_REQUIRE((simplified(simple) == simple));
    for (std::size_t i = 0; i < simple.axes.size(); ++i) {
      const copy_axis& axis = simple.axes[i];
      BOOST_TEST_REQUIRE((axis.length > 1 && axis.from >= 0));
      if (i + 1 == simple.axes.size()) break;
      const copy_axis& outer = simple.axes[i + 1];
      const auto length = static_cast<std::ptrdiff_t>(axis.length);
      BOOST_TEST_REQUIRE((outer.from == 0 || (axis.from != 0 && outer.from >= axis.from)));
      BOOST_TEST_REQUIRE((outer.from != axis.from * length || outer.to != axis.to * length));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_packed_side_keeps_its_order_and_equal_dense_layouts_are_flat) {
  dice random{2};
  for (int round = 0; round < 1000; ++round) {
    strided_copy copy = reversed(random_copy(random));
    copy.pack_from(4096, 1);
    BOOST_TEST_REQUIRE((listed(simplified(copy)) == listed(copy)));
    strided_copy same{4096, 8192};
    for (const std::size_t axis : random.permutation(copy.axes.size())) {
      const std::ptrdiff_t step = copy.axes[axis].from * (random.one_in(2) ? 1 : -1);
      same.axes.push_back({copy.axes[axis].length, step, step});
    }
    const auto box = as_box(simplified(same), 1);
    BOOST_TEST_REQUIRE((box && box->flat()));
  }
}

BOOST_AUTO_TEST_CASE(a_box_has_the_same_pairs) {
  dice random{3};
  int pitched = 0;
  for (int round = 0; round < 4000; ++round) {
    const strided_copy copy = simplified(random_copy(random));
    const std::optional<box_pair> pair = as_box(copy, 1);
    if (!pair) continue;
    pitched += pair->flat() ? 0 : 1;
    pairs all;
    for (std::size_t row = 0; row < pair->shape.all_rows(); ++row) {
      for (std::size_t x = 0; x < pair->shape.row_bytes; ++x) {
        all.emplace_back(copy.from + pair->first.offset(pair->shape, row) + x,
                         copy.to + pair->second.offset(pair->shape, row) + x);
      }
    }
    BOOST_TEST_REQUIRE((all == listed(copy) && all == sorted(all)));
  }
  BOOST_TEST(pitched > 20);
}

BOOST_AUTO_TEST_CASE(the_parts_of_a_range_are_its_pairs_in_order) {
  dice random{4};
  for (int round = 0; round < 1000; ++round) {
    const strided_copy copy = simplified(random_copy(random));
    const std::size_t first = random.below(copy.size());
    const std::size_t count = 1 + random.below(copy.size() - first);
    pairs all;
    std::size_t parts = 0;
    for_each_part(copy, first, count, [&](const strided_copy& part) {
      std::ranges::copy(listed(part), std::back_inserter(all));
      ++parts;
    });
    const pairs whole = listed(copy);
    BOOST_TEST_REQUIRE(std::ranges::equal(all, std::span{whole}.subspan(first, count)));
    BOOST_TEST_REQUIRE(parts <= std::max<std::size_t>(2 * copy.axes.size(), 2) - 1);
  }
}

BOOST_AUTO_TEST_CASE(overlap_within_a_layout_is_found_exactly) {
  dice random{5};
  for (int round = 0; round < 4000; ++round) {
    std::vector<strided_axis> axes(random.below(4));
    for (strided_axis& axis : axes)
      axis = {1 + random.below(4), static_cast<std::ptrdiff_t>(random.below(41)) - 20};
    const std::size_t element = 1 + random.below(2);
    std::set<std::uintptr_t> taken;
    const pairs all = listed(onto_itself(1000, axes));
    for (const auto& each : all) taken.insert({each.first, each.first + element - 1});
    BOOST_TEST_REQUIRE(overlaps_itself(axes, element) == (taken.size() != all.size() * element));
  }
}

BOOST_AUTO_TEST_CASE(tiles_are_full_and_their_offsets_fit_an_int) {
  const auto words_of = [](std::vector<copy_axis> axes) {
    const tile_descriptor all = tiles_for({0, 0, std::move(axes)}, {4, 4});
    std::size_t span = 0;
    for (const tiled_axis& axis : std::span{all.axes, all.rank})
      span += (axis.tile_length - 1) * std::max(magnitude(axis.from_step), magnitude(axis.to_step));
    BOOST_TEST(span <= std::size_t{INT_MAX});
    return all.tile_words;
  };
  BOOST_TEST(words_of({{16384, 4, 65536}, {16384, 65536, 4}}) == tile_capacity);
  BOOST_TEST(words_of({{3, 4, 400'000'000}, {100'000'000, 12, 4}}) == 3 * 672U);
  BOOST_TEST(words_of({{64, 4, 4'000'000'000}, {1'000'000'000, 256, 4}}) > tile_capacity / 2);
}

BOOST_AUTO_TEST_SUITE_END()
