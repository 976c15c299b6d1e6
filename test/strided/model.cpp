// Random layouts through every call and route, against a copy made element by element. The whole
// of each destination's storage is compared, so its gaps and guards are too.

#include "strided/strided_support.hpp"

#include <array>

BOOST_AUTO_TEST_SUITE(strided_model)

using namespace test;

namespace {

template <class T>
std::vector<T> random_elements(std::size_t count) {
  std::vector<T> all(count);
  std::memcpy(all.data(), random_bytes(count * sizeof(T)).data(), count * sizeof(T));
  // Floating point holds these exactly, and so does every other type that they go to.
  if constexpr (std::is_floating_point_v<T>) {
    const bytes values = random_bytes(count);
    std::ranges::copy(values, all.begin());
  }
  return all;
}

enum class call { blocking, async, copied, borrowed, function };

template <class From, class To>
struct trial {
  trial(dice& random, std::size_t most)
      : from{random, random.shape(most), true},
        to{random, from.shape, false},
        pinned{random.one_in(3)},
        how{static_cast<call>(random.below(5))} {
    for (std::size_t i = 0; i < read.size(); ++i)
      wanted[written[i]] = static_cast<To>(source[read[i]]);
  }

  template <class Source>
  static auto as_to(const Source& view) {
    if constexpr (std::is_same_v<From, To>) {
      return view;
    } else {
      return ferry::convert<To>(view);
    }
  }

  void upload(auto& gpu) {
    auto device = gpu.to_device(before);
    auto locked = gpu.template allocate_pinned<From>(source.size());
    std::ranges::copy(source, locked.begin());
    const auto host = as_to(from.on_host<From>(pinned ? std::span{locked} : std::span{source}));
    const auto remote = to.on_device<To>(device);
    ferry::write_batch writes;
    if (how == call::blocking) gpu.upload(host, remote);
    if (how == call::async) gpu.upload_async(host, remote).wait();
    if (how == call::copied) writes.write(host, remote);
    if (how == call::borrowed) writes.write(ferry::borrow(host), remote);
    if (how == call::function) {
      gpu.upload(as_to(ferry::source<From>(read.size(),
                                           [this](std::span<From> slot, std::size_t at) {
                                             for (From& each : slot) each = source[read[at++]];
                                           })),
                 remote);
    }
    gpu.submit(writes);
    BOOST_TEST_REQUIRE(same(gpu.to_host(device), wanted));
  }

  void download(auto& gpu) {
    const auto device = gpu.to_device(source);
    auto locked = gpu.template allocate_pinned<To>(before.size());
    std::vector<To> pageable = before;
    std::ranges::copy(before, locked.begin());
    const std::span<To> storage = pinned ? std::span{locked} : std::span{pageable};
    const auto remote = as_to(from.on_device<From>(device));
    const auto host = to.on_host<To>(storage);
    ferry::read_batch reads;
    reads.read(remote, host);
    if (how == call::blocking) gpu.download(remote, host);
    if (how == call::async) gpu.download_async(remote, host).wait();
    if (how == call::copied) gpu.submit(reads);
    if (how == call::borrowed) gpu.submit_async(reads).wait();
    if (how == call::function) {
      gpu.download(remote,
                   ferry::sink<To>([&, at = std::size_t{0}](std::span<const To> slot) mutable {
                     for (const To& each : slot) storage[written[at++]] = each;
                   }));
    }
    BOOST_TEST_REQUIRE(same(storage, wanted));
  }

  void copy(auto& gpu) {
    const auto origin = gpu.to_device(source);
    auto device = gpu.to_device(before);
    gpu.copy(as_to(from.on_device<From>(origin)), to.on_device<To>(device));
    BOOST_TEST_REQUIRE(same(gpu.to_host(device), wanted));
  }

  void fill(auto& gpu) {
    auto device = gpu.to_device(before);
    const To value = wanted[written[0]];
    ferry::write_batch writes;
    how == call::copied ? writes.fill(to.on_device<To>(device), value)
                        : gpu.fill(to.on_device<To>(device), value);
    gpu.submit(writes);
    std::vector<To> filled = before;
    for (const std::size_t place : written) filled[place] = value;
    BOOST_TEST_REQUIRE(same(gpu.to_host(device), filled));
  }

  void make_buffers(auto& gpu) {
    std::vector<To> row_major;
    row_major.reserve(written.size());
    for (const std::size_t place : written) row_major.push_back(wanted[place]);
    const auto device = gpu.to_device(source);
    const auto remote = as_to(from.on_device<From>(device));
    BOOST_TEST_REQUIRE(
        same(gpu.to_host(gpu.to_device(as_to(from.on_host<From>(source)))), row_major));
    BOOST_TEST_REQUIRE(same(gpu.to_host(remote), row_major));
    if (converts_on_device) BOOST_TEST_REQUIRE(same(gpu.to_host(gpu.clone(remote)), row_major));
  }

  void run(auto& gpu) {
    upload(gpu);
    download(gpu);
    if (converts_on_device) copy(gpu);
    fill(gpu);
    make_buffers(gpu);
  }

  random_layout from;
  random_layout to;
  bool pinned;
  call how;
  bool converts_on_device = true;
  std::vector<std::size_t> read = from.places();
  std::vector<std::size_t> written = to.places();
  std::vector<From> source = random_elements<From>(from.storage);
  std::vector<To> before = random_elements<To>(to.storage);
  std::vector<To> wanted = before;
};

using three_bytes = std::array<std::uint8_t, 3>;

template <class From, class To>
void agree(auto& gpu, std::uint64_t seed, int rounds, std::size_t most) {
  dice random{seed};
  for (int round = 0; round < rounds; ++round) {
    BOOST_TEST_CONTEXT("seed " << seed << ", round " << round) {
      trial<From, To>{random, most}.run(gpu);
    }
  }
}

/// With small chunks, so that most layouts are cut within a row.
constexpr ferry::options small_chunks{.chunk_bytes = 4 * kib};

}  // namespace

FERRY_UNCHECKED_TEST(layouts_agree) {
  const int rounds = is_gpu<Backend> ? 300 : 60;
  const std::size_t most = is_gpu<Backend> ? 100'000 : 6000;
  for (const ferry::options& sizes : {ferry::options{}, small_chunks}) {
    engine<Backend> gpu{sizes};
    agree<std::uint32_t, std::uint32_t>(gpu, 1 + sizes.chunk_bytes, rounds, most);
    agree<three_bytes, three_bytes>(gpu, 2 + sizes.chunk_bytes, rounds / 2, most);
    agree<std::uint8_t, float>(gpu, 3 + sizes.chunk_bytes, rounds / 2, most);
    agree<double, float>(gpu, 4 + sizes.chunk_bytes, rounds / 2, most);
  }
}

FERRY_TEST(the_checker_finds_no_race_between_chunks) {
  engine<Backend> gpu{small_chunks};
  agree<std::uint32_t, std::uint32_t>(gpu, 5, 25, 4000);
  agree<double, float>(gpu, 6, 15, 3000);
}

FERRY_UNCHECKED_TEST(every_strategy_agrees) {
  engine<Backend, ferry::staging::direct, ferry::allocator::plain> direct{small_chunks};
  agree<std::uint32_t, std::uint32_t>(direct, 7, 40, 6000);
  agree<double, float>(direct, 8, 20, 6000);
  engine<Backend, ferry::staging::callback<>, ferry::streams::round_robin<5>> callback{
      small_chunks};
  agree<std::uint32_t, std::uint32_t>(callback, 9, 40, 6000);
}

FERRY_UNCHECKED_TEST(a_device_with_no_kernels_agrees) {
  engine<altered<Backend, has_no_kernels>> gpu{small_chunks};
  agree<std::uint32_t, std::uint32_t>(gpu, 10, 40, 2000);
  dice random{11};
  for (int round = 0; round < 20; ++round) {
    trial<std::uint8_t, float> widening{random, 2000};
    widening.converts_on_device = false;
    widening.run(gpu);
  }
  auto narrow = gpu.template zeros<std::uint8_t>(4);
  FERRY_CHECK_ERROR(gpu.clone(ferry::convert<float>(narrow)), backend_failure,
                    "cannot run ferry's kernels");
}

BOOST_AUTO_TEST_SUITE_END()
