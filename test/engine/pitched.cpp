// Pitched transfers against a plain loop. Whole storages are compared, so all padding is a guard.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <array>

BOOST_AUTO_TEST_SUITE(engine_pitched)

using namespace test;
using ferry::extent2;
using ferry::extent3;
using ferry::offset3;
using ferry::pitch_bytes;
using ferry::slice_bytes;

namespace {

template <std::size_t Size, std::size_t Alignment = 1>
struct alignas(Alignment) cell {
  std::array<std::uint8_t, Size> value;
  friend bool operator==(const cell&, const cell&) = default;
};

/// A part of a volume with its own pitches, somewhere in a storage of bytes.
template <class T>
struct placement {
  placement(std::mt19937_64& random, const extent3& size) : part{size} {
    const auto some = [&](std::size_t most) { return random() % 2 == 0 ? 0 : random() % most; };
    origin = {some(5), some(3), some(2)};
    whole = {origin.x + size.width + some(3), origin.y + size.height + some(2),
             origin.z + size.depth};
    pitch = whole.width * sizeof(T) + some(70) * alignof(T);
    slice = pitch * whole.height + some(70) * alignof(T);
    start = some(20) * alignof(T);
  }

  [[nodiscard]] std::size_t bytes() const { return start + slice * whole.depth + 32; }

  [[nodiscard]] auto on_host(auto& storage) const {
    return ferry::host_pitched<T>(std::span{storage}.subspan(start), whole, pitch_bytes{pitch},
                                  slice_bytes{slice})
        .subview(origin, part);
  }
  [[nodiscard]] auto on_device(auto& storage) const {
    return ferry::device_pitched<T>(storage.subspan(start), whole, pitch_bytes{pitch},
                                    slice_bytes{slice})
        .subview(origin, part);
  }

  /// The offset of each row, in order.
  [[nodiscard]] std::vector<std::size_t> rows() const {
    std::vector<std::size_t> offsets;
    for (std::size_t z = origin.z; z < origin.z + part.depth; ++z) {
      for (std::size_t y = origin.y; y < origin.y + part.height; ++y)
        offsets.push_back(start + z * slice + y * pitch + origin.x * sizeof(T));
    }
    return offsets;
  }

  extent3 part;
  offset3 origin;
  extent3 whole;
  std::size_t pitch;
  std::size_t slice;
  std::size_t start;
};

template <class T>
void plain_loop(std::span<const std::uint8_t> from, const placement<T>& source, bytes& to,
                const placement<T>& target) {
  const auto from_rows = source.rows();
  const auto to_rows = target.rows();
  for (std::size_t row = 0; row < to_rows.size(); ++row) {
    std::copy_n(&from[from_rows[row]], source.part.width * sizeof(T), &to[to_rows[row]]);
  }
}

enum class call : unsigned char { blocking, async, batched, batched_copy };

void send(auto& gpu, call how, auto from, auto to) {
  ferry::write_batch writes;
  if (how == call::blocking) gpu.upload(from, to);
  if (how == call::async) gpu.upload_async(from, to).wait();
  if (how == call::batched) writes.write(ferry::borrow(from), to);
  if (how == call::batched_copy) writes.write(from, to);
  gpu.submit(writes);
}

void fetch(auto& gpu, call how, auto from, auto to) {
  ferry::read_batch reads;
  if (how == call::blocking) gpu.download(from, to);
  if (how == call::async) gpu.download_async(from, to).wait();
  if (how >= call::batched) reads.read(from, to);
  gpu.submit(reads);
}

/// Up, across the device, down, and a fill, each with its own layout.
template <class T>
void matches_the_loop(auto& gpu, std::mt19937_64& random, const extent3& size,
                      std::span<std::uint8_t> host, call how) {
  const std::array<placement<T>, 4> at{
      {{random, size}, {random, size}, {random, size}, {random, size}}};
  std::array model{random_bytes(at[0].bytes()), random_bytes(at[1].bytes()),
                   random_bytes(at[2].bytes()), random_bytes(at[3].bytes())};
  auto first = gpu.to_device(model[1]);
  auto second = gpu.to_device(model[2]);

  BOOST_TEST_REQUIRE(std::max(model[0].size(), model[3].size()) <= host.size());
  std::ranges::copy(model[0], host.begin());
  send(gpu, how, at[0].on_host(host), at[1].on_device(first));
  gpu.copy(at[1].on_device(first), at[2].on_device(second));
  std::ranges::copy(model[3], host.begin());
  fetch(gpu, how, at[2].on_device(second), at[3].on_host(host));
  for (std::size_t i = 0; i < 3; ++i) plain_loop(model[i], at[i], model[i + 1], at[i + 1]);
  BOOST_TEST(same(gpu.to_host(first), model[1]));
  BOOST_TEST(same(host.first(model[3].size()), model[3]));

  T value{};
  std::ranges::copy(random_bytes(sizeof(T)), value.value.begin());
  ferry::write_batch fills;
  how >= call::batched ? fills.fill(at[2].on_device(second), value)
                       : gpu.fill(at[2].on_device(second), value);
  gpu.submit(fills);
  for (const std::size_t row : at[2].rows()) {
    for (std::size_t i = 0; i < size.width * sizeof(T); ++i)
      model[2][row + i] = value.value[i % sizeof(T)];
  }
  BOOST_TEST(same(gpu.to_host(second), model[2]));
}

template <class Backend, class T>
void matches_for_every_shape() {
  std::mt19937_64 random{sizeof(T)};
  auto pinned = engine<Backend>{}.template allocate_pinned<std::uint8_t>(8 * mib);
  ferry::host_buffer<std::uint8_t> pageable{pinned.size()};
  for (const ferry::options& sizes :
       {ferry::options{.threads = 3},
        ferry::options{.pinned_budget = 64 * kib, .chunk_bytes = 5000},
        ferry::options{.pinned_budget = 0}}) {
    engine<Backend> gpu{sizes};
    for (std::size_t round = 0; round < 40; ++round) {
      const auto up_to = [&](std::size_t most) {
        return 1 + random() % std::max<std::size_t>(most, 1);
      };
      const std::array<extent3, 5> shapes{{{up_to(4), up_to(4), up_to(4)},
                                           {up_to(3), 256 + up_to(200), up_to(3)},
                                           {up_to(3000 / sizeof(T)), up_to(300), 1},
                                           {up_to(40'000 / sizeof(T)), up_to(12), up_to(3)},
                                           {up_to(20), 1, up_to(40)}}};
      auto how = static_cast<call>(round / 5 % 4);
      if (how == call::async && sizes.pinned_budget == 0) how = call::blocking;
      BOOST_TEST_INFO_SCOPE(sizeof(T) << "-byte elements, budget " << sizes.pinned_budget
                                      << ", round " << round);
      matches_the_loop<T>(gpu, random, shapes[round % 5],
                          round < 20 ? std::span{pageable} : std::span{pinned}, how);
    }
  }
}

}  // namespace

FERRY_TEST(every_transfer_matches_a_plain_loop) {
  matches_for_every_shape<Backend, cell<1>>();
  matches_for_every_shape<Backend, cell<3>>();
  matches_for_every_shape<Backend, cell<12, 4>>();
  matches_for_every_shape<Backend, cell<32, 16>>();
}

FERRY_TEST(a_crop_of_a_padded_frame_is_exact) {
  using rgb8 = cell<3>;
  engine<Backend> gpu;
  const bytes frame = random_bytes(767 * 4160 + 1366 * 3);
  const auto image =
      gpu.to_device(ferry::host_pitched<rgb8>(frame, {1366, 768}, pitch_bytes{4160}));
  BOOST_TEST(gpu.stats().upload.bytes == 1366U * 768 * 3);

  bytes crop(64 * 200, 0xAB);
  bytes wanted = crop;
  bytes tight;
  for (std::size_t y = 0; y < 64; ++y) {
    const auto row = std::span{frame}.subspan((5 + y) * 4160 + 9, 192);
    std::ranges::copy(row, &wanted[y * 200]);
    tight.insert(tight.end(), row.begin(), row.end());
  }
  const auto window = image.subview({.x = 3, .y = 5}, {.width = 64, .height = 64});
  gpu.download(window,
               ferry::host_pitched<rgb8>(crop, window.extent(), ferry::static_pitch<200>{}));
  BOOST_TEST(same(crop, wanted));
  BOOST_TEST(same(gpu.to_host(gpu.clone(window)), ferry::view_as<rgb8>(tight)));
}

FERRY_TEST(the_six_faces_of_a_grid_go_there_and_back) {
  constexpr std::size_t n = is_gpu<Backend> ? 512 : 96;
  engine<Backend> gpu;
  ferry::host_buffer<double> sent{n * n * n};
  for (std::size_t i = 0; i < sent.size(); ++i) sent[i] = static_cast<double>(i + 1);
  std::vector<double> back(sent.size());
  auto grid = gpu.template allocate_pitched<double>(extent3{n, n, n});
  gpu.fill(grid, 0.0);
  for (const std::size_t edge : {std::size_t{0}, n - 1}) {
    for (const auto& [origin, face] : {std::pair{offset3{.x = edge}, extent3{1, n, n}},
                                       {{.y = edge}, {n, 1, n}},
                                       {{.z = edge}, {n, n, 1}}}) {
      gpu.upload(ferry::host_pitched<double>(sent, grid.extent()).subview(origin, face),
                 grid.subview(origin, face));
      gpu.download(grid.subview(origin, face),
                   ferry::host_pitched<double>(back, grid.extent()).subview(origin, face));
    }
  }
  BOOST_TEST(gpu.stats().upload.operations == 6U);
  BOOST_TEST(gpu.stats().download.bytes == 6 * n * n * sizeof(double));
  const auto inside = [](std::size_t i) { return i % n != 0 && i % n != n - 1; };
  for (std::size_t i = 0; i < sent.size(); ++i) {
    if (inside(i) && inside(i / n) && inside(i / n / n)) sent[i] = 0;
  }
  BOOST_TEST(same(back, sent));
  BOOST_TEST(same(gpu.to_host(grid), sent));
}

FERRY_TEST(the_shape_chooses_the_route) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<char>(4 * mib);
  std::vector<char> pageable(pinned.size());
  auto flat = gpu.template allocate<char>(pinned.size());
  const auto route = [&](auto& host, std::size_t width, std::size_t pitch) {
    gpu.reset_stats();
    const extent2 size{width, 1000};
    gpu.upload(ferry::host_pitched<char>(host, size),
               ferry::device_pitched<char>(flat, size, pitch_bytes{pitch}));
    return gpu.stats().upload.routes;
  };
  using routes = ferry::route_stats;
  BOOST_TEST((route(pinned, 4, 4) == routes{.direct = 1}));
  BOOST_TEST((route(pinned, 4, 256) == routes{.kernel = 1}));
  BOOST_TEST((route(pinned, 4000, 4096) == routes{.direct = 1}));
  BOOST_TEST((route(pageable, 4, 4) == routes{.ring = 1}));
  BOOST_TEST((route(pageable, 4, 256) == routes{.kernel = 1}));
  BOOST_TEST((route(pageable, 4000, 4096) == routes{.ring = 1}));
}

FERRY_TEST(many_tiny_pinned_rows_arrive) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<std::uint8_t>(16 * mib);
  std::mt19937_64 random{1};
  for (int round = 0; round < 4; ++round)
    matches_the_loop<cell<3>>(gpu, random, {2, 35'000, 2}, pinned, call::blocking);
}

FERRY_TEST(many_tiny_pinned_rows_are_free_on_return) {
  engine<Backend> gpu;
  const ferry::extent2 size{4, 70'001};
  auto pinned = gpu.template allocate_pinned<std::uint8_t>(16 * size.height);
  auto image = gpu.template allocate_pitched<std::uint8_t>(size);
  std::ranges::fill(pinned, 0x11);
  const hold busy{gpu.stream(), hold::briefly};
  gpu.upload(ferry::host_pitched<std::uint8_t>(pinned, size, ferry::pitch_bytes{16}), image);
  std::ranges::fill(pinned, 0x22);
  BOOST_TEST(same(gpu.to_host(image), bytes(size.width * size.height, 0x11)));
}

FERRY_TEST(only_shared_bytes_make_a_copy_overlap) {
  engine<Backend> gpu;
  auto image = gpu.template allocate_pitched<int>({.width = 8, .height = 4});
  const auto left = image.subview({}, {4, 4});
  gpu.fill(left, 1);
  gpu.copy(left, image.subview({.x = 4}, {4, 4}));
  FERRY_CHECK_ERROR(gpu.copy(left, image.subview({.x = 3}, {4, 4})), overlap, "copy of 64 bytes");
  FERRY_CHECK_ERROR(gpu.copy(image.subview({}, {4, 2}), image.subview({3, 1}, {4, 2})), overlap,
                    "overlap");
  BOOST_TEST(all_are(gpu.to_host(image), 1));

  auto line = gpu.to_device(std::vector{1, 0, 0, 0, 2, 0, 0, 0, 0});
  const auto every = [&](std::size_t first, std::size_t step) {
    return ferry::device_pitched<int>(line.subspan(first), {1, 2}, pitch_bytes{step * sizeof(int)});
  };
  FERRY_CHECK_ERROR(gpu.copy(every(0, 4), every(1, 3)), overlap, "overlap");
  gpu.copy(every(0, 4), every(1, 2));
  BOOST_TEST(same(gpu.to_host(line), std::vector{1, 1, 0, 2, 2, 0, 0, 0, 0}));
}

FERRY_TEST(bad_arguments_are_refused_by_every_call) {
  engine<Backend> gpu;
  auto image = gpu.template allocate_pitched<int>({4, 3});
  std::vector<int> host(12, 1);
  const auto turned = ferry::host_pitched<int>(host, {3, 4});
  ferry::write_batch writes;
  ferry::read_batch reads;
  FERRY_CHECK_ERROR(gpu.upload(turned, image), out_of_range,
                    "upload: the extents differ: 3 x 4 and 4 x 3");
  FERRY_CHECK_ERROR(gpu.upload_async(turned, image), out_of_range, "the extents differ");
  FERRY_CHECK_ERROR(gpu.download(image, turned), out_of_range, "the extents differ");
  FERRY_CHECK_ERROR(gpu.download_async(image, turned), out_of_range, "the extents differ");
  FERRY_CHECK_ERROR(gpu.copy(image.subview({}, {1, 1}), image), out_of_range, "the extents differ");
  FERRY_CHECK_ERROR(writes.write(turned, image), out_of_range, "the extents differ", "entry 0");
  FERRY_CHECK_ERROR(reads.read(image, turned), out_of_range, "the extents differ", "entry 0");
  FERRY_CHECK_ERROR(gpu.fill(ferry::device_pitched<int>(host.data(), {2, 2}, pitch_bytes{16}), 0),
                    wrong_memory_space, "not device memory");
  FERRY_CHECK_ERROR(gpu.fill(ferry::device_pitched<int>(image.data(), {4, 4}, image.pitch()), 0),
                    out_of_range, "allocation ends");
  FERRY_CHECK_ERROR(gpu.template allocate_pitched<int>({1 << 30, 1}), invalid_argument,
                    "over the device limit");
  FERRY_CHECK_ERROR(gpu.template allocate_pitched<int>(extent3{4, 1LL << 40, 1LL << 40}),
                    size_overflow, "overflows");
  const auto stale = image.subview({}, {2, 2});
  image = {};
  FERRY_CHECK_ERROR(gpu.to_host(stale), dangling_view, "destroyed");
  BOOST_TEST(all_are(host, 1));
}

FERRY_TEST(an_extent_with_a_zero_does_nothing) {
  engine<Backend> gpu;
  const hold busy{gpu.stream(), hold::until_released};
  std::vector<int> none;
  for (const extent3& size : {extent3{0, 5, 5}, extent3{5, 0, 5}, extent3{5, 5, 0}}) {
    const auto host = ferry::host_pitched<int>(none, size);
    auto device = gpu.to_device(host);
    ferry::write_batch writes;
    writes.write(host, device);
    writes.fill(device, 1);
    gpu.upload(host, device);
    gpu.fill(device, 1);
    gpu.copy(gpu.clone(device), device);
    BOOST_TEST((device.extent() == size && writes.empty() && gpu.to_host(device).empty() &&
                gpu.download_async(device, host).ready()));
  }
  BOOST_TEST((gpu.stats() == ferry::stats{} && busy.active()));
}

FERRY_TEST(async_calls_do_not_wait) {
  engine<Backend> gpu;
  gpu.warm_up();
  const bytes sent = random_bytes(6 * mib);
  bytes back(sent.size());
  auto image = gpu.template allocate_pitched<std::uint8_t>({96, 65'536});
  hold busy{gpu.stream(), hold::until_released};
  const ferry::pending up =
      gpu.upload_async(ferry::host_pitched<std::uint8_t>(sent, image.extent()), image);
  ferry::pending down =
      gpu.download_async(image, ferry::host_pitched<std::uint8_t>(back, image.extent()));
  BOOST_TEST((busy.active() && !up.ready()));
  busy.release();
  down.wait();
  BOOST_TEST(same(back, sent));
}

FERRY_TEST(rows_may_straddle_registrations) {
  ferry::host_buffer<std::uint8_t> host{4 * mib};
  const registration<Backend> low{host.data(), 2 * mib};
  const registration<Backend> high{host.data() + 2 * mib, 2 * mib};
  const auto middle = std::span{host}.subspan(2 * mib - 250, 500);
  const auto check = [&](auto gpu) {
    std::ranges::copy(random_bytes(500), middle.begin());
    const auto image = gpu.to_device(ferry::host_pitched<std::uint8_t>(middle, {100, 5}));
    BOOST_TEST(same(gpu.to_host(image), middle));
  };
  check(engine<Backend>{});
  check(engine<Backend, ferry::staging::direct>{});
}

FERRY_GPU_TEST(slices_may_lie_further_apart_than_any_pitch) {
  ferry::engine gpu;
  constexpr std::size_t far = std::size_t{3} << 30;
  auto storage = gpu.allocate<std::uint8_t>(far + 4096);
  const auto view = ferry::device_pitched<std::uint8_t>(storage, extent3{4096, 1, 2},
                                                        pitch_bytes{4096}, slice_bytes{far});
  const bytes sent = random_bytes(8192);
  gpu.upload(ferry::host_pitched<std::uint8_t>(sent, view.extent()), view);
  BOOST_TEST(same(gpu.to_host(storage.subspan(far)), std::span{sent}.last(4096)));
  gpu.fill(view, 7);
  BOOST_TEST(all_are(gpu.to_host(view), 7));
}

BOOST_AUTO_TEST_CASE(pitched_memory_is_copied_between_devices) {
  using host = ferry::backend::host;
  engine<host> near;
  engine<host> far{ferry::options{.device = 1}};
  const bytes sent = random_bytes(30);
  const auto source = far.to_device(ferry::host_pitched<std::uint8_t>(sent, {5, 6}));
  BOOST_TEST(same(near.to_host(near.clone(source)), sent));
}

BOOST_AUTO_TEST_SUITE_END()
