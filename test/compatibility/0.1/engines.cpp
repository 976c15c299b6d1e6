// Engines, memory, batches and policies, through <ferry/ferry.hpp> alone.

#include "program.hpp"

#include <ferry/ferry.hpp>
#include <ferry/version.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <sstream>
#include <type_traits>
#include <utility>
#include <vector>

namespace {

union bits {
  float real;
  unsigned whole;
};

}  // namespace

template <>
inline constexpr bool ferry::enable_device_representable<bits> = true;
template <>
inline constexpr bool ferry::enable_zero_representable<bits> = true;

namespace {

using ints = std::vector<int>;
using buffer = ferry::device_buffer<int>;
using image = ferry::pitched_buffer<int>;
using ferry::errc;

static_assert(ferry::version_major > 0 || ferry::version_minor >= 1);
static_assert(ferry::version_patch >= 0);

static_assert(ferry::device_representable<bits> && !ferry::device_representable<int*>);
static_assert(ferry::zero_representable<bits> && ferry::buffer_element<int> && ferry::pointee<int>);
static_assert(ferry::host_range<ints> && ferry::device_range<buffer> && ferry::flat_range<ints>);
static_assert(ferry::pitched_range<image> && ferry::writable_range<ints&>);
static_assert(ferry::viewable_as<ints&, float> && ferry::pinnable<ints&>);
static_assert(ferry::host_source<ints> && ferry::device_source<buffer>);
static_assert(ferry::device_destination<buffer&> && ferry::copyable_to<buffer, buffer&>);
static_assert(ferry::uploadable_to<ints, buffer&> && ferry::downloadable_to<buffer, ints&>);
static_assert(ferry::async_uploadable_to<ints&, buffer&>);
static_assert(ferry::async_downloadable_to<buffer&, ints&>);
static_assert(ferry::writable_to<ints, buffer&> && ferry::readable_to<buffer&, ints&>);
static_assert(ferry::borrowable<ints&> && ferry::block_ids<ints>);
static_assert(ferry::block_writable<ints&, ints, buffer&, ints>);
static_assert(ferry::block_readable<buffer&, ints, ints&, ints>);
static_assert(ferry::integer<short> && ferry::any_extent<ferry::extent3>);
static_assert(ferry::any_offset<ferry::offset2> && ferry::any_pitch<ferry::pitch_bytes>);
static_assert(ferry::any_slice_pitch<ferry::slice_bytes>);
static_assert(ferry::allocatable_as<int, ferry::extent2>);
static_assert(ferry::subview_of<ferry::offset2, ferry::extent2, ferry::extent2>);
static_assert(ferry::rows_aligned_to<image, 256>);
static_assert(
    ferry::host_storage_for<ints&, int, ferry::extent3, ferry::pitch_bytes, ferry::slice_bytes>);
static_assert(
    ferry::device_storage_for<int*, int, ferry::extent3, ferry::pitch_bytes, ferry::slice_bytes>);

static_assert(ferry::transfer_engine<ferry::engine> && ferry::policy_list<ferry::fusion::none>);
static_assert(
    std::is_same_v<ferry::engine,
                   ferry::basic_engine<ferry::engine::backend_type, ferry::engine::streams_type,
                                       ferry::engine::allocator_type, ferry::engine::staging_type,
                                       ferry::engine::fusion_type, ferry::engine::pinned_type>>);

[[maybe_unused]] constexpr std::array all_codes{
    errc::invalid_argument,   errc::out_of_range,  errc::size_overflow, errc::overlap,
    errc::wrong_memory_space, errc::dangling_view, errc::out_of_memory, errc::no_device,
    errc::capture_refused,    errc::cancelled,     errc::io_failure,    errc::backend_failure,
    errc::device_fault};

template <class Engine>
void transfers(Engine& gpu) {
  ints host{1, 2, 3, 4};
  buffer d = gpu.to_device(host);
  buffer other = gpu.template zeros<int>(ferry::any_size{4});
  gpu.copy(d.first(2), other.subspan(1));
  gpu.fill(other.subspan(3, 1), 9);
  const ferry::host_buffer<int> back = gpu.to_host(gpu.clone(other));
  expect(holds(back, {0, 1, 2, 9}) && back[3] == 9 && back.size_bytes() == 16);
  gpu.upload(back, d);
  gpu.download(d, host);
  expect(holds(host, {0, 1, 2, 9}) && ferry::host_buffer<int>{3}.size() == 3);
  expect(refused(errc::out_of_range, [&] { gpu.upload(host, d.subspan(1)); }));

  ferry::pinned_buffer<int> pinned = gpu.template allocate_pinned<int>(4);
  const ferry::pinned_span<int> four = pinned.view();
  ferry::pending moving = gpu.download_async(d, ferry::pinned_span<int>{four.data(), 4});
  moving.wait();
  expect(moving.ready() && holds(pinned.first(2), {0, 1}) && four.subspan(3)[0] == 9);
  gpu.upload_async(pinned.subspan(2, 2), d).wait();

  Engine side = gpu.fork();
  const ferry::event landed = gpu.record();
  side.wait(landed);
  expect(side.to_host(d)[1] == 9);
  landed.wait();
  const ferry::stream_ref stream = side.stream();
  expect(landed.ready() && Engine{stream}.stream().get() == gpu.fork(stream).stream().get());
  gpu.wait(stream);
  d.used_on(stream);
  pinned.used_on(stream);
  gpu.synchronize();
}

template <class Engine>
void views_and_ownership(Engine& gpu) {
  buffer d = gpu.template allocate<int>(2);
  const ferry::device_ptr<int> pointer{d.data()};
  const ferry::device_span<int> own{pointer, d.size()};
  const ferry::device_span<const int, 1> head = d.view().first<1>();
  gpu.fill(ferry::as_writable_bytes(own), std::byte{1});
  expect(gpu.to_host(ferry::view_as<std::uint16_t>(head))[1] == 0x0101);
  expect(ferry::as_bytes(d).size() == d.size_bytes() && (pointer + 1).get() == own.data() + 1);

  const ferry::raw_allocation<int> raw = std::move(d).release();
  const buffer again = gpu.adopt(raw.data, raw.size, raw.deleter);
  ints host(2);
  const ferry::pinned_guard<int> guard = gpu.pin(host);
  gpu.download(again, guard.view());
  expect(host[1] == 0x01010101 && !again.empty());
}

template <class Engine>
void pitched(Engine& gpu) {
  ints padded{1, 2, 0, 3, 4, 0};
  const ferry::extent2 size{.width = 2, .height = 2};
  const ferry::host_pitched_view<int> host =
      ferry::host_pitched<int>(padded, size, ferry::pitch_bytes{12});
  image picture = gpu.template allocate_pitched<int>(size);
  gpu.upload(host, picture);
  const ferry::device_pitched_view<const int> column =
      picture.subview(ferry::offset2{.x = 1, .y = 0}, {.width = 1, .height = 2});
  expect(holds(gpu.to_host(column), {2, 4}) && holds(gpu.to_host(picture.row(1)), {3, 4}));
  expect(host(0, 1) == 3 && picture.extent() == size && picture.pitch().value >= 8);
  expect(picture.view().aligned<16>().data() == picture.data());
  std::ostringstream text;
  text << picture << column;
  expect(!text.str().empty());

  const auto fixed = ferry::host_pitched<int>(padded, ferry::static_extent<2, 1, 2>{},
                                              ferry::static_pitch<8>{}, ferry::static_slice<12>{});
  const auto corner =
      fixed.subview(ferry::static_offset<1, 0, 1>{}, ferry::static_extent<1, 1, 1>{});
  expect(corner(0, 0, 0) == 4 && fixed.slice(1).row(0)[0] == 3);

  buffer flat = gpu.to_device(padded);
  const auto volume =
      ferry::device_pitched<int>(flat, ferry::extent3{.width = 2, .height = 1, .depth = 2},
                                 ferry::pitch_bytes{8}, ferry::slice_bytes{12});
  const auto copy = gpu.clone(volume);
  expect(holds(gpu.to_host(copy.slice(1)), {3, 4}) && volume.slice_pitch().value == 12);
  expect(volume.subview(ferry::offset3{.x = 0, .y = 0, .z = 1}, {2, 1, 1}).size() == 2);
}

template <class Engine>
void batches(Engine& gpu) {
  buffer d = gpu.template allocate<int>(4);
  ints pair{1, 2};
  ferry::write_batch writes;
  writes.fill(d, 7);
  writes.write(std::array{5}, d.subspan(1));
  writes.write(ferry::borrow(pair), d.subspan(2));
  expect(writes.size() == 3 && writes.requested_bytes() == 28);
  gpu.submit(writes);
  ints back(4);
  ferry::read_batch reads;
  reads.read(d, back);
  gpu.submit(reads, {.route = ferry::route::automatic});
  expect(holds(back, {7, 5, 1, 2}));

  constexpr ferry::disjoint_t promise = ferry::disjoint;
  ferry::write_batch scatter{promise};
  scatter.write_blocks(pair, ints{0, 1}, d, ints{3, 0}, 1);
  const ferry::submit_options how{.route = ferry::route::kernel, .max_blocks = 8};
  gpu.submit_async(scatter, how).wait();
  reads.clear();
  expect(reads.empty());
  reads.read_blocks(d, ints{0, 1}, back, ints{1, 0}, 2);
  gpu.submit_async(reads, {.route = ferry::route::copy_engine}).wait();
  expect(holds(back, {1, 1, 2, 5}));

  try {
    writes.write(back, d.subspan(1));
    expect(false);
  } catch (const ferry::error& failure) {
    expect(failure.entry() == 3U);
  }
}

template <class Engine>
void counts(Engine& gpu) {
  gpu.warm_up();
  gpu.reset_stats();
  expect(gpu.to_host(gpu.to_device(ints(3))).size() == 3);
  const ferry::stats seen = gpu.stats();
  const ferry::transfer_stats& up = seen.upload;
  const ferry::route_stats& by = up.routes;
  expect(up.requests == 1 && up.requested_bytes == 12 && up.operations == 1 && up.bytes == 12);
  expect(by.direct + by.driver + by.ring + by.callback + by.kernel == 1);
  expect(seen.download.bytes == 12 && seen.device == ferry::transfer_stats{} && seen.waits >= 1);
  expect(seen.pin_failures == 0 && seen.peak_device_bytes >= 12);
  expect(seen.peak_pinned_bytes <= ferry::options{}.pinned_budget);
  gpu.trim();
}

template <class Backend, class... Policies>
void with_policies() {
  ferry::basic_engine<Backend, Policies...> gpu{ferry::options{.device = 0,
                                                               .threads = 2,
                                                               .pinned_budget = 1 << 20,
                                                               .chunk_bytes = 1 << 16,
                                                               .device_budget = 1 << 24,
                                                               .pinned_cache = 0},
                                                Policies{}...};
  expect(gpu.device() == 0 && Backend::device_count() > 0 && !gpu.is_dry());
  expect(holds(gpu.to_host(gpu.to_device(ints{4, 2})), {4, 2}));
}

template <class Backend>
void all() {
  ferry::basic_engine<Backend> gpu;
  transfers(gpu);
  views_and_ownership(gpu);
  pitched(gpu);
  batches(gpu);
  counts(gpu);

  with_policies<Backend, ferry::streams::round_robin<2>, ferry::allocator::pooled,
                ferry::staging::ring<4>, ferry::fusion::packed, ferry::pinned::registered>();
  with_policies<Backend, ferry::streams::single, ferry::allocator::plain, ferry::staging::direct,
                ferry::fusion::coalesce>();
  with_policies<Backend, ferry::allocator::arena, ferry::staging::callback<2>,
                ferry::fusion::adjacent>();
  with_policies<Backend, ferry::fusion::none>();

  ferry::basic_engine<ferry::backend::dry, ferry::allocator::arena> plan{
      ferry::options{}, ferry::allocator::arena{std::size_t{1} << 40}};
  expect(decltype(plan)::is_dry() && !plan.allocate<char>(std::size_t{1} << 40).empty());
  expect(refused(errc::out_of_memory, [&] { return plan.allocate<char>(std::size_t{2} << 40); }));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
