// The rows of batches.

#include "arena.hpp"
#include "baselines.hpp"
#include "rows.hpp"
#include "timing.hpp"

#include <ferry/ferry.hpp>

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace bench {
namespace {

/// `count` different numbers below `bound`, in random order.
std::vector<std::size_t> draw(std::size_t count, std::size_t bound) {
  static std::mt19937_64 random{1};
  std::vector<std::size_t> ids(bound);
  std::iota(ids.begin(), ids.end(), 0);
  std::shuffle(ids.begin(), ids.end(), random);
  ids.resize(count);
  return ids;
}

/// Equal entries, shuffled on both sides over a window of twice their size.
class scatter {
 public:
  scatter(way direction, bool pinned, std::size_t count, std::size_t size)
      : up_{direction == way::up},
        size_{size},
        window_{2 * count * size},
        host_{pinned ? memory_.pinned : memory_.pageable},
        host_ids_{draw(count, 2 * count)},
        device_ids_{draw(count, 2 * count)},
        from_(count),
        to_(count),
        sizes_(count, size) {}

  [[nodiscard]] std::size_t bytes() const { return window_ / 2; }

  /// One entry at a time, with no promise.
  [[nodiscard]] auto record_entries() {
    return [this] {
      next_window();
      for (std::size_t i = 0; i < host_ids_.size(); ++i) {
        const auto device = memory_.device.subspan(at_ + device_ids_[i] * size_, size_);
        if (up_) {
          writes_.write(ferry::borrow(host(i)), device);
        } else {
          reads_.read(device, host(i));
        }
      }
    };
  }

  /// As disjoint blocks.
  [[nodiscard]] auto record_blocks() {
    writes_ = ferry::write_batch{ferry::disjoint};
    reads_ = ferry::read_batch{ferry::disjoint};
    return [this] {
      next_window();
      const auto pool = host_.subspan(at_, window_);
      const auto cache = memory_.device.subspan(at_, window_);
      if (up_) {
        writes_.write_blocks(pool, host_ids_, cache, device_ids_, size_);
      } else {
        reads_.read_blocks(cache, device_ids_, pool, host_ids_, size_);
      }
    };
  }

  // In these, recording and resolving are part of the time.
  [[nodiscard]] auto entries(ferry::engine& gpu, ferry::route route = ferry::route::automatic) {
    return [this, &gpu, route, record = record_entries()] {
      record();
      submit(gpu, {.route = route});
    };
  }

  [[nodiscard]] auto blocks(ferry::engine& gpu, std::size_t max_blocks = 0) {
    return [this, &gpu, max_blocks, record = record_blocks()] {
      record();
      submit(gpu, {.max_blocks = max_blocks});
    };
  }

  [[nodiscard]] auto loop() {
    return [this] {
      aim();
      for (std::size_t i = 0; i < to_.size(); ++i) memory_.queue(to_[i], from_[i], size_);
      memory_.wait();
    };
  }

  [[nodiscard]] auto batch_call() {
    return [this] {
      aim();
      cudaMemcpyAttributes order{};
      order.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
      std::size_t first = 0;
#if CUDART_VERSION >= 13000
      cuda(cudaMemcpyBatchAsync(to_.data(), from_.data(), sizes_.data(), sizes_.size(), &order,
                                &first, 1, memory_.stream));
#else
      std::size_t failed = 0;
      cuda(cudaMemcpyBatchAsync(to_.data(), from_.data(), sizes_.data(), sizes_.size(), &order,
                                &first, 1, &failed, memory_.stream));
#endif
      memory_.wait();
    };
  }

  /// Runs `work` once more, on fresh host bytes, and compares every entry.
  void check(auto work) {
    stay_ = true;
    for (std::size_t i = 0; i < host_ids_.size(); ++i) arena::scramble(host(i));
    work();
    stay_ = false;
    // The pinned arena mirrors the window, unless it is the host side itself.
    const auto mirror = (host_.data() == memory_.pinned.data() ? memory_.pageable : memory_.pinned)
                            .subspan(at_, window_);
    memory_.copy(mirror.data(), memory_.device.data() + at_, window_);
    for (std::size_t i = 0; i < host_ids_.size(); ++i) {
      require(std::memcmp(host(i).data(), &mirror[device_ids_[i] * size_], size_) == 0);
    }
  }

 private:
  [[nodiscard]] std::span<std::byte> host(std::size_t i) const {
    return host_.subspan(at_ + host_ids_[i] * size_, size_);
  }

  void next_window() {
    if (!stay_) at_ = memory_.rotate(window_);
    writes_.clear();
    reads_.clear();
  }

  void aim() {
    next_window();
    for (std::size_t i = 0; i < to_.size(); ++i) {
      from_[i] = host(i).data();
      to_[i] = memory_.device.data() + at_ + device_ids_[i] * size_;
      if (!up_) std::swap(from_[i], to_[i]);
    }
  }

  void submit(ferry::engine& gpu, const ferry::submit_options& how) {
    if (up_) {
      gpu.submit(writes_, how);
      gpu.synchronize();
    } else {
      gpu.submit(reads_, how);
    }
  }

  arena& memory_ = arena::get();
  bool up_;
  std::size_t size_;
  std::size_t window_;
  std::span<std::byte> host_;
  std::vector<std::size_t> host_ids_;
  std::vector<std::size_t> device_ids_;
  std::size_t at_ = 0;
  bool stay_ = false;
  ferry::write_batch writes_;
  ferry::read_batch reads_;
  std::vector<void*> from_;
  std::vector<void*> to_;
  std::vector<std::size_t> sizes_;
};

struct cost {
  timing seconds;
  double heap_bytes;
};

std::size_t heap_in_use() {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/// What one entry costs, in a batch of `count` on a new engine.
cost per_entry(way direction, std::size_t count) {
  scatter work{direction, false, count, 256};
  const std::size_t before = heap_in_use();
  ferry::engine gpu;
  const auto [seconds] = race(work.entries(gpu));
  work.check(work.entries(gpu));
  const auto entries = static_cast<double>(count);
  return {seconds.times(1 / entries), static_cast<double>(heap_in_use() - before) / entries};
}

void against_batch_call(report& out, way direction) {
  ferry::engine gpu;
  scatter work{direction, false, 100'000, 256};
  const auto [ferry, call, recording] =
      race(work.entries(gpu), work.batch_call(), work.record_entries());
  work.check(work.entries(gpu));
  out.add({"pageable",
           work.bytes(),
           ferry,
           {{"batch call", call}, {"recording alone", recording}},
           faster_than(ferry, {"batch call", call}, 25)});

  const cost small = per_entry(direction, 100'000);
  const cost large = per_entry(direction, 1'000'000);
  const baseline scaled{"ten of 100,000", small.seconds.times(1e6)};
  outcome verdict = time_within(large.seconds.times(1e6), scaled, 1.5);
  verdict.met = verdict.met && large.heap_bytes <= 1.5 * small.heap_bytes;
  verdict.figure += "; " + std::to_string(std::lround(large.heap_bytes)) +
                    " heap bytes an entry against " + std::to_string(std::lround(small.heap_bytes));
  out.add({"a million entries", 10 * work.bytes(), large.seconds.times(1e6), {scaled}, verdict});
}

void sweep_one(report& out, ferry::engine& gpu, way direction, bool pinned, std::size_t count,
               std::size_t size) {
  scatter work{direction, pinned, count, size};
  const auto [ferry, kernel, copies, loop, call] =
      race_for(0.005, work.entries(gpu), work.entries(gpu, ferry::route::kernel),
               work.entries(gpu, ferry::route::copy_engine), work.loop(), work.batch_call());
  for (const auto route :
       {ferry::route::automatic, ferry::route::kernel, ferry::route::copy_engine})
    work.check(work.entries(gpu, route));
  out.add({std::to_string(count) + " x " + size_text(size) + (pinned ? " pinned " : " pageable ") +
               name_of(direction),
           0,
           ferry,
           {{"loop", loop},
            {"batch call", call},
            {"route::kernel", kernel},
            {"route::copy_engine", copies}},
           no_slower_than(ferry, {"the better", std::min(loop, call)})});
}

}  // namespace

void scatter_100k(report& out) { against_batch_call(out, way::up); }

void gather_100k(report& out) { against_batch_call(out, way::down); }

void patches_1k(report& out) {
  constexpr std::size_t count = 1000;
  constexpr std::size_t size = 64;
  constexpr std::size_t state_bytes = mib;
  arena& memory = arena::get();
  ferry::engine gpu;
  std::vector<std::size_t> offsets = draw(count, state_bytes / size - 1);
  for (std::size_t i = 0; i < count; ++i)
    offsets[i] = i % 10 == 9 ? offsets[i - 5] + size / 2 : offsets[i] * size;
  ferry::write_batch writes;
  const auto patch = [&](std::size_t at, std::size_t i) {
    return memory.pageable.subspan(at + i * size, size);
  };
  const auto record = [&](std::size_t at) {
    writes.clear();
    for (std::size_t i = 0; i < count; ++i)
      writes.write(patch(at, i), memory.device.subspan(at + offsets[i]));
  };
  const auto batched = [&](std::size_t at) {
    record(at);
    gpu.submit(writes);
    gpu.synchronize();
  };
  const auto [ferry, recording, loop] = race(
      [&] { batched(memory.rotate(state_bytes)); }, [&] { record(memory.rotate(state_bytes)); },
      [&] {
        const std::size_t at = memory.rotate(state_bytes);
        for (std::size_t i = 0; i < count; ++i) {
          memory.queue(memory.device.data() + at + offsets[i], patch(at, i).data(), size);
        }
        memory.wait();
      });
  std::vector<std::byte> wanted(state_bytes);
  memory.copy(wanted.data(), memory.device.data(), state_bytes);
  arena::scramble(memory.pageable.first(count * size));
  for (std::size_t i = 0; i < count; ++i)
    std::memcpy(&wanted[offsets[i]], patch(0, i).data(), size);
  batched(0);
  memory.require_equal(wanted, memory.device.data());
  out.add({"copied",
           count * size,
           ferry,
           {{"loop", loop}, {"recording alone", recording}},
           at_most(ferry, 100e-6)});
}

void blocks_4k(report& out) {
  arena& memory = arena::get();
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    scatter work{direction, true, 65'536, 4 * kib};
    const auto [ferry, pinned, call, recording, few, many] = race(
        work.blocks(gpu), [&] { memory.cross(direction, memory.pinned, work.bytes()); },
        work.batch_call(), work.record_blocks(), work.blocks(gpu, 32), work.blocks(gpu, 128));
    for (const std::size_t max_blocks : {0U, 32U, 128U}) work.check(work.blocks(gpu, max_blocks));
    const baseline link = link_of(direction, work.bytes(), pinned);
    out.add({name_of(direction),
             work.bytes(),
             ferry,
             {link,
              {"batch call", call},
              {"recording alone", recording},
              {"32 blocks", few},
              {"128 blocks", many}},
             share_of(ferry, link, 85)});
  }
}

void batch_sweep(report& out) {
  ferry::engine gpu;
  for (const bool pinned : {false, true}) {
    for (const way direction : {way::up, way::down}) {
      for (const std::size_t count : {1U, 2U, 3U, 10U, 100U, 1000U, 100'000U}) {
        for (const std::size_t size : {std::size_t{16}, 4 * kib, 64 * kib, 256 * kib, mib}) {
          if (count * size <= gib) sweep_one(out, gpu, direction, pinned, count, size);
        }
      }
    }
  }
}

}  // namespace bench
