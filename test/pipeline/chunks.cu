#include "support/device_work.cuh"
#include "support/hold.hpp"
#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <cub/device/device_scan.cuh>

#include <stop_token>

BOOST_AUTO_TEST_SUITE(pipeline_chunks)

using namespace test;
using ferry::inputs;
using ferry::outputs;

namespace {

struct sum_and_low_byte {
  const std::uint32_t* a;
  const std::uint8_t* b;
  std::uint64_t* sum;
  std::uint8_t* low;
  std::size_t offset;

  __host__ __device__ void operator()(std::size_t i) const {
    sum[i] = std::uint64_t{a[i]} + b[i] + offset + i;
    low[i] = static_cast<std::uint8_t>(a[i]);
  }
};

/// Each element, less those `reach` before it and after it, where there are any.
struct difference {
  const std::uint32_t* in;
  std::uint32_t* out;
  std::size_t before;
  std::size_t shown;
  std::size_t reach;

  __host__ __device__ void operator()(std::size_t i) const {
    const std::size_t at = before + i;
    out[i] =
        in[at] - (at >= reach ? in[at - reach] : 0) - (at + reach < shown ? 3 * in[at + reach] : 0);
  }
};

words differences(const words& in, std::size_t reach) {
  words out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i)
    difference{in.data(), out.data(), 0, in.size(), reach}(i);
  return out;
}

template <class Backend>
auto differences_of(std::size_t reach) {
  return [reach](auto& chunk) {
    const auto& [in] = chunk.in;
    each<Backend>(
        chunk.stream, chunk.size,
        difference{in.data(), std::get<0>(chunk.out).data(), chunk.before, in.size(), reach});
  };
}

/// Writes each element as many times as its remainder by `modulus`.
struct repeat_each {
  const std::uint32_t* in;
  std::uint32_t* out;
  std::size_t size;
  std::size_t* kept;
  std::uint32_t modulus;

  __host__ __device__ void operator()(std::size_t) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t value = in[i];
      for (std::uint32_t times = value % modulus; times != 0; --times) out[count++] = value;
    }
    *kept = count;
  }
};

words repeated(const words& in, std::uint32_t modulus) {
  words out(in.size() * modulus);
  std::size_t kept = 0;
  repeat_each{in.data(), out.data(), in.size(), &kept, modulus}(0);
  out.resize(kept);
  return out;
}

template <class Backend>
auto repeats_of(std::uint32_t modulus) {
  return [modulus](auto& chunk) {
    each<Backend>(chunk.stream, 1,
                  repeat_each{std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(),
                              chunk.size, chunk.kept.get(), modulus});
  };
}

struct hash_onward {
  const std::uint32_t* in;
  std::size_t size;
  std::uint32_t* state;

  __host__ __device__ void operator()(std::size_t) const {
    std::uint32_t hash = *state;
    for (std::size_t i = 0; i < size; ++i) hash = hash * 31 + in[i];
    *state = hash;
  }
};

__global__ void add_offset(ferry::device_span<std::uint32_t> data, std::uint32_t offset) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < data.size()) data[i] += offset;
}

}  // namespace

FERRY_TEST(inputs_and_outputs_of_different_types) {
  in_every_way<Backend>(9, [](auto& gpu, std::size_t count) {
    const words a = random_words(count);
    const bytes b = random_bytes(count);
    std::vector<std::uint64_t> sum(count + 1, 1);
    auto low = gpu.template allocate<std::uint8_t>(count);
    const std::size_t written =
        gpu.for_each_chunk(inputs(a, b), outputs(sum, low), {}, [](auto& chunk) {
          const auto& [first, second] = chunk.in;
          const auto& [wide, narrow] = chunk.out;
          each<Backend>(chunk.stream, chunk.size,
                        sum_and_low_byte{first.data(), second.data(), wide.data(), narrow.data(),
                                         chunk.offset});
        });
    std::vector<std::uint64_t> wanted_sum(count + 1, 1);
    bytes wanted_low(count);
    for (std::size_t i = 0; i < count; ++i)
      sum_and_low_byte{a.data(), b.data(), wanted_sum.data(), wanted_low.data(), 0}(i);
    BOOST_TEST(written == count);
    BOOST_TEST(same(sum, wanted_sum));
    BOOST_TEST(same(gpu.to_host(low), wanted_low));
  });
}

FERRY_TEST(a_halo_counts_whole_records) {
  static constexpr std::size_t width = 5;
  in_every_way<Backend>(width * 4, [](auto& gpu, std::size_t rows) {
    const words in = random_words(rows * width);
    words out(in.size());
    std::size_t next = 0;
    gpu.for_each_chunk(inputs(in), outputs(out), {.halo = 2, .multiple_of = width},
                       [&](auto& chunk) {
                         BOOST_TEST(chunk.offset == next);
                         BOOST_TEST(chunk.size % width == 0U);
                         BOOST_TEST(chunk.before == std::min(next, 2 * width));
                         next += chunk.size;
                         differences_of<Backend>(2 * width)(chunk);
                       });
    BOOST_TEST(same(out, differences(in, 2 * width)));
  });
}

FERRY_TEST(a_halo_works_in_place) {
  in_every_way<Backend>(4, [](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    in_every_memory(
        gpu, in,
        [&](auto& data) {
          gpu.for_each_chunk(inputs(data), outputs(data), {.halo = 3}, differences_of<Backend>(3));
        },
        [&](const words& got) { BOOST_TEST(same(got, differences(in, 3))); });
  });
}

FERRY_TEST(a_source_in_turn_gives_each_element_once_despite_a_halo) {
  in_every_way<Backend>(4, [](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    std::size_t given = 0;
    const auto next = ferry::source<std::uint32_t>(count, [&](std::span<std::uint32_t> slot) {
      for (std::uint32_t& element : slot) element = in.at(given++);
    });
    words out;
    const auto append = ferry::sink<std::uint32_t>([&](std::span<const std::uint32_t> slot) {
      out.insert(out.end(), slot.begin(), slot.end());
    });
    gpu.for_each_chunk(inputs(next), outputs(append), {.halo = 4}, differences_of<Backend>(4));
    BOOST_TEST(same(out, differences(in, 4)));
  });
}

FERRY_TEST(varying_outputs_are_joined_in_order) {
  in_every_way<Backend>(12, [](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    words wanted = repeated(in, 4);
    const std::size_t kept = wanted.size();
    wanted.push_back(7);
    in_every_memory(
        gpu, words(wanted.size(), 7),
        [&](auto& out) {
          BOOST_TEST(gpu.for_each_chunk(inputs(in), outputs(out), {.varying = true, .expansion = 3},
                                        repeats_of<Backend>(4)) == kept);
        },
        [&](const words& got) { BOOST_TEST(same(got, wanted)); });
  });
}

FERRY_TEST(shrinking_outputs_work_in_place) {
  at_every_size<Backend>(4, [](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    const words wanted = repeated(in, 2);
    in_every_memory(
        gpu, in,
        [&](auto& data) {
          BOOST_TEST(gpu.for_each_chunk(inputs(data), outputs(data), {.varying = true},
                                        repeats_of<Backend>(2)) == wanted.size());
        },
        [&](const words& got) { BOOST_TEST(same(std::span{got}.first(wanted.size()), wanted)); });
  });
}

FERRY_TEST(chunks_in_order_carry_state_with_no_output) {
  in_every_way<Backend>(4, [](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    auto state = gpu.template zeros<std::uint32_t>(1);
    std::optional<hold> busy;
    const std::size_t seen =
        gpu.for_each_chunk(inputs(in), outputs(), {.in_order = true}, [&](auto& chunk) {
          if (chunk.offset == 0 && count > 100'000) busy.emplace(chunk.stream, hold::briefly);
          each<Backend>(chunk.stream, 1,
                        hash_onward{std::get<0>(chunk.in).data(), chunk.size, state.data()});
        });
    std::uint32_t wanted = 0;
    hash_onward{in.data(), count, &wanted}(0);
    BOOST_TEST(seen == count);
    BOOST_TEST(gpu.to_host(state)[0] == wanted);
  });
}

FERRY_TEST(bad_jobs_are_refused_before_any_work) {
  engine<Backend> gpu;
  words data(100, 1);
  const std::span all{data};
  const auto refuse = [&](const auto& in, const auto& out, const ferry::chunk_options& how = {}) {
    gpu.for_each_chunk(in, out, how, [](auto&) { BOOST_ERROR("a chunk was started"); });
  };
  FERRY_CHECK_ERROR(refuse(inputs(all, all.first(9)), outputs()), out_of_range, "100 and 9");
  FERRY_CHECK_ERROR(refuse(inputs(all), outputs(all.first(9))), out_of_range, "9 elements for 100");
  FERRY_CHECK_ERROR(refuse(inputs(all), outputs(), {.multiple_of = 7}), invalid_argument,
                    "100 elements are not whole records of 7");
  FERRY_CHECK_ERROR(refuse(inputs(all), outputs(), {.multiple_of = 0}), invalid_argument,
                    "may not be 0");
  FERRY_CHECK_ERROR(refuse(inputs(all), outputs(), {.expansion = 2}), invalid_argument, "varying");
  FERRY_CHECK_ERROR(refuse(inputs(all), outputs(all), {.varying = true, .expansion = 2}), overlap,
                    "may grow");
  FERRY_CHECK_ERROR(
      refuse(inputs(all), outputs(all.first(0)), {.varying = true, .expansion = SIZE_MAX / 2}),
      size_overflow, "overflow");
  FERRY_CHECK_ERROR(refuse(inputs(all.first(50)), outputs(all.subspan(1))), overlap,
                    "an input and an output");
  FERRY_CHECK_ERROR(refuse(inputs(all.first(20)), outputs(all.subspan(20), all.subspan(39))),
                    overlap, "two outputs");
  BOOST_TEST(gpu.stats().upload.requests == 0U);
}

FERRY_TEST(a_wrong_count_is_an_error) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 40}};
  const words in(100, 1);
  words out(25);
  const auto with = [&](auto work) {
    return gpu.for_each_chunk(inputs(in), outputs(out), {.varying = true}, work);
  };
  FERRY_CHECK_ERROR(with([](auto&) {}), invalid_argument, "chunk 0 did not say");
  FERRY_CHECK_ERROR(with([](auto& chunk) { chunk.keep(11); }), out_of_range,
                    "kept 11 elements, with room for 10");
  FERRY_CHECK_ERROR(with(repeats_of<Backend>(2)), out_of_range,
                    "the destination is full: 25 elements for 30");
  BOOST_TEST(with([](auto& chunk) { chunk.keep(0); }) == 0U);
  FERRY_CHECK_ERROR(
      gpu.for_each_chunk(inputs(in), outputs(), {}, [](auto& chunk) { chunk.keep(0); }),
      invalid_argument, "varying");
}

FERRY_TEST(an_exception_drains_the_work_and_reaches_the_caller) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 400}};
  const words in = random_words(1000);
  words out(in.size());
  std::optional<hold> busy;
  const auto fails_late = [&](auto& chunk) {
    if (chunk.offset == 200) busy.emplace(chunk.stream, hold::briefly);
    if (chunk.offset == 300) throw 42;
    differences_of<Backend>(1)(chunk);
  };
  BOOST_CHECK_THROW(gpu.for_each_chunk(inputs(in), outputs(out), {}, fails_late), int);
  BOOST_TEST((busy && !busy->active()));
  FERRY_CHECK_ERROR(
      gpu.for_each_chunk(inputs(in), outputs(out), {}, [&](auto&) { gpu.synchronize(); }),
      invalid_argument, "in the middle");
  gpu.for_each_chunk(inputs(in), outputs(out), {.halo = 1}, differences_of<Backend>(1));
  BOOST_TEST(same(out, differences(in, 1)));
}

FERRY_TEST(progress_counts_finished_elements_and_a_stop_ends_the_run) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 400}};
  const words in = random_words(10'050);
  const words wanted = differences(in, 1);
  auto out = gpu.template allocate_pinned<std::uint32_t>(in.size());
  std::vector<std::size_t> told;
  // NOLINTNEXTLINE(misc-const-correctness): only libstdc++ stops through a const one
  std::stop_source stop;
  std::size_t stop_at = SIZE_MAX;
  const auto on_progress = [&](std::size_t done, std::size_t total) {
    BOOST_TEST(total == in.size());
    BOOST_TEST(out[done - 1] == wanted[done - 1]);
    told.push_back(done);
    if (done >= stop_at) stop.request_stop();
  };
  const auto run = [&] {
    told.clear();
    gpu.for_each_chunk(inputs(in), outputs(out),
                       {.halo = 1, .on_progress = on_progress, .stop = stop.get_token()},
                       differences_of<Backend>(1));
  };
  run();
  BOOST_TEST(told.size() == 101U);
  BOOST_TEST(std::ranges::is_sorted(told));
  BOOST_TEST(told.back() == in.size());
  stop_at = 300;
  FERRY_CHECK_ERROR(run(), cancelled, "of 10050 elements");
  BOOST_TEST(told.size() < 40U);
  FERRY_CHECK_ERROR(run(), cancelled, "after 0 of");
}

FERRY_GPU_TEST(cub_and_kernels_work_in_a_chunk) {
  at_every_size<ferry::backend::gpu>(64, [](auto& gpu, std::size_t records) {
    const words in = random_words(records * 16);
    words out(in.size());
    std::vector<std::size_t> starts;
    gpu.for_each_chunk(inputs(in), outputs(out), {.multiple_of = 16}, [&](auto& chunk) {
      const auto scan = [&](void* storage, std::size_t& size) {
        BOOST_TEST(cub::DeviceScan::InclusiveSum(
                       storage, size, std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(),
                       static_cast<int>(chunk.size), chunk.stream) == cudaSuccess);
      };
      std::size_t size = 0;
      scan(nullptr, size);
      scan(chunk.scratch(size).data(), size);
      chunk.launch(add_offset, {.grid = chunk.size / 64 + 1, .block = 64}, std::get<0>(chunk.out),
                   chunk.offset);
      starts.push_back(chunk.offset);
    });
    words wanted(in.size());
    for (std::size_t i = 0, chunk = 0; i < in.size(); ++i) {
      const bool first = chunk < starts.size() && starts[chunk] == i;
      wanted[i] = in[i] + (first ? static_cast<std::uint32_t>(starts[chunk++]) : wanted[i - 1]);
    }
    BOOST_TEST(same(out, wanted));
  });
}

BOOST_AUTO_TEST_SUITE_END()
