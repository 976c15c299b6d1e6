// A blocked engine does not stall the others, with CUDA's default number of hardware queues.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <array>
#include <functional>
#include <future>
#include <optional>
#include <thread>

BOOST_AUTO_TEST_SUITE(engine_neighbours)

using namespace test;

namespace {

using byte = std::uint8_t;

struct is_odd {
  __host__ __device__ bool operator()(byte value) const { return value % 2 != 0; }
};

struct larger {
  __host__ __device__ byte operator()(byte a, byte b) const { return a < b ? b : a; }
};

template <class Backend>
struct tenant {
  static constexpr std::size_t size = is_gpu<Backend> ? 48 * mib : 256 * kib;

  tenant() {
    gpu.warm_up();
    for (std::size_t i = 0; i < size / (4 * kib); ++i) {
      const auto part = std::span{host}.subspan(i * 4 * kib, 2 * kib);
      writes.write(ferry::borrow(part), device.subspan(i * 4 * kib));
      reads.read(device.subspan(i * 4 * kib, 2 * kib), part);
    }
  }

  /// Copies each chunk on its own stream, behind `before`.
  template <class Before>
  void stream_through(std::span<byte> memory, Before before) {
    gpu.for_each_chunk(ferry::inputs(memory), ferry::outputs(memory), {}, [&](auto& chunk) {
      before(chunk.stream);
      raw->copy(chunk.stream, std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(),
                chunk.size);
    });
  }

  ferry::detail::driver_ptr raw = Backend::open(std::nullopt, std::nullopt);
  engine<Backend> gpu{ferry::options{.threads = 2, .chunk_bytes = size / 12}};
  bytes host = bytes(size, 1);
  ferry::pinned_buffer<byte> pinned = gpu.template allocate_pinned<byte>(size);
  ferry::device_buffer<byte> device = gpu.template zeros<byte>(size);
  ferry::write_batch writes;
  ferry::read_batch reads;
};

template <class T>
struct call {
  const char* name;
  void (*run)(T&);
};

// clang-format off
template <class T>
const std::vector<call<T>> every_call{
  {"upload", [](T& t) { t.gpu.upload(t.host, t.device); }},
  {"download", [](T& t) { t.gpu.download(t.device, t.host); }},
  {"a download by the driver", [](T& t) { t.gpu.download(t.device.first(64 * kib), t.host); }},
  {"upload_async", [](T& t) { t.gpu.upload_async(t.host, t.device).wait(); }},
  {"download_async", [](T& t) { t.gpu.download_async(t.device, t.host).wait(); }},
  {"both ways and a fill", [](T& t) {
     const ferry::pending up = t.gpu.upload_async(t.host, t.device);
     t.gpu.fill(t.device, 1);
     t.gpu.download_async(t.device, t.pinned).wait(); }},
  {"writes", [](T& t) { t.gpu.submit(t.writes); }},
  {"reads", [](T& t) { t.gpu.submit_async(t.reads).wait(); }},
  {"for_each_chunk", [](T& t) { t.stream_through(t.host, [](ferry::stream_ref) {}); }},
  {"filter", [](T& t) { t.gpu.run(ferry::pipeline<byte>{} | ferry::filter(is_odd{}), t.host, t.pinned); }},
  {"reduce", [](T& t) { static_cast<void>(t.gpu.run(ferry::pipeline<byte>{} | ferry::reduce(byte{0}, larger{}), t.host)); }},
};
// clang-format on

/// Three engines each run `blocked`, which waits for `stall`. The fourth must get every call done.
template <class Backend, class Blocked>
void stalls_nobody(std::array<tenant<Backend>, 4>& all, Blocked blocked) {
  const auto stall = foreign_stream<Backend>();
  hold busy{stall.get(), std::chrono::seconds{3}};
  std::array<std::future<void>, 3> waiting;
  for (std::size_t i = 0; i < waiting.size(); ++i)
    waiting[i] = std::async(std::launch::async, [&, i] { blocked(all[i], stall.get()); });
  std::this_thread::sleep_for(hold::briefly);
  for (const auto& each : every_call<tenant<Backend>>) {
    each.run(all[3]);
    all[3].gpu.synchronize();
    const bool in_time = busy.active();
    BOOST_TEST(in_time, each.name << " was stalled");
    if (!in_time) break;
  }
  busy.release();
  for (auto& each : waiting) each.get();
  for (auto& each : all) each.gpu.synchronize();
}

}  // namespace

FERRY_UNCHECKED_TEST(three_blocked_engines_stall_no_call_of_a_fourth) {
  std::array<tenant<Backend>, 4> all;
  for (auto& each : all) {
    for (const auto& warm : every_call<tenant<Backend>>) warm.run(each);
  }
  for (const auto& each : every_call<tenant<Backend>>) {
    BOOST_TEST_INFO_SCOPE("beside " << each.name);
    stalls_nobody(all, [&](tenant<Backend>& own, ferry::stream_ref stall) {
      own.gpu.wait(stall);
      each.run(own);
    });
  }
  BOOST_TEST_INFO_SCOPE("beside pipelines that are stuck in their kernels");
  stalls_nobody(all, [](tenant<Backend>& own, ferry::stream_ref stall) {
    const ferry::detail::recorded_event released{own.raw, stall};
    own.stream_through(own.pinned,
                       [&](ferry::stream_ref stream) { own.raw->wait(stream, released.handle()); });
  });
}

BOOST_AUTO_TEST_SUITE_END()
