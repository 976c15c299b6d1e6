#pragma once

#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/testing/detail/checked_queue.hpp>
#include <ferry/testing/detail/race_detector.hpp>
#include <ferry/testing/detail/scheduler.hpp>
#include <ferry/testing/finding.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ferry::detail {

/// One checker's state, which its streams and engines keep alive. It turns the backend's and the
/// engine's observations into accesses, each with the clock of the task or the host that made it.
class race_analysis final : public host_checker,
                            public std::enable_shared_from_this<race_analysis> {
 public:
  explicit race_analysis(std::uint64_t seed)
      : scheduler_{seed, [this](scheduler::task& due) { run(due); }}, detector_{seed} {}
  race_analysis(const race_analysis&) = delete;
  race_analysis& operator=(const race_analysis&) = delete;
  ~race_analysis() override {
    for (const auto& block : quarantined_) std::free(block.first);
  }

  std::shared_ptr<host_queue> start_queue() override {
    return checked_queue::start({shared_from_this(), &scheduler_}, detector_.findings);
  }

  void finish() noexcept override {
    scheduler::lock held = scheduler_.acquire();
    attempt([&, this] { scheduler_.wait_for_all(held); });
  }

  void observe(const observation& seen) noexcept override {
    const auto& [what, stream, data, bytes, use] = seen;
    using kind = observation::kind;
    if (what == kind::call && stream) begin_call(*stream);
    if (what == kind::touch) touch(data, bytes, use);
    if (what == kind::borrow && stream) borrow(*stream, data, bytes, use);
    if (what == kind::allocate && stream) allocate(*stream, const_cast<void*>(data), bytes);
    if (what == kind::destroy) destroy(data, bytes);
    if (what == kind::deallocate) deallocate(stream, data, bytes);
    if (what == kind::past_halo)
      report(testing::flaw::misuse, "misuse: ", " has a stencil that reads past its halo");
  }

  void begin_call(stream_ref stream) noexcept {
    host_activity::get().own_stream = stream.get();
    attempt([&, this] { queue_of(stream).begin_call(); });
  }

  void touch(const void* data, std::size_t bytes, access kind) noexcept {
    check_access({cause(), kind}, data, bytes);
  }

  void declare(const testing::operation& by, const void* data, std::size_t bytes,
               access kind) noexcept {
    check_access({by, kind}, data, bytes);
  }

  void observe_copy(const void* from, std::size_t from_bytes, const void* to, std::size_t to_bytes,
                    bool by_kernel) noexcept override {
    for (const void* side : {from, to}) {
      if (by_kernel && side != nullptr && kind_of(side) == space::pageable)
        report(testing::flaw::misuse, "misuse: ",
               " has a kernel touch memory that is not, or no longer, pinned or on the device");
    }
    check_access({.by = cause(), .kind = access::read, .part = ++running().parts}, from,
                 from_bytes);
    check_access({.by = cause(), .kind = access::write, .part = ++running().parts}, to, to_bytes);
  }

  void borrow(stream_ref stream, const void* data, std::size_t bytes, access kind) noexcept {
    const auto digest = [=] {
      const std::string_view text{static_cast<const char*>(data), kind == access::read ? bytes : 0};
      return std::hash<std::string_view>{}(text);
    };
    queue(stream, [this, data, bytes, kind, digest, before = digest()] {
      touch(data, bytes, kind);
      if (digest() != before)
        report(testing::flaw::changed_source, "changed source: the source of ",
               " changed while it was pending");
    });
  }

  void allocate(stream_ref stream, void* data, std::size_t bytes) noexcept {
    // The host may use pinned memory as soon as the call returns.
    if (kind_of(data) == space::pinned) {
      check_access({cause(), access::write, access_record::purpose::host_allocation}, data, bytes);
      return;
    }
    note_lifetime(data, bytes, true);
    queue(stream, [this, data, bytes] {
      check_access({cause(), access::write, access_record::purpose::allocation}, data, bytes);
      race_detector::poison(static_cast<std::byte*>(data), bytes);
    });
  }

  void destroy(const void* data, std::size_t bytes) noexcept {
    if (kind_of(data) != space::pinned) note_lifetime(data, bytes, false);
  }

  void deallocate(std::optional<stream_ref> stream, const void* data, std::size_t bytes) noexcept {
    const auto check_free = [this, data, bytes] {
      check_access({cause(), access::write, access_record::purpose::deallocation}, data, bytes);
    };
    if (stream) {
      queue(*stream, check_free);
    } else {
      check_free();
    }
  }

  void quarantine(void* data, std::size_t bytes) noexcept override {
    const scheduler::lock held = scheduler_.acquire();
    quarantined_.emplace_back(data, bytes);
    quarantined_bytes_ += bytes;
    while (quarantined_bytes_ > 256 * mib || quarantined_.size() > 1024) {
      const auto [oldest, size] = quarantined_.front();
      quarantined_.pop_front();
      quarantined_bytes_ -= size;
      detector_.history.forget(oldest, size);
      std::free(oldest);
    }
  }

  checked_queue& queue_of(stream_ref stream) {
    checked_queue* const found = checked_queue::of(stream, scheduler_);
    if (found == nullptr)
      fail(errc::invalid_argument, "ferry::testing::checker: the stream is older than the checker");
    return *found;
  }

  void end(capture_log& capture) noexcept {
    const scheduler::lock held = scheduler_.acquire();
    capture.ended = true;
  }

  void fault() noexcept {
    const scheduler::lock held = scheduler_.acquire();
    scheduler_.fault();
  }

  std::vector<testing::finding> take_findings() {
    scheduler::lock held = scheduler_.acquire();
    scheduler_.drain(held);
    return detector_.findings.take();
  }

 private:
  struct running_task {
    const scheduler::task* task = nullptr;
    std::size_t parts = 0;
  };

  static running_task& running() noexcept {
    static thread_local running_task own;
    return own;
  }

  static space kind_of(const void* data) { return host_runtime::get().known.locate(data).kind; }

  static testing::operation cause() noexcept {
    return running().task != nullptr ? running().task->cause : current_call();
  }

  void run(scheduler::task& due) noexcept {
    if (!due.run) return;
    running() = {&due};
    host_activity::get().task_of = this;
    try {
      due.run();
    } catch (const std::exception& failure) {
      report(testing::flaw::misuse, "misuse: a task of ", join(" threw: ", failure.what()));
    }
    host_activity::get().task_of = nullptr;
    running() = {};
  }

  /// It does nothing if the stream is not checked, or the device has faulted.
  void queue(stream_ref stream, std::function<void()> task) noexcept {
    attempt([&, this] { queue_of(stream).push(std::move(task)); });
  }

  void check_access(access_record now, const void* data, std::size_t bytes) noexcept {
    if (bytes == 0) return;
    const scheduler::lock held = scheduler_.acquire();
    const scheduler::task* const task = running().task;
    const vector_clock& clock = task != nullptr ? task->clock : scheduler_.host();
    now.actor = task != nullptr ? task->actor : host_actor;
    now.step = clock[now.actor];
    now.issued = clock[host_actor];
    detector_.check(now, clock, data, bytes);
    // Compacting within a copy task could merge its parts, which must stay distinct.
    if (detector_.history.needs_compacting() && running().parts == 0)
      detector_.history.compact(scheduler_.floor());
  }

  void note_lifetime(const void* data, std::size_t bytes, bool alive) noexcept {
    const scheduler::lock held = scheduler_.acquire();
    const shadow::lifetime_event now{scheduler_.host()[host_actor], alive, cause()};
    detector_.history.for_each(
        data, bytes, [&](std::uintptr_t, shadow::cell& cell) { cell.lifetime.push_back(now); });
  }

  /// The finding's text is `start`, then the running task's call, then `rest`.
  void report(testing::flaw kind, std::string_view start, std::string_view rest) noexcept {
    const scheduler::lock held = scheduler_.acquire();
    detector_.findings.add(kind, cause(), {}, join(start, race_report::text_of(cause()), rest));
  }

  scheduler scheduler_;
  race_detector detector_;
  std::deque<std::pair<void*, std::size_t>> quarantined_;
  std::size_t quarantined_bytes_ = 0;
};

}  // namespace ferry::detail
