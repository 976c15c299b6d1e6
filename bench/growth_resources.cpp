// The cases of `growth` that count buffers, frees, `used_on` calls, forks and pendings.

#include "growth.hpp"

#include <ferry/ferry.hpp>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace bench {
namespace {

using word = std::uint64_t;
using buffer = ferry::device_buffer<word>;
using host = ferry::backend::host;
using pooled_engine = ferry::basic_engine<host>;
using arena_engine = ferry::basic_engine<host, ferry::allocator::arena>;
using dry_engine = ferry::basic_engine<ferry::backend::dry>;

/// An engine, and a word for each id of a run. A case passes `id + 1` to that word through the
/// memory under test, so memory that is reused too early gives a wrong result.
template <class Engine>
struct workspace {
  explicit workspace(const growth_run& run, const ferry::options& sizes = {})
      : gpu{sizes}, results{gpu.template zeros<word>(run.count())} {
    gpu.synchronize();
  }

  void pass(Engine& by, buffer& through, std::size_t id) {
    by.fill(through, id + 1);
    by.copy(through.subspan(0, 1), results.subspan(id));
  }

  /// Lets the stream go, and ends the run when its work is done.
  void finish(growth_run& run, timed_hold& busy) {
    run.sample_heap();
    busy.release();
    gpu.synchronize();
    run.stop();
    const auto got = gpu.to_host(results);
    for (std::size_t id = 0; id < got.size(); ++id)
      require_result(got[id] == (Engine::is_dry() ? 0 : id + 1));
  }

  Engine gpu;
  buffer results;
};

/// A device budget that `run.count()` small buffers fit in.
ferry::options room_for(const growth_run& run) {
  return {.device_budget = 1024 * run.count() + (std::size_t{1} << 20)};
}

/// Who else may be using the buffers when they are freed.
enum class shared_with : unsigned char {
  nobody,
  a_fork,  ///< Their `data()` and a fork's `stream()` are taken. That stream is the held one.
  a_named_stream  ///< Each is `used_on` the held stream.
};

/// Allocates all, and frees them in the run's order. Each free is followed by an allocation.
template <class Engine, shared_with Others>
void frees(growth_run& run) {
  workspace<Engine> work{run, room_for(run)};
  std::optional<Engine> other;
  if (Others == shared_with::a_fork) other = work.gpu.fork();
  if (Others == shared_with::a_named_stream) other = Engine{room_for(run)};
  const ferry::stream_ref stream = other ? other->stream() : work.gpu.stream();
  std::vector<buffer> buffers(run.count());
  std::vector<buffer> later(run.count());
  timed_hold busy{run, stream};
  run.start();
  std::size_t made = 0;
  run.for_each([&](std::size_t) { buffers[made++] = work.gpu.template allocate<word>(1); });
  run.for_each([&](std::size_t id) {
    work.pass(work.gpu, buffers[id], id);
    if (Others == shared_with::a_fork) require_result(buffers[id].data() != nullptr);
    if (Others == shared_with::a_named_stream) buffers[id].used_on(stream);
    buffers[id] = {};
    later[id] = work.gpu.template allocate<word>(1);
  });
  run.sample_heap();
  run.for_each([&](std::size_t id) { later[id] = {}; });
  work.finish(run, busy);
}

/// One buffer at a time, in an arena that is far smaller than all of them together.
void turnover_beside_a_fork(growth_run& run) {
  workspace<arena_engine> work{run, {.device_budget = std::size_t{1} << 20}};
  auto side = work.gpu.fork();
  timed_hold busy{run, side.stream()};
  run.start();
  run.for_each([&](std::size_t id) {
    buffer one = work.gpu.allocate<word>(128);
    work.pass(work.gpu, one, id);
  });
  work.finish(run, busy);
}

/// One buffer is `used_on` the `stream_count` streams in turn, of which the first is held.
void used_on_calls(growth_run& run, std::size_t stream_count) {
  workspace<pooled_engine> work{run};
  const std::deque<host::stream> streams(stream_count);
  buffer one = work.gpu.allocate<word>(1);
  timed_hold busy{run, streams.front()};
  run.start();
  run.for_each([&](std::size_t id) {
    work.pass(work.gpu, one, id);
    one.used_on(streams[id % stream_count]);
  });
  run.sample_heap();
  one = {};
  work.finish(run, busy);
}

/// Makes all the forks, lets each allocate and free a buffer, and destroys them in the run's order.
/// If they are `exposed`, each fork's `stream()` and each buffer's `data()` are taken.
template <class Engine>
void forks(growth_run& run, bool exposed) {
  workspace<Engine> work{run, room_for(run)};
  std::vector<std::optional<Engine>> sides(run.count());
  auto bystander = work.gpu.fork();
  timed_hold busy{run, bystander.stream()};
  run.start();
  std::size_t made = 0;
  run.for_each([&](std::size_t) {
    const Engine& side = sides[made++].emplace(work.gpu.fork());
    if (exposed) require_result(side.stream().get() != nullptr);
  });
  run.for_each([&](std::size_t id) {
    buffer one = sides[id]->template allocate<word>(1);
    work.pass(*sides[id], one, id);
    if (exposed) require_result(one.data() != nullptr);
  });
  run.sample_heap();
  run.for_each([&](std::size_t id) { sides[id].reset(); });
  work.finish(run, busy);
}

/// Queues all the uploads, and then waits for each in the run's order.
void pendings(growth_run& run, bool pinned) {
  workspace<pooled_engine> work{run};
  work.gpu.warm_up();
  std::vector<word> pageable(run.count());
  auto locked = work.gpu.allocate_pinned<word>(run.count());
  const std::span source = pinned ? std::span<word>{locked} : std::span{pageable};
  std::iota(source.begin(), source.end(), 1);
  std::vector<ferry::pending> borrows(run.count());
  timed_hold busy{run, work.gpu.stream()};
  run.start();
  std::size_t made = 0;
  run.for_each([&](std::size_t) {
    borrows[made] = work.gpu.upload_async(source.subspan(made, 1), work.results.subspan(made));
    ++made;
  });
  run.sample_heap();
  busy.release();
  run.for_each([&](std::size_t id) { borrows[id].wait(); });
  work.finish(run, busy);
}

/// Fills the cache with pinned buffers whose sizes all differ, and then asks for each size again.
void pinned_cache(growth_run& run) {
  workspace<pooled_engine> work{run, {.pinned_cache = std::size_t{1} << 32}};
  std::vector<ferry::pinned_buffer<std::byte>> buffers(run.count());
  const auto allocate = [&](std::size_t id) {
    buffers[id] = work.gpu.allocate_pinned<std::byte>(16'384 + id);
  };
  std::vector<ferry::pending> borrows(run.count());
  timed_hold busy{run, work.gpu.stream()};
  run.start();
  run.for_each(allocate);
  run.for_each([&](std::size_t id) { buffers[id] = {}; });
  run.for_each(allocate);
  run.for_each([&](std::size_t id) {
    const std::span first{reinterpret_cast<word*>(buffers[id].data()), 1};
    first[0] = id + 1;
    borrows[id] = work.gpu.upload_async(first, work.results.subspan(id));
  });
  work.finish(run, busy);
}

/// Guards on ever longer parts of one range, so that each shares the registrations of the shorter.
void nested_guards(growth_run& run) {
  workspace<pooled_engine> work{run};
  std::vector<word> values(run.count());
  std::iota(values.begin(), values.end(), 1);
  std::vector<ferry::pinned_guard<word>> guards(run.count());
  timed_hold busy{run, work.gpu.stream()};
  run.start();
  run.for_each([&](std::size_t id) { guards[id] = work.gpu.pin(std::span{values}.first(id + 1)); });
  run.sample_heap();
  run.for_each([&](std::size_t id) {
    if (id + 1 != guards.size()) guards[id] = {};
  });
  const ferry::pending sent = work.gpu.upload_async(guards.back().view(), work.results);
  work.finish(run, busy);
}

/// The engine frees a buffer and gets a short-lived fork, in turn. Then one fork allocates.
void passing_forks(growth_run& run) {
  workspace<arena_engine> work{run, {.device_budget = std::size_t{1} << 24}};
  timed_hold busy{run, work.gpu.stream()};
  run.start();
  run.for_each([&](std::size_t id) {
    buffer through = work.gpu.allocate<word>(1);
    work.pass(work.gpu, through, id);
    through = {};
    static_cast<void>(work.gpu.fork());
  });
  arena_engine side = work.gpu.fork();
  run.for_each([&](std::size_t) { static_cast<void>(side.allocate<word>(1)); });
  work.finish(run, busy);
}

}  // namespace

std::vector<growth_case> resource_growth_cases() {
  using enum shared_with;
  // The host backend takes 2 MiB of addresses for a pooled buffer and a thread for a stream, so
  // larger counts of those run in an arena or on the dry backend.
  return {
      {"pooled buffers", 500, frees<pooled_engine, nobody>},
      {"pooled buffers whose data() was taken", 500, frees<pooled_engine, a_fork>},
      {"pooled buffers used on a stream", 500, frees<pooled_engine, a_named_stream>},
      {"arena buffers", 3000, frees<arena_engine, nobody>},
      {"arena buffers whose data() was taken", 3000, frees<arena_engine, a_fork>},
      {"arena buffers used on a stream", 3000, frees<arena_engine, a_named_stream>},
      {"dry buffers", 10'000, frees<dry_engine, nobody>, false},
      {"dry buffers whose data() was taken", 10'000, frees<dry_engine, a_fork>, false},
      {"arena allocations and frees beside a fork", 3000, turnover_beside_a_fork},
      {"used_on calls with 4 streams", 3000, [](growth_run& run) { used_on_calls(run, 4); }},
      {"used_on calls with a stream each", 200,
       [](growth_run& run) { used_on_calls(run, run.count()); }},
      {"forks", 100, [](growth_run& run) { forks<pooled_engine>(run, false); }},
      {"forks whose stream() was taken", 100,
       [](growth_run& run) { forks<pooled_engine>(run, true); }},
      // An arena's next user waits for every stream that may hold work on its bytes. So there a
      // held fork stalls the run, and each exposed fork adds a wait to each allocation.
      {"forks of an arena", 100, [](growth_run& run) { forks<arena_engine>(run, false); }, false},
      {"dry forks", 1000, [](growth_run& run) { forks<dry_engine>(run, false); }, false},
      {"dry forks whose stream() was taken", 1000,
       [](growth_run& run) { forks<dry_engine>(run, true); }, false},
      {"pendings of pinned memory", 5000, [](growth_run& run) { pendings(run, true); }},
      {"pendings of pageable memory", 2000, [](growth_run& run) { pendings(run, false); }},
      {"pinned buffers of distinct sizes", 500, pinned_cache},
      {"nested pin guards", 1000, nested_guards},
      {"short-lived forks of an arena", 200, passing_forks},
  };
}

}  // namespace bench
