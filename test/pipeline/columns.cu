// Bitmaps, ragged columns and sources with no length.

#include "support/device_work.cuh"
#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/task.hpp>

#include <numeric>

BOOST_AUTO_TEST_SUITE(pipeline_columns)

using namespace test;
using ferry::inputs;
using ferry::outputs;

namespace {

using word = std::uint32_t;

/// It depends on every value of a row, on their order and on the row's bit.
__host__ __device__ word digest(const word* values, std::size_t count, bool bit) {
  word sum = bit ? 1 : 2;
  for (std::size_t i = 0; i < count; ++i) sum = sum * 31 + values[i];
  return sum;
}

template <class Offset>
struct digest_rows {
  ferry::device_bits valid;
  ferry::device_ragged<word, Offset> lists;
  word* out;

  __host__ __device__ void operator()(std::size_t row) const {
    out[row] = digest(lists[row].data(), lists[row].size(), valid[row]);
  }
};

template <class Offset>
struct table {
  /// Most rows are short or empty, and every 50th has `longest` values.
  table(std::size_t rows, std::size_t longest) : bitmap{random_bytes((rows + first_bit) / 8 + 1)} {
    for (const word dice : random_words(rows))
      offsets.push_back(offsets.back() + static_cast<Offset>(dice % 50 == 0 ? longest : dice % 4));
    values = random_words(static_cast<std::size_t>(offsets.back()) + 3);
    for (std::size_t row = 0, bit = first_bit; row < rows; ++row, ++bit) {
      wanted.push_back(digest(values.data() + offsets[row],
                              static_cast<std::size_t>(offsets[row + 1] - offsets[row]),
                              (bitmap[bit / 8] >> bit % 8 & 1) != 0));
    }
  }

  template <class Engine>
  words digests(Engine& gpu, const auto& bits, const auto& starts, const auto& contents) const {
    words out(wanted.size());
    std::size_t next = 0;
    gpu.for_each_chunk(
        inputs(ferry::bits(bits, out.size(), first_bit), ferry::ragged(starts, contents)),
        outputs(out), [&](auto& chunk) {
          const auto& [valid, lists] = chunk.in;
          BOOST_TEST_REQUIRE((chunk.offset == std::exchange(next, next + chunk.size) &&
                              chunk.size != 0 && chunk.size <= chunk.max_size &&
                              valid.size() == chunk.size && lists.size() == chunk.size));
          each<typename Engine::backend_type>(
              chunk.stream, chunk.size,
              digest_rows<Offset>{valid, lists, std::get<0>(chunk.out).data()});
        });
    return out;
  }

  words digests(auto& gpu) const { return digests(gpu, bitmap, offsets, values); }

  static constexpr std::size_t first_bit = 11;
  bytes bitmap;
  std::vector<Offset> offsets{5};
  words values;
  words wanted;
};

struct bit_and_next {
  ferry::device_bits bits;
  std::size_t before;
  word* out;

  __host__ __device__ void operator()(std::size_t i) const {
    const std::size_t at = before + i;
    out[i] = (bits[at] ? 1U : 0U) + (at + 1 < bits.size() && bits[at + 1] ? 2U : 0U);
  }
};

struct neighbours {
  __host__ __device__ word operator()(const ferry::static_window<word, 2>& w) const {
    return ferry::at<0, -2>(w) + 3 * ferry::at<0, 2>(w) + static_cast<word>(w.y());
  }
};

struct is_even {
  __host__ __device__ bool operator()(word x) const { return x % 2 == 0; }
};

/// It gives the values a few at a time, and fails if it is read after its end.
auto trickle(const words& values) {
  return ferry::source<word>(
      [left = std::span{values}, ended = false](std::span<word> slot) mutable {
        if (ended) throw std::logic_error{"read after the end"};
        const std::size_t count = std::min({slot.size(), left.size(), left.size() % 1000 + 1});
        std::ranges::copy(left.first(count), slot.begin());
        left = left.subspan(count);
        ended = count == 0;
        return count;
      });
}

}  // namespace

FERRY_TEST(rows_of_any_length_and_number_arrive_whole) {
  in_every_way<Backend>(16, [](auto& gpu, std::size_t rows) {
    const table<std::int32_t> data{std::min<std::size_t>(rows, 20'000), 300};
    BOOST_TEST(same(data.digests(gpu), data.wanted));
  });
}

FERRY_TEST(columns_may_be_pinned_or_on_the_device_and_fit_a_small_budget) {
  constexpr std::size_t budget = 2 * mib;
  const table<std::int64_t> data{20'000, 3000};
  BOOST_TEST(data.values.size() * sizeof(word) > 2 * budget);
  engine<Backend> frugal{{.pinned_budget = 256 * kib, .device_budget = budget}};
  BOOST_TEST(same(data.digests(frugal), data.wanted));

  engine<Backend> gpu{{.chunk_bytes = 100 * kib}};
  auto starts = gpu.template allocate_pinned<std::int64_t>(data.offsets.size());
  const ferry::pending written = gpu.download_async(gpu.to_device(data.offsets), starts);
  const auto bits = gpu.to_device(data.bitmap);
  in_every_memory(
      gpu, data.values,
      [&](const auto& values) {
        BOOST_TEST(same(data.digests(gpu, bits, starts, values), data.wanted));
      },
      [](const words&) {});
}

FERRY_UNCHECKED_TEST(bad_offsets_reach_no_kernel) {
  engine<Backend> gpu{{.threads = 3, .chunk_bytes = 4 * kib}};
  const table<std::int32_t> good{3000, 20};
  for (std::size_t row = 1; row < 3000; row += 97) {
    for (const std::int32_t wrong :
         {-7, good.offsets[row - 1] - 1, good.offsets[row + 1] + 1, INT32_MAX}) {
      table<std::int32_t> data = good;
      data.offsets[row] = wrong;
      FERRY_CHECK_ERROR(gpu.for_each_chunk(
                            inputs(ferry::ragged(data.offsets, data.values)), outputs(),
                            [&](auto& chunk) {
                              const auto own =
                                  std::span{data.offsets}.subspan(chunk.offset, chunk.size + 1);
                              BOOST_TEST_REQUIRE((std::ranges::is_sorted(own) && own.front() >= 0 &&
                                                  own.back() <= good.offsets.back()));
                            }),
                        invalid_argument, "offsets decrease in row");
    }
  }
  BOOST_TEST(same(good.digests(gpu), good.wanted));

  const auto nothing = [](auto&) {};
  words values(4);
  const std::array<std::uint64_t, 3> starts{0, 2, 5};
  FERRY_CHECK_ERROR(gpu.for_each_chunk(inputs(ferry::ragged(starts, values)), outputs(), nothing),
                    out_of_range, "0 to 5", "4 values");
  const auto one_row = ferry::ragged(std::span{starts}.first(2), values);
  FERRY_CHECK_ERROR(gpu.for_each_chunk(inputs(one_row, values), outputs(), nothing), out_of_range,
                    "lengths differ");
  FERRY_CHECK_ERROR(gpu.for_each_chunk(inputs(one_row), outputs(), {.halo = 1}, nothing),
                    invalid_argument, "halo");
  FERRY_CHECK_ERROR(gpu.for_each_chunk(inputs(one_row), outputs(values), nothing), overlap,
                    "ragged");
  engine<ferry::backend::dry> dry;
  const std::array unordered{0, 3, 2, 4};
  FERRY_CHECK_ERROR(
      dry.for_each_chunk(inputs(ferry::ragged(unordered, values)), outputs(), nothing),
      invalid_argument, "row 1");
  const std::array<int, 65> empty_rows{};
  words out(1);
  BOOST_CHECK_THROW(gpu.for_each_chunk(inputs(ferry::ragged(empty_rows, values)), outputs(out),
                                       {.varying = true, .expansion = 1ULL << 56}, nothing),
                    ferry::error);
  FERRY_CHECK_ERROR(ferry::bits(values, 128, 1), out_of_range, "need 17 bytes");
  BOOST_TEST(gpu.for_each_chunk(inputs(ferry::ragged(std::span{starts}.first(0), values)),
                                outputs(), nothing) == 0U);
}

FERRY_TEST(bits_have_halos) {
  at_every_size<Backend>(sizeof(word), [](auto& gpu, std::size_t rows) {
    const words bitmap = random_words(rows / 32 + 2);
    const auto bit = [&](std::size_t row) {
      return row < rows ? bitmap[(row + 5) / 32] >> (row + 5) % 32 & 1 : 0;
    };
    words out(rows);
    words wanted(rows);
    for (std::size_t row = 0; row < rows; ++row) wanted[row] = bit(row) + 2 * bit(row + 1);
    gpu.for_each_chunk(
        inputs(ferry::bits(bitmap, rows, 5)), outputs(out), {.halo = 1}, [](auto& chunk) {
          each<Backend>(
              chunk.stream, chunk.size,
              bit_and_next{std::get<0>(chunk.in), chunk.before, std::get<0>(chunk.out).data()});
        });
    BOOST_TEST(same(out, wanted));
  });
}

FERRY_TEST(a_source_with_no_length_gives_what_one_with_a_length_does) {
  const auto smooth = ferry::pipeline<word>{} | ferry::stencil<2>({}, neighbours{});
  const auto evens = ferry::pipeline<word>{} | ferry::filter(is_even{});
  in_every_way<Backend>(sizeof(word), [&](auto& gpu, std::size_t count) {
    const words in = random_words(std::min<std::size_t>(count, 10'000));
    words wanted(in.size());
    for (std::size_t i = 0; i < in.size(); ++i)
      wanted[i] = in[std::max<std::size_t>(i, 2) - 2] + 3 * in[std::min(i + 2, in.size() - 1)] +
                  static_cast<word>(i);
    words out(in.size());
    std::size_t seen = 0;
    BOOST_TEST(
        gpu.run(smooth, trickle(in), out, {.on_progress = [&](std::size_t done, std::size_t total) {
                  BOOST_TEST_REQUIRE((done == total && done > std::exchange(seen, done)));
                }}) == in.size());
    BOOST_TEST((same(out, wanted) && seen == in.size()));

    wanted = in;
    std::erase_if(wanted, std::not_fn(is_even{}));
    out.clear();
    gpu.run(evens, trickle(in), ferry::sink<word>([&](std::span<const word> slot) {
              out.insert(out.end(), slot.begin(), slot.end());
            }));
    BOOST_TEST(same(out, wanted));
    BOOST_TEST(gpu.run(evens | ferry::reduce(word{7}), trickle(in)) ==
               std::accumulate(wanted.begin(), wanted.end(), word{7}));
  });
}

FERRY_UNCHECKED_TEST(a_source_with_no_length_may_fail_or_not_fit) {
  engine<Backend> gpu{{.chunk_bytes = 64}};
  const ferry::pipeline<word> copy;
  const words in = random_words(100);
  auto small = gpu.template allocate<word>(99);
  const auto nothing = [](auto&) {};
  FERRY_CHECK_ERROR(gpu.run(copy, trickle(in), small), out_of_range, "destination is full");
  FERRY_CHECK_ERROR(gpu.run(copy, ferry::source<word>([](std::span<word>) { return -1; }), small),
                    out_of_range, "returned -1");
  FERRY_CHECK_ERROR(gpu.for_each_chunk(inputs(trickle(in)), outputs(), {.multiple_of = 3}, nothing),
                    invalid_argument, "after 100 elements");
  engine<ferry::backend::dry> dry;
  FERRY_CHECK_ERROR(dry.for_each_chunk(inputs(trickle(in)), outputs(), nothing), invalid_argument,
                    "dry run");

  gpu.reset_stats();
  BOOST_TEST(gpu.for_each_chunk(inputs(trickle(in)), outputs(), nothing) == 100U);
  BOOST_TEST(gpu.stats().upload.bytes == 400U);
  auto counting = ferry::spawn(gpu, [&](engine<Backend>& side) {
    return side.for_each_chunk(inputs(trickle(in)), outputs(), nothing);
  });
  BOOST_TEST(counting.get() == 100U);
  BOOST_TEST((counting.progress() == ferry::task_progress{400, 400}));
}

BOOST_AUTO_TEST_SUITE_END()
