// Each place where the engine waits for an event is needed: without that one wait, a correct
// program fails under the checker. A place is known by its return address.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/testing/checker.hpp>

#include <execinfo.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

BOOST_AUTO_TEST_SUITE(testing_event_waits)

using namespace test;
using ferry::backend::host;

namespace {

std::set<const void*> places;
const void* removed = nullptr;

template <class Driver>
struct forgetful : Driver {
  using Driver::Driver;
  using Driver::free;
  using Driver::synchronize;

  void wait(ferry::stream_ref stream, ferry::detail::event_handle point) override {
    if (!skips(2)) Driver::wait(stream, point);
  }
  // One frame further up, since all of these come through `recorded_event`.
  void synchronize(ferry::detail::event_handle point) override {
    if (!skips(3)) Driver::synchronize(point);
  }
  // CUDA does not promise that a free waits.
  void free(void* data) noexcept override { ferry::detail::host_runtime::get().free(data); }

  static bool skips(std::size_t frame) {
    std::array<void*, 8> frames{};
    const auto depth = static_cast<std::size_t>(::backtrace(frames.data(), frames.size()));
    // A sanitizer puts a frame of its own on top.
    const auto* const caller =
        std::find(frames.begin(), frames.begin() + depth, __builtin_return_address(0));
    const void* const place = caller[frame - 1];
    places.insert(place);
    return place == removed;
  }
};

struct lossy : host {
  static ferry::detail::driver_ptr open(std::optional<int> device,
                                        const std::optional<ferry::stream_ref>&) {
    return std::make_shared<forgetful<ferry::detail::host_driver>>(device.value_or(0));
  }
};

/// The scratch of each chunk in flight changes its stream.
struct in_pairs {
  using axis = ferry::streams::axis;
  static std::size_t count() { return 2; }
  static std::size_t stream_for(std::size_t chunk) { return (chunk + 1) / 2 % 2; }
};

using subject = engine<lossy, in_pairs>;
const ferry::options small{.pinned_budget = 64 * kib, .chunk_bytes = 16 * kib};

// It outlives the programs, whose work on it may be left running.
bytes data(256 * kib);

void staged_transfers() {
  subject gpu{small};
  auto device = gpu.to_device(data);
  gpu.fill(device, 1);
  gpu.download_async(device, data).wait();
  ferry::testing::writes(data);
}

void staged_across_streams() {
  subject gpu{ferry::options{.pinned_budget = 96 * kib, .chunk_bytes = 15 * kib}};

  auto device = gpu.to_device(data);
  gpu.upload_async(data, device).wait();
}

void users_waits() {
  subject gpu;
  subject side = gpu.fork();
  auto device = gpu.allocate<int>(4);
  side.fill(device, 1);
  gpu.wait(side.record());
  gpu.fill(device, 2);
  side.wait(gpu.stream());
  side.fill(device, 3);
  side.record().wait();
  gpu.fill(device, 4);
  const auto raw = std::move(device).release();
  raw.deleter(raw.data);
}

void two_devices() {
  subject near;
  subject far{ferry::options{.device = 1}};
  auto source = far.allocate<int>(4);
  auto target = near.clone(far.zeros<int>(4));
  far.fill(source, 1);
  near.copy(source, target);
  far.fill(source, 2);
}

void a_device_of_another_thread() {
  subject near;
  subject far{ferry::options{.device = 1}};
  auto source = far.zeros<int>(4);
  auto target = near.allocate<int>(4);
  std::thread{[&] { static_cast<void>(far.stream()); }}.join();
  near.copy(source, target);
  far.fill(source, 2);
}

void chunks_that_share() {
  subject gpu{small};
  const auto in = gpu.zeros<int>(64 * kib);
  auto carried = gpu.zeros<int>(1);
  for (const bool in_order : {false, true}) {
    gpu.for_each_chunk(ferry::inputs(in), ferry::outputs(), {.in_order = in_order},
                       [&](auto& chunk) {
                         host::enqueue(chunk.stream, [&, in_order, scratch = chunk.scratch(4)] {
                           ferry::testing::writes(scratch);
                           if (in_order) ferry::testing::writes(carried);
                         });
                       });
  }
}

void an_arena() {
  engine<lossy, ferry::allocator::arena> gpu{ferry::options{.device_budget = mib}};
  auto side = gpu.fork();
  static_cast<void>(side.zeros<int>(4));
  static_cast<void>(gpu.zeros<int>(4));
  static_cast<void>(side.zeros<int>(4));
  gpu.trim();
}

/// Whether the program throws, or the checker finds something.
bool fails(void (*program)(ferry::testing::checker&)) {
  ferry::testing::checker check;
  const bool threw = !ferry::detail::attempt([&] { program(check); });
  return !check.findings().empty() || threw;
}

void a_graph(ferry::testing::checker& check) {
  subject owner;
  subject gpu;
  auto device = owner.allocate<int>(4);
  check.capture(gpu.stream(), [&] { gpu.fill(device, 1); }).launch(gpu.stream());
  gpu.synchronize();
}

std::size_t waits_in_the_source() {
  namespace fs = std::filesystem;
  std::size_t count = 0;
  for (const auto& file :
       fs::recursive_directory_iterator{fs::path{__FILE__}.parent_path() / "../../include/ferry"}) {
    const std::string path = file.path().lexically_normal();
    if (!file.is_regular_file() || path.find("ferry/backend/") != std::string::npos ||
        path.find("ferry/testing/") != std::string::npos ||
        path.find("ferry/interop/") != std::string::npos)
      continue;
    std::ifstream text{path};
    for (std::string line; std::getline(text, line);) {
      // These two wait for a stream.
      if (line.find("with.synchronize()") != std::string::npos ||
          line.find("side->synchronize()") != std::string::npos)
        continue;
      for (const char* call : {"device.wait(", "device->wait(", "driver_->wait(", ".synchronize()",
                               ">synchronize()", "recorded_event::synchronize"})
        count += line.find(call) != std::string::npos ? 1 : 0;
    }
  }
  return count;
}

verdict unoptimised(boost::unit_test::test_unit_id) {
#ifdef __OPTIMIZE__
  return failure("inlining moves return addresses");
#else
  return true;
#endif
}

template <void (*Program)()>
void alone(ferry::testing::checker&) {
  Program();
}

}  // namespace

BOOST_AUTO_TEST_CASE(removing_any_one_fails_a_program,
                     *boost::unit_test::precondition(unoptimised)) {
  constexpr std::array programs{alone<staged_transfers>,
                                alone<staged_across_streams>,
                                alone<users_waits>,
                                alone<two_devices>,
                                alone<a_device_of_another_thread>,
                                alone<chunks_that_share>,
                                alone<an_arena>,
                                a_graph};
  for (const auto program : programs) BOOST_TEST(!fails(program));
  const std::set<const void*> all = places;
  BOOST_TEST(all.size() == waits_in_the_source());
  const expected_leak of_abandoned_work;
  for (const void* place : all) {
    removed = place;
    BOOST_TEST(std::ranges::any_of(programs, fails), "nothing needs the wait at " << place);
  }
}

BOOST_AUTO_TEST_SUITE_END()
