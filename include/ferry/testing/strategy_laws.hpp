#pragma once

// The laws of a staging strategy, for any test framework.

#include <ferry/backend/host.hpp>
#include <ferry/engine/engine.hpp>
#include <ferry/memory/make_pitched.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <exception>
#include <initializer_list>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

/// What the probes of one run have seen. Their device work may outlast their calls.
struct probe_log {
  struct queued_chunk {
    std::byte* slot = nullptr;
    std::atomic<int> unfinished{0};  ///< Its queued work and follow-up that have not run yet.
  };

  void require(bool holds, const char* law) noexcept {
    if (const char* none = nullptr; !holds) broken.compare_exchange_strong(none, law);
  }

  std::atomic<const char*> broken{nullptr};
  std::mutex mutex;
  std::deque<queued_chunk> chunks;
};

/// A transfer that moves nothing, and checks the order of its steps. Its device work is a slow host
/// function, so that a missing wait shows.
class protocol_probe final : public staging::transfer {
 public:
  protocol_probe(const staging::transfer_traits& given, probe_log& log)
      : transfer{given}, log_{log}, packed_(given.units), unpacked_(given.units) {}

  void begin(const backend::any_device& device, std::size_t) override { device_ = &device; }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    const std::lock_guard lock{log_.mutex};
    for (const probe_log::queued_chunk& earlier : log_.chunks)
      log_.require(earlier.slot != part.slot || earlier.unfinished == 0,
                   "it packed a slot that was in use");
    note_piece(packed_, traits().pack_order, part, first, count);
    return count;
  }

  void queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    const std::lock_guard lock{log_.mutex};
    if (traits().packs) {
      log_.require(once_each(packed_, part.first, part.count),
                   "it queued a chunk that was not packed exactly once");
      log_.require(part.packed_bytes == part.count,
                   "a chunk's packed_bytes is not what pack returned");
    }
    log_.require(traits().follow_ups == 0 || queued_.size() - followed_ < traits().follow_ups,
                 "too many chunks awaited their follow-ups");
    queued_.push_back(&log_.chunks.emplace_back());
    queued_.back()->slot = part.slot;
    last_is_queued_ = part.first + part.count == traits().units;
    queue_work(*queued_.back(), on.download);
  }

  void follow_up(const staging::chunk& part, const streams::chunk_streams& on) override {
    const std::lock_guard lock{log_.mutex};
    const bool is_last = last_is_queued_ && part.index + 1 == queued_.size();
    const bool ready = part.index == followed_++ && is_done(part.index) &&
                       (!traits().looks_ahead || is_last || is_done(part.index + 1));
    log_.require(ready, "a follow-up came before the device work that it needs");
    if (ready) queue_work(*queued_[part.index], on.download);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    const std::lock_guard lock{log_.mutex};
    log_.require(traits().follow_ups == 0 || part.index < followed_, "it left out a follow-up");
    log_.require(has_arrived(part), "it unpacked a chunk before its device work was done");
    note_piece(unpacked_, traits().unpack_order, part, first, count);
  }

  void complete(const staging::chunk& part) override {
    const std::lock_guard lock{log_.mutex};
    log_.require(part.index == completed_++ && has_arrived(part) &&
                     (!traits().unpacks || once_each(unpacked_, part.first, part.count)),
                 "it completed a chunk too early");
  }

  /// Call it when the engine's call has returned.
  void check_end() {
    log_.require(!traits().unpacks || once_each(unpacked_, 0, traits().units),
                 "it did not unpack each unit exactly once");
    log_.require(traits().follow_ups == 0 || followed_ == queued_.size(),
                 "it left out a follow-up");
    log_.require(!traits().completes || completed_ == queued_.size(),
                 "it did not complete each chunk");
  }

 private:
  static bool once_each(const std::vector<int>& calls, std::size_t first, std::size_t count) {
    const std::span<const int> own = std::span{calls}.subspan(first, count);
    return std::all_of(own.begin(), own.end(), [](int times) { return times == 1; });
  }

  void note_piece(std::vector<int>& calls, staging::host_order order, const staging::chunk& part,
                  std::size_t first, std::size_t count) noexcept {
    const bool within = first >= part.first && first + count <= part.first + part.count;
    log_.require(within, "a piece lay outside its chunk");
    log_.require(order == staging::host_order::any_pieces || count == part.count,
                 "it cut a chunk that must stay whole");
    log_.require(order != staging::host_order::in_order || first == 0 || calls[first - 1] != 0,
                 "it changed the order of chunks that must keep it");
    for (std::size_t i = first; within && i < first + count; ++i) ++calls[i];
  }

  [[nodiscard]] bool is_done(std::size_t index) const noexcept {
    return index < queued_.size() && queued_[index]->unfinished == 0;
  }

  [[nodiscard]] bool has_arrived(const staging::chunk& part) const noexcept {
    return is_done(part.index) && (traits().follow_ups == 0 || part.index < followed_);
  }

  void queue_work(probe_log::queued_chunk& own, stream_ref stream) const {
    ++own.unfinished;
    device_->launch_host_function(
        stream,
        [](void* counter) {
          std::this_thread::sleep_for(std::chrono::milliseconds{1});
          --*static_cast<std::atomic<int>*>(counter);
        },
        &own.unfinished);
  }

  probe_log& log_;
  const backend::any_device* device_ = nullptr;
  std::vector<int> packed_;
  std::vector<int> unpacked_;
  std::vector<probe_log::queued_chunk*> queued_;
  bool last_is_queued_ = false;
  std::size_t followed_ = 0;
  std::size_t completed_ = 0;
};

template <class Engine>
void run_probes(Engine& gpu, probe_log& log) {
  using enum staging::host_order;
  for (staging::transfer_traits traits : std::initializer_list<staging::transfer_traits>{
           {.packs = true},
           {.packs = true, .pack_order = whole_chunks},
           {.packs = true, .pack_order = in_order, .completes = true},
           {.unpacks = true},
           {.unpacks = true, .unpack_order = in_order, .completes = true},
           {.packs = true, .unpacks = true, .streams = staging::stream_use::pipelined},
           {.packs = true, .unpacks = true, .completes = true, .follow_ups = 1},
           {.packs = true,
            .unpacks = true,
            .completes = true,
            .follow_ups = 2,
            .looks_ahead = true}}) {
    traits.unit_bytes = kib;
    for (const std::size_t units : {std::size_t{1}, std::size_t{2'500}}) {
      traits.units = units;
      protocol_probe probe{traits, log};
      gpu.execute(probe);
      probe.check_end();
    }
  }
}

/// Whether flat transfers are exact behind slow work, with their sources overwritten on return.
template <class Engine>
bool flat_transfers_are_exact(Engine& gpu, const backend::any_device& device) {
  std::vector<unsigned> sent(mib);
  auto remote = gpu.template allocate<unsigned>(2 * sent.size());
  for (const std::size_t count : {std::size_t{1}, std::size_t{20'000}, sent.size()}) {
    device.launch_host_function(
        gpu.stream(), [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds{20}); },
        nullptr);
    for (const std::size_t half : {std::size_t{0}, count}) {
      std::iota(sent.begin(), sent.end(), static_cast<unsigned>(count + half));
      gpu.upload(std::span{sent}.first(count), remote.subspan(half));
    }
    auto wanted = static_cast<unsigned>(count);
    for (const unsigned found : gpu.to_host(remote.first(2 * count))) {
      if (found != wanted++) return false;
    }
  }
  return true;
}

/// Whether a batch of small and large entries, and rows with padding, arrive as they were sent.
template <class Engine>
bool scattered_transfers_are_exact(Engine& gpu) {
  constexpr std::size_t side = 1000;
  std::vector<unsigned> sent(side * side);
  std::iota(sent.begin(), sent.end(), 1U);
  auto remote = gpu.template zeros<unsigned>(sent.size());
  std::vector<unsigned> back(sent.size());
  write_batch writes;
  read_batch reads;
  for (std::size_t at = 0, size = 0; at < sent.size(); at += size + 1) {
    size = std::min<std::size_t>(at < sent.size() / 2 ? 99 : 99'999, sent.size() - at);
    writes.write(borrow(std::span{sent}.subspan(at, size)), remote.subspan(at));
    reads.read(remote.subspan(at, size), std::span{back}.subspan(at));
    if (at + size < sent.size()) sent[at + size] = 0;
  }
  gpu.submit(writes);
  gpu.submit(reads);
  if (back != sent) return false;

  const extent2 rows{side - 1, side};
  const pitch_bytes pitch{side * sizeof(unsigned)};
  for (std::size_t at = 0; at < sent.size(); ++at) sent[at] += at % side == side - 1 ? 0 : 7;
  gpu.upload(host_pitched<unsigned>(sent, rows, pitch),
             device_pitched<unsigned>(remote, rows, pitch));
  gpu.download(device_pitched<unsigned>(remote, rows, pitch),
               host_pitched<unsigned>(back, rows, pitch));
  return back == sent;
}

}  // namespace detail

namespace testing {

/// Has `policy` move transfers with every kind of traits, on `Backend` with a small pinned budget.
/// Returns the first rule of `staging::transfer` that it breaks, or an empty string.
template <backend_policy Backend = backend::host, staging_policy Policy>
[[nodiscard]] std::string broken_strategy_law(Policy policy) try {
  detail::probe_log log;
  basic_engine<Backend, Policy> gpu{options{.pinned_budget = detail::mib}, std::move(policy)};
  detail::run_probes(gpu, log);
  if (const char* law = log.broken) return law;
  Backend opener;
  const backend::any_device device{detail::open_device(opener, gpu.device(), std::nullopt)};
  if (!detail::flat_transfers_are_exact(gpu, device)) return "a flat transfer lost bytes";
  return detail::scattered_transfers_are_exact(gpu) ? ""
                                                    : "a batch or a pitched transfer lost bytes";
} catch (const std::exception& failure) {
  return detail::join("it threw: ", failure.what());
}

}  // namespace testing
}  // namespace ferry
