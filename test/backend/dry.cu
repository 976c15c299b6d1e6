#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <functional>

BOOST_AUTO_TEST_SUITE(backend_dry)

using namespace test;
using dry = ferry::backend::dry;
using ferry::allocator::arena;

namespace {

constexpr std::size_t terabyte = mib * mib;

struct odd {
  __host__ __device__ bool operator()(std::uint32_t x) const { return x % 2 == 1; }
};

struct next_one {
  __host__ __device__ std::uint32_t operator()(const ferry::window<std::uint32_t>& w) const {
    return w[1];
  }
};

__global__ void trap(std::uint32_t*) { __trap(); }

struct never_called {
  using axis = ferry::allocator::axis;

  static void* allocate(ferry::stream_ref, std::size_t, std::size_t) {
    throw std::logic_error{"called"};
  }
  static void deallocate(ferry::stream_ref, void*, std::size_t, std::size_t) noexcept {}
};

const auto shifted = ferry::pipeline<std::uint32_t>{} | ferry::stencil({.halo = 1}, next_one{});

/// What the calls of a seeded program threw, and its counts.
struct trace {
  std::vector<std::string> errors;
  ferry::stats counts;
};

/// It uses every kind of call, often with bad arguments, and often past the budget.
template <class Backend>
trace trace_of(std::uint64_t seed) {
  engine<Backend, arena> gpu{ferry::options{.threads = 2, .device_budget = 6 * mib}};
  auto side = gpu.fork();
  std::mt19937_64 random{seed};
  words pageable(300'000, 1);
  // Away from its ends, since a small copy within 2 MiB of pageable memory may count as pageable.
  auto all_pinned = gpu.template allocate_pinned<std::uint32_t>(mib + pageable.size());
  const auto pinned = all_pinned.subspan(mib / 2, pageable.size());
  std::vector<ferry::device_buffer<std::uint32_t>> buffers(12);
  ferry::device_span<std::uint32_t> remembered;
  const auto size = [&] { return random() % (pageable.size() >> random() % 3 * 3); };
  const auto buffer = [&]() -> auto& { return buffers[random() % buffers.size()]; };
  const auto host = [&] {
    return (random() % 3 == 0 ? std::span<std::uint32_t>{pinned} : std::span{pageable})
        .first(size());
  };
  const auto batch = [&] {
    ferry::write_batch writes;
    ferry::read_batch reads;
    const auto target = buffer().view();
    for (std::size_t i = 0; i < 100; ++i) {
      const auto place = target.subspan(random() % 1000, 8);
      writes.write(std::span{pageable}.first(8), place);
      reads.read(place, std::span{pageable}.subspan(i * 9));
    }
    writes.fill(target.first(10), 3);
    gpu.submit(writes);
    gpu.submit_async(reads).wait();
  };
  const std::vector<std::function<void()>> calls{
      [&] { buffer() = gpu.template zeros<std::uint32_t>(size()); },
      [&] { buffer() = side.template zeros<std::uint32_t>(3 * size()); },
      [&] { buffer() = gpu.to_device(host()); },
      [&] { buffer() = gpu.clone(buffer()); },
      [&] { remembered = buffer(); },
      [&] { gpu.fill(remembered, 1); },
      [&] { gpu.upload(host(), buffer()); },
      [&] { gpu.download_async(buffer(), host()).wait(); },
      [&] { gpu.copy(buffer(), buffer()); },
      [&] {
        static_cast<void>(
            gpu.to_host(gpu.to_device(ferry::host_pitched<std::uint32_t>(host(), {33, 100}))));
      },
      batch,
      [&] { gpu.run(shifted, host(), buffer()); },
      [&] {
        static_cast<void>(gpu.run(shifted | ferry::filter(odd{}) | ferry::reduce(0U), host()));
      },
      [&] {
        gpu.for_each_chunk(ferry::inputs(host()), ferry::outputs(), {},
                           [](auto& chunk) { static_cast<void>(chunk.scratch(3 * chunk.size)); });
      },
  };
  trace result;
  for (int step = 0; step < 250; ++step) {
    try {
      calls[random() % calls.size()]();
    } catch (const ferry::error& failure) {
      result.errors.push_back(std::to_string(step) + ": " + failure.what());
    }
    gpu.wait(side.record());
  }
  result.counts = gpu.stats();
  return result;
}

}  // namespace

FERRY_TEST(it_refuses_and_counts_what_a_real_run_does) {
  std::string all;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const trace real = trace_of<Backend>(seed);
    trace rehearsed = trace_of<dry>(seed);
    BOOST_TEST(rehearsed.errors == real.errors, boost::test_tools::per_element());
    BOOST_TEST(rehearsed.counts.peak_device_bytes == real.counts.peak_device_bytes);
    rehearsed.counts.waits = real.counts.waits;  // they depend on timing
    BOOST_TEST((rehearsed.counts == real.counts));
    for (const std::string& each : real.errors) all += each;
  }
  for (const char* kind : {"no room", "shorter", "destroyed", "overlap", "subspan"})
    BOOST_TEST(all.find(kind) != std::string::npos, kind);
}

BOOST_AUTO_TEST_CASE(every_download_yields_zeros_and_touches_nothing_else) {
  for (const std::size_t budget : {std::size_t{0}, 16 * mib}) {
    engine<dry> gpu{ferry::options{.pinned_budget = budget}};
    for (const std::size_t count : {std::size_t{2400}, mib + 512}) {
      const words ones(count + 1, 1);
      words wanted(count, 0);
      wanted.push_back(1);
      const auto device = gpu.to_device(std::span{ones}.first(count));
      const auto zeroes = [&](auto download) {
        words pageable = ones;
        download(std::span{pageable});
        BOOST_TEST(same(pageable, wanted));
        pageable = ones;
        const auto guard = gpu.pin(pageable);
        download(std::span{pageable});
        BOOST_TEST(same(pageable, wanted));
      };
      zeroes([&](auto to) { gpu.download(device, to); });
      if (budget != 0) zeroes([&](auto to) { gpu.download_async(device, to).wait(); });
      zeroes([&](auto to) { gpu.run(shifted, std::span{ones}.first(count), to); });
      zeroes([&](auto to) {
        const auto image = gpu.allocate_pitched<std::uint32_t>({8, count / 8});
        gpu.download(image, ferry::host_pitched<std::uint32_t>(to, image.extent()));
      });
      zeroes([&](auto to) {
        ferry::read_batch reads;
        for (std::size_t at = 0; at < count; at += 32)
          reads.read(device.subspan(count - 32 - at, 32), to.subspan(at));
        gpu.submit(reads);
      });
      BOOST_TEST(all_are(gpu.to_host(device), 0));
      BOOST_TEST(all_are(ones, 1));
    }
  }
}

BOOST_AUTO_TEST_CASE(any_size_runs_and_no_code_of_the_users_does) {
  engine<dry, never_called> gpu;
  static_assert(engine<dry>::is_dry() && !ferry::engine::is_dry());
  const auto untouched = [](auto) { BOOST_ERROR("a source or a sink ran"); };
  const auto source = ferry::source<std::uint32_t>(terabyte / 4, untouched);
  const auto sink = ferry::sink<std::uint32_t>(untouched);
  auto huge = gpu.to_device(source);
  gpu.launch(trap, {}, huge);
  gpu.download(huge, sink);
  BOOST_TEST(gpu.to_host(huge)[terabyte / 8] == 0U);
  BOOST_TEST(gpu.run(shifted, huge.subspan(0, terabyte / 256), sink) == terabyte / 256);
  BOOST_TEST(gpu.run(shifted | ferry::filter(odd{}), words(100, 1), sink) == 0U);
  BOOST_TEST(gpu.stats().upload.bytes == terabyte + 400);
  BOOST_TEST(gpu.stats().peak_device_bytes > terabyte);
}

FERRY_TEST(it_shares_no_buffer_with_a_real_engine) {
  engine<Backend> real;
  engine<dry> rehearsal;
  auto fake = rehearsal.allocate<int>(4);
  auto solid = real.template allocate<int>(4);
  FERRY_CHECK_ERROR(real.fill(fake, 1), wrong_memory_space, "belongs to backend::dry");
  FERRY_CHECK_ERROR(real.to_host(ferry::device_span{fake.data(), 4}), wrong_memory_space,
                    "not device memory");
  FERRY_CHECK_ERROR(real.wait(rehearsal.stream()), wrong_memory_space, "backend::dry");
  FERRY_CHECK_ERROR(rehearsal.copy(fake, solid), wrong_memory_space, "not backend::dry");
}

FERRY_GPU_TEST(it_knows_a_users_own_cuda_memory_and_leaves_it_alone) {
  ferry::engine real;
  auto device = real.to_device(words(100, 7));
  auto pinned = real.allocate_pinned<std::uint32_t>(100);
  engine<dry> rehearsal{real.stream()};
  rehearsal.upload(pinned, ferry::device_span{device.data(), 100});
  BOOST_TEST(rehearsal.stats().upload.routes.direct == 1U);
  BOOST_TEST(all_are(real.to_host(device), 7));
}

BOOST_AUTO_TEST_SUITE_END()
