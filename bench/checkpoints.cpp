// The rows of checkpoints and background tasks. bench/loaders races the other loaders.

#include "arena.hpp"
#include "rows.hpp"
#include "temporary_file.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/interop/safetensors.hpp>
#include <ferry/task.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

namespace bench {
namespace {

namespace st = ferry::safetensors;

/// The start of the arena's device memory, as so many tensors.
st::writer tensors_of(std::size_t count, std::size_t each) {
  st::writer out;
  for (std::size_t i = 0; i < count; ++i)
    out.add(std::to_string(i), arena::get().device.subspan(i * each, each), {each}, st::dtype::u8);
  return out;
}

/// Opens the checkpoint, and loads its tensors end to end.
void load_into(ferry::engine& gpu, const std::string& path, ferry::device_span<std::byte> room) {
  const st::checkpoint model = st::open(path);
  ferry::write_batch writes;
  for (const st::tensor_info& each : model.tensors()) {
    writes.write(model.bytes(each.name), room);
    room = room.subspan(each.size_bytes);
  }
  gpu.submit(writes);
  gpu.synchronize();
}

/// Throws unless the checkpoint loads as the start of the arena's device memory.
void require_loads(ferry::engine& gpu, const std::string& path, std::size_t bytes) {
  arena& memory = arena::get();
  const auto room = memory.device.subspan(gib, bytes);
  gpu.fill(room, std::byte{0});
  load_into(gpu, path, room);
  memory.copy(memory.pinned.data(), room.data(), bytes);
  memory.require_equal(memory.pinned.first(bytes), memory.device.data());
}

void with_open(const std::string& path, int flags, auto use) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0600);
  require(descriptor >= 0);
  use(descriptor);
  ::close(descriptor);
}

void read_directly(const std::string& path, std::size_t bytes, std::size_t piece) {
  with_open(path, O_RDONLY | O_DIRECT, [&](int descriptor) {
    std::atomic<std::size_t> next{0};
    std::atomic<std::size_t> got{0};
    std::vector<std::jthread> threads;
    threads.reserve(16);
    for (std::size_t i = 0; i < 16; ++i) {
      threads.emplace_back([&, buffer = &arena::get().pageable[i * 8 * mib]] {
        std::byte* const aligned = buffer + -ferry::detail::address_of(buffer) % (4 * kib);
        for (std::size_t at = 0; (at = next.fetch_add(piece)) < bytes;)
          got += static_cast<std::size_t>(
              ::pread(descriptor, aligned, piece, static_cast<::off_t>(at)));
      });
    }
    threads.clear();
    require(got >= bytes);
  });
}

/// The contenders take turns. `prepare` comes before each run, and is not timed.
template <class... Work>
std::array<call_cost, sizeof...(Work)> race_prepared(int rounds, auto prepare, Work... work) {
  std::array<std::vector<double>, sizeof...(Work)> seconds;
  std::array<std::vector<double>, sizeof...(Work)> cpu_seconds;
  for (int round = 0; round < rounds; ++round) {
    std::size_t contender = 0;
    const auto take_turn = [&](auto& one) {
      prepare();
      cpu_seconds[contender].push_back(
          cpu_seconds_of([&] { seconds[contender].push_back(seconds_of(one)); }));
      ++contender;
    };
    (take_turn(work), ...);
  }
  std::array<call_cost, sizeof...(Work)> costs;
  for (std::size_t i = 0; i < costs.size(); ++i)
    costs[i] = {timing{seconds[i]}, timing{cpu_seconds[i]}};
  return costs;
}

}  // namespace

std::vector<std::uint16_t> model_weights() {
  std::vector<std::uint16_t> all;
  if (model_path.empty()) return all;
  const st::checkpoint model = st::open(model_path);
  ferry::engine gpu;
  for (const st::tensor_info& each : model.tensors()) {
    if (each.dtype != st::dtype::bf16) continue;
    const auto bytes = gpu.to_host(gpu.to_device(model.bytes(each.name)));
    const auto bits = ferry::view_as<std::uint16_t>(bytes);
    all.insert(all.end(), bits.begin(), bits.end());
  }
  return all;
}

void load(report& out) {
  constexpr std::size_t count = 2000;
  constexpr std::size_t bytes = count * 512 * kib;
  const temporary_file temporary;
  const std::string& path = temporary.path;
  ferry::engine gpu;
  // The link's copies must leave the device as the file has it.
  arena::get().copy(arena::get().device.data(), arena::get().pinned.data(), gib);
  tensors_of(count, bytes / count).save(gpu, path);
  const auto by_ferry = [&] { load_into(gpu, path, arena::get().device.subspan(gib)); };
  const trial flat{way::up, bytes};
  const auto [cached, link] = race(by_ferry, flat.link());
  require_loads(gpu, path, bytes);
  out.add({"2,000 cached tensors of 512 KiB",
           bytes,
           cached,
           {flat.link_from(link)},
           share_of(cached, flat.link_from(link), 55)});

  const auto evict = [&] {
    with_open(path, O_RDONLY,
              [](int descriptor) { ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED); });
  };
  const auto [cold, short_reads, long_reads] = race_prepared(
      5, evict, by_ferry, [&] { read_directly(path, bytes, mib); },
      [&] { read_directly(path, bytes, 4 * mib); });
  require_loads(gpu, path, bytes);
  const baseline direct{"16 threads of O_DIRECT",
                        std::min(short_reads.seconds, long_reads.seconds)};
  out.add({"the same, cold", bytes, cold.seconds, {direct}, share_of(cold.seconds, direct, 90)});
}

void save(report& out) {
  constexpr std::size_t count = 125;
  constexpr std::size_t each = 8'000'000;
  arena& memory = arena::get();
  const temporary_file temporary;
  const std::string& path = temporary.path;
  ferry::engine gpu;
  gpu.warm_up();
  const st::writer tensors = tensors_of(count, each);
  const auto by_loop = [&](bool synced) {
    with_open(path, O_WRONLY | O_CREAT, [&](int descriptor) {
      for (std::size_t i = 0; i < count; ++i) {
        memory.copy(memory.pinned.data(), memory.device.data() + i * each, each);
        require(std::cmp_equal(::write(descriptor, memory.pinned.data(), each), each));
      }
      require(!synced || ::fsync(descriptor) == 0);
    });
  };
  const auto add = [&](const char* variant, bool synced, auto by_ferry) {
    const auto [loop, ferry] = race_prepared(
        3, [&] { std::filesystem::remove(path); }, [&] { by_loop(synced); }, by_ferry);
    const double cpu = ferry.cpu_seconds / loop.cpu_seconds;
    const baseline reference{"one thread's loop", loop.seconds};
    out.add({variant,
             count * each,
             ferry.seconds,
             {reference},
             faster_than(ferry.seconds, reference, 1) &&
                 outcome{cpu <= 2, fixed(cpu, 2) + "x its CPU time, needs 2x"}});
  };
  add("a checkpoint, to the disk", true, [&] { tensors.save(gpu, path); });
  require_loads(gpu, path, count * each);
  add("a sink, to the page cache", false, [&] {
    gpu.download(memory.device.first(count * each), ferry::file::create(path).sink<std::byte>());
  });
  memory.require_equal(gpu.to_host(gpu.to_device(ferry::file::open(path).source<std::byte>())),
                       memory.device.data());
}

void spawn(report& out) {
  ferry::engine gpu;
  const auto start = [&] { return ferry::spawn(gpu, [](auto&) { return 7; }); };
  // The first waits for its task only once the clock has stopped.
  const auto [started, finished] = race(start, [&] { require(start().get() == 7); });
  out.add({"starting a task",
           0,
           started,
           {{"and getting its result", finished}},
           at_most(started, 20e-6)});
}

}  // namespace bench
