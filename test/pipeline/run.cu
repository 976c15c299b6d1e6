#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <array>
#include <optional>
#include <tuple>

BOOST_AUTO_TEST_SUITE(pipeline_run)

using namespace test;

namespace {

struct rgb8 {
  std::uint8_t r, g, b;
};

struct pack {
  __host__ __device__ std::uint64_t operator()(const rgb8& p) const {
    return p.r * 65536U + p.g * 256U + p.b;
  }
};

struct fold {
  std::uint64_t salt;
  __host__ __device__ std::uint16_t operator()(std::uint64_t x) const {
    return static_cast<std::uint16_t>(x * salt >> 9);
  }
};

struct twice {
  template <class T>
  __host__ __device__ T operator()(T x) const {
    return x + x;
  }
};

const auto widen = ferry::pipeline<rgb8>{} | ferry::map(pack{});
const auto digest = widen | ferry::map(fold{40503});

template <class Pipeline, class Stage>
concept extends = requires(Pipeline pipeline, Stage stage) { pipeline | ferry::map(stage); };

static_assert(std::is_same_v<decltype(digest)::output_type, std::uint16_t>);
static_assert(extends<ferry::pipeline<std::uint64_t>, fold> &&
              !extends<ferry::pipeline<int>, fold>);

std::size_t launches = 0;

template <class Driver>
struct counting : Driver {
  using Driver::Driver;
  void launch(ferry::stream_ref stream, const void* kernel, const ferry::launch_shape& shape,
              void** arguments) override {
    ++launches;
    Driver::launch(stream, kernel, shape, arguments);
  }
};

void matches_the_cpu(auto& gpu, std::size_t count) {
  BOOST_TEST_INFO_SCOPE(count << " elements");
  const bytes raw = random_bytes(count * sizeof(rgb8));
  const auto pixels = ferry::view_as<rgb8>(raw);
  std::vector<std::uint64_t> wide(count + 1, 1);
  std::vector<std::uint16_t> narrow(count + 1, 1);
  auto wanted_wide = wide;
  auto wanted_narrow = narrow;
  for (std::size_t i = 0; i < count; ++i)
    wanted_narrow[i] = fold{40503}(wanted_wide[i] = pack{}(pixels[i]));
  gpu.run(widen, pixels, wide);
  gpu.run(digest, pixels, narrow);
  BOOST_TEST(same(wide, wanted_wide));
  BOOST_TEST(same(narrow, wanted_narrow));
}

template <class Engine>
void ignores_the_chunk_size() {
  for (const std::size_t chunk : {1U, 240U, 100'000U}) {
    Engine gpu{ferry::options{.threads = 3, .chunk_bytes = chunk}};
    const std::size_t each = chunk / 8 + 1;
    for (const std::size_t count :
         {std::size_t{0}, std::size_t{1}, each - 1, each, each + 1, 40 * each + 3}) {
      matches_the_cpu(gpu, count);
    }
  }
}

}  // namespace

FERRY_TEST(no_policy_or_chunk_size_changes_the_result) {
  ignores_the_chunk_size<engine<Backend>>();
  ignores_the_chunk_size<engine<Backend, ferry::streams::single, ferry::allocator::plain>>();
  ignores_the_chunk_size<engine<Backend, ferry::staging::direct>>();
  ignores_the_chunk_size<
      engine<Backend, ferry::staging::callback<>, ferry::streams::round_robin<3>>>();
  ignores_the_chunk_size<engine<without_pinning<Backend>>>();
}

FERRY_TEST(memory_does_not_grow_with_the_job) {
  engine<Backend> gpu{ferry::options{.pinned_budget = 4 * mib}};
  matches_the_cpu(gpu, 6 * mib);
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 4 * mib);
  BOOST_TEST(gpu.stats().peak_device_bytes <= 8 * mib);
  BOOST_TEST(gpu.stats().upload.bytes == 2 * 18 * mib);
  BOOST_TEST(gpu.stats().download.bytes == (48 + 12) * mib);
  BOOST_TEST(gpu.stats().waits == 2U);
}

FERRY_TEST(either_end_may_be_any_memory) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 64 * kib}};
  const auto doubled = ferry::pipeline<int>{} | ferry::map(twice{});
  std::vector pageable(200'001, 1);
  auto pinned = gpu.template allocate_pinned<int>(pageable.size());
  auto device = gpu.template allocate<int>(pageable.size());
  gpu.run(doubled, pageable, pinned);
  gpu.run(doubled, pinned, device);
  gpu.run(doubled, device, device);
  gpu.run(doubled, device, pinned);
  gpu.run(doubled, pinned, pinned);
  gpu.run(doubled, pinned, pageable);
  gpu.run(doubled, pageable, pageable);
  gpu.run(doubled, pageable, device);
  gpu.run(ferry::pipeline<int>{}, device, pageable);
  BOOST_TEST(all_are(pageable, 256));
}

FERRY_TEST(a_run_follows_earlier_work) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 4 * kib}};
  const auto doubled = ferry::pipeline<int>{} | ferry::map(twice{});
  auto device = gpu.template zeros<int>(20'000);
  std::vector<int> result(device.size());
  gpu.run(doubled, device, result);
  gpu.warm_up();
  const hold busy{gpu.stream(), hold::briefly};
  gpu.fill(device, 4);
  gpu.run(doubled, device, result);
  BOOST_TEST(all_are(result, 8));
}

FERRY_TEST(bad_ends_are_refused) {
  engine<Backend> gpu;
  const auto doubled = ferry::pipeline<int>{} | ferry::map(twice{});
  std::vector data(100, 1);
  const std::span all{data};
  FERRY_CHECK_ERROR(gpu.run(doubled, all, all.first(99)), out_of_range, "ferry::run",
                    "99 elements for 100");
  FERRY_CHECK_ERROR(gpu.run(doubled, all.first(50), all.subspan(49)), overlap, "run of 200 bytes");
  FERRY_CHECK_ERROR(
      gpu.run(widen, ferry::view_as<rgb8>(all.first(3)), ferry::view_as<std::uint64_t>(all)),
      overlap, "overlap");
  BOOST_TEST(all_are(data, 1));
}

FERRY_TEST(lambdas_are_maps) {
  engine<Backend> gpu;
  std::vector<float> result(3);
  const int step = static_cast<int>(result.size()) + 2;  // no constant, so that it is captured
  const auto stages =
      ferry::pipeline<int>{} | ferry::map([step] __host__ __device__(int x) { return x + step; });
  if constexpr (is_gpu<Backend>) {
    gpu.run(stages | ferry::map([] __device__(int x) -> float { return __int2float_rn(x) / 2; }),
            std::vector{1, 2, 3}, result);
  } else {
    gpu.run(stages | ferry::map([](int x) { return static_cast<float>(x) / 2; }),
            std::vector{1, 2, 3}, result);
  }
  BOOST_TEST(same(result, std::vector{3.0F, 3.5F, 4.0F}));
}

FERRY_GPU_TEST(maps_become_one_kernel_a_chunk) {
  engine<altered<ferry::backend::gpu, counting>> gpu{ferry::options{.chunk_bytes = 4000}};
  std::vector data(5000, 1);
  gpu.run(ferry::pipeline<int>{} | ferry::map(twice{}) | ferry::map(twice{}) | ferry::map(twice{}),
          data, data);
  BOOST_TEST(all_are(data, 8));
  BOOST_TEST(launches == 5U);
}

namespace {

using table_view = ferry::device_span<const int>;

/// A function object for any stage, which only carries its member.
template <class Member>
struct carrying {
  __host__ __device__ bool operator()(int) const { return true; }
  Member member;
};

struct look_up {
  __host__ __device__ int operator()(int i) const { return table.data()[i]; }
  __host__ __device__ int operator()(int a, int b) const { return a + b; }
  __host__ __device__ int operator()(const ferry::window<int>& w) const { return w[0]; }
  table_view table;
};

// NOLINTBEGIN(modernize-avoid-c-arrays)
struct tag {};
struct in_arrays : tag {
  unsigned flag : 1;
  float weights[200];
  table_view tables[2][2];
};
// NOLINTEND(modernize-avoid-c-arrays)
struct inherits : tag, look_up {
  int more;
};
struct no_default {
  explicit no_default(int) {}
};
struct beside_no_default {
  no_default first;
  int pair[2];  // NOLINT(modernize-avoid-c-arrays)
  const table_view table;
};
struct beside_union {
  union {
    int whole;
    float real;
  };
  table_view table;
};

__global__ void with_table(ferry::device_span<const int>, ferry::device_span<int>, look_up) {}

}  // namespace

FERRY_TEST(a_dead_view_in_a_stage_is_refused) {
  engine<Backend> gpu;
  auto table = gpu.to_device(std::vector{5, 6, 7});
  const look_up function{table};
  const ferry::pipeline<int> ints;
  const std::vector in{2, 0};
  std::vector out{0, 0};
  gpu.run(ints | ferry::map(function), in, out);
  BOOST_TEST(same(out, std::vector{7, 5}));

  table = gpu.to_device(std::vector{8, 8, 8});
  FERRY_CHECK_ERROR(gpu.run(ints | ferry::map(function), in, out), dangling_view, "ferry::run");
  FERRY_CHECK_ERROR(gpu.run(ints | ferry::stencil({}, function), in, out), dangling_view,
                    "destroyed");
  FERRY_CHECK_ERROR(gpu.run(ints | ferry::reduce(0, function), in), dangling_view, "destroyed");
  BOOST_TEST(same(out, std::vector{7, 5}));
}

BOOST_AUTO_TEST_CASE(views_are_found_at_any_depth) {
  engine<ferry::backend::dry> gpu;
  auto table = gpu.zeros<int>(3);
  const table_view view = table;
  std::vector ints{2, 0};
  const auto run = [&](const auto& stage) {
    return gpu.run(ferry::pipeline<int>{} | stage, ints, ints);
  };
  const auto with = [&]<class Member>(const Member& member) {
    return run(ferry::filter(carrying<Member>{member}));
  };
  in_arrays arrays{};
  arrays.tables[1][1] = view;
  const auto each_holder = [&](const auto& check) {
    check(arrays);
    check(std::array<look_up, 100>{{{}, {view}}});
    check(inherits{{}, {view}, 1});
    check(beside_no_default{no_default{1}, {}, view});
    check(std::tuple{1, std::pair{view, 2}});
    check(std::optional{view});
  };
  each_holder([&](const auto& holder) { BOOST_CHECK_NO_THROW(with(holder)); });
  BOOST_CHECK_NO_THROW(with(beside_union{{1}, view}));
  BOOST_CHECK_NO_THROW(with(ferry::device_span<int, 4>{}));

  table = {};
  each_holder(
      [&](const auto& holder) { FERRY_CHECK_ERROR(with(holder), dangling_view, "destroyed"); });
  FERRY_CHECK_ERROR(run(ferry::kernel(with_table, look_up{view})), dangling_view, "destroyed");
  BOOST_CHECK_NO_THROW(with(std::optional<table_view>{}));
}

FERRY_TEST(a_stage_waits_for_the_allocation_of_a_view_inside_it) {
  engine<Backend> owner;
  engine<Backend> gpu;
  const std::vector in{2, 0};
  std::vector out{0, 0};
  const auto early = gpu.to_device(std::vector{5, 6, 7});
  gpu.run(ferry::pipeline<int>{} | ferry::map(look_up{early}), in, out);
  BOOST_TEST(same(out, std::vector{7, 5}));

  const hold busy{owner.stream(), hold::briefly};
  const auto late = owner.template allocate<int>(3);
  gpu.run(ferry::pipeline<int>{} | ferry::map(look_up{late}), in, out);
  BOOST_TEST(!busy.active());
}

FERRY_TEST(a_pipeline_with_no_stage_copies_long_double) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 4 * kib}};
  const std::vector<long double> thirds(1000, 1.0L / 3);
  std::vector<long double> copied(1000);
  gpu.run(ferry::pipeline<long double>{}, thirds, copied);
  BOOST_TEST(same(copied, thirds));
}

BOOST_AUTO_TEST_SUITE_END()
