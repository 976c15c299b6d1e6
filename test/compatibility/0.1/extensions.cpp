// A user's own policies, sources and tests; files, range-v3 and DLPack.

#include "program.hpp"

#include <ferry/interop/dlpack.hpp>
#include <ferry/interop/file.hpp>
#include <ferry/interop/range_v3.hpp>
#include <ferry/pipeline.cuh>
#include <ferry/testing/allocator_laws.hpp>
#include <ferry/testing/checker.hpp>
#include <ferry/testing/fusion_laws.hpp>
#include <ferry/testing/staging_laws.hpp>
#include <ferry/testing/streams_laws.hpp>

#include <unistd.h>
#include <range/v3/view/iota.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <new>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace {

using ints = std::vector<int>;
using host = ferry::backend::host;

struct own_streams {
  using axis = ferry::streams::axis;
  static std::size_t count() { return std::min<std::size_t>(2, ferry::streams::max_count); }
  static std::size_t stream_for(std::size_t chunk) { return chunk % 2; }
};

struct own_staging {
  using axis = ferry::staging::axis;
  static ferry::staging::plan plan_for(ferry::staging::request transfer) {
    using ferry::staging::method;
    if ((transfer.bytes < 8 || transfer.alone) && !transfer.scattered)
      return {method::driver, transfer.bytes, 0};
    return {.via = transfer.uploads && transfer.downloads ? method::callback : method::ring,
            .chunk_bytes = 1 << 16,
            .staging_bytes = 1 << 18};
  }
};

struct own_fusion {
  using axis = ferry::fusion::axis;
  static void fuse(ferry::fusion::request batch, ferry::fusion::runs& out) {
    for (ferry::fusion::index i = 0; i < batch.extents.size(); ++i) {
      const ferry::fusion::extent& each = batch.extents[i];
      expect(each.end() == each.address + each.size);
      out.add(i);
      out.end_run();
    }
    if (batch.disjoint) out.mark_disjoint();
    if (out.disjoint() && out.size() > 1 && out[0].size() == 1) out.mark_packable();
  }
};

// These three pass the work on to ferry's own.
struct own_allocator : ferry::allocator::plain {
  using axis = ferry::allocator::axis;
};

struct own_pinned : ferry::pinned::registered {
  using axis = ferry::pinned::axis;
};

template <class Backend>
struct own_backend : Backend {
  using axis = ferry::backend::axis;
  static auto open(std::optional<int>, const std::optional<ferry::stream_ref>& lent) {
    return Backend::open(0, lent);
  }
};

static_assert(ferry::streams_policy<own_streams> && ferry::staging_policy<own_staging>);
static_assert(ferry::fusion_policy<own_fusion> && ferry::allocator_policy<own_allocator>);
static_assert(ferry::pinned_policy<own_pinned> && ferry::backend_policy<own_backend<host>>);

template <class Backend>
void laws() {
  expect(ferry::testing::broken_streams_law(own_streams{}).empty());
  expect(ferry::testing::broken_staging_law(own_staging{}).empty());
  expect(ferry::testing::broken_fusion_law(own_fusion{}, 1, 20).empty());
  expect(ferry::testing::broken_allocator_law<Backend>(own_allocator{}, 1, 20).empty());
  expect(ferry::testing::broken_pinned_law<Backend>(own_pinned{}, 1, 20).empty());
}

template <class Engine>
void sources(Engine& gpu) {
  const auto count = [](std::span<int> slot, std::size_t first) {
    std::iota(slot.begin(), slot.end(), static_cast<int>(first));
  };
  static_assert(ferry::span_function<decltype(count), int>);
  ferry::device_buffer<int> d = gpu.to_device(ferry::source<int>(4, count));
  ints seen;
  gpu.download(d, ferry::sink<int>([&](std::span<const int> slot) {
                 seen.insert(seen.end(), slot.begin(), slot.end());
               }));
  expect(holds(seen, {0, 1, 2, 3}));

  const auto path =
      std::filesystem::temp_directory_path() / ("ferry-" + std::to_string(::getpid()));
  const ferry::file saved = ferry::file::create(path);
  const ferry::file changed = ferry::file::update(path);
  const ferry::file loaded = ferry::file::open(path);
  std::filesystem::remove(path);
  gpu.download(d, saved.sink<int>());
  gpu.download(d.first(1), changed.sink<int>(12));
  changed.sync();
  gpu.upload(loaded.source<int>(8, 2), d);
  expect(holds(gpu.to_host(d), {2, 0, 2, 3}) && loaded.source<int>().size() == 4);
  expect(loaded.size_bytes() == 16);

  static_assert(ferry::lazy_range_of<decltype(ranges::views::iota(5, 9)), int>);
  gpu.upload(ferry::lazy(ranges::views::iota(5, 9)), d);
  const auto square = ferry::device_pitched<int>(d, {2, 2});
  expect(holds(gpu.to_host(ferry::views::chunks(d, 3)[1]), {8}));
  expect(holds(gpu.to_host(ferry::views::rows(square)[1]), {7, 8}));
  expect(holds(gpu.to_host(ferry::views::tiles(square, {1, 2})[1]), {6, 8}));
}

static_assert(ferry::dlpack_tensor<DLTensor> && ferry::dlpack_managed<DLManagedTensor>);
static_assert(ferry::dlpack_element<float> && ferry::dlpack_view_element<std::byte>);
static_assert(ferry::dlpack_exportable<ints&> && ferry::dlpack_type<float>.bits == 32);

template <class Engine>
void tensors(Engine& gpu) {
  ints numbers{1, 2, 3, 4};
  const ferry::dlpack_ptr<> near = ferry::to_dlpack(numbers, ferry::dlpack_shape{2, 2});
  const ferry::dlpack_ptr<> far = ferry::to_dlpack(
      gpu, gpu.to_device(ferry::dlpack_source<int>(*near)), gpu.stream(), {{2, 2}});
  gpu.fill(ferry::device_pitched<int>(*far).row(0), 0);
  gpu.download(ferry::device_view<const int>(*far), ferry::dlpack_sink<int>(*near));
  expect(holds(ferry::host_view<int>(*near), {0, 0, 3, 4}));
  expect(ferry::host_pitched<int>(*near)(1, 1) == 4);
}

void checking() {
  using ferry::testing::flaw;
  [[maybe_unused]] constexpr std::array all_flaws{flaw::race, flaw::use_after_free, flaw::misuse,
                                                  flaw::uninitialised_read, flaw::changed_source};
  ferry::testing::checker check{0};
  const host::stream stream;
  ferry::basic_engine<host> gpu{stream};
  ferry::device_buffer<int> d = gpu.zeros<int>(1);
  const ferry::testing::graph step = check.capture(stream, [&] { gpu.fill(d, 7); });
  step.launch(stream);
  host::hold held{stream};
  host::enqueue(stream, [view = d.view()] { ferry::testing::writes(view); });
  held.release();
  expect(gpu.to_host(d)[0] == 7 && check.report().empty());

  ints back(1);
  ferry::pending early = gpu.download_async(d, back);
  ferry::testing::reads(back);
  early.wait();
  const std::vector<ferry::testing::finding> found = check.findings();
  expect(!found.empty() && found[0].kind == flaw::race && !found[0].text.empty());
  for (const ferry::testing::operation& each : {found[0].first, found[0].second})
    expect(*each.name != '\0' && each.where.line() != 0);

  check.fault_device();
  try {
    gpu.fill(d, 1);
    expect(false);
  } catch (const ferry::error& failure) {
    expect(!failure.recoverable());
  }
}

template <class Backend>
void all() {
  laws<Backend>();
  ferry::basic_engine<own_backend<Backend>, own_streams, own_staging, own_fusion, own_allocator,
                      own_pinned>
      gpu;
  sources(gpu);
  tensors(gpu);
  checking();
}

}  // namespace

int main(int argc, char**) { return run_program(argc, all<host>, all<ferry::backend::gpu>); }
