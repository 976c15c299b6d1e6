#pragma once

// A driver whose calls fail on a countdown, and which counts what it has handed out.

#include "support/scarcity.hpp"
#include "support/support.hpp"

#include <atomic>
#include <functional>
#include <span>
#include <utility>

namespace test {

struct driver_faults {
  static driver_faults& get() {
    static driver_faults all;
    return all;
  }

  countdown until_failure;
  std::function<void()> fail;  ///< It throws.
  std::atomic<int> handed_out{0};
};

template <class Driver>
struct faulty : Driver {
  using stream_ref = ferry::stream_ref;
  using event = ferry::detail::event_handle;
  using pool = ferry::detail::pool_handle;
  using size = std::size_t;
  using Driver::Driver;

  /// What the backend itself allocates or starts does not fail.
  struct inside {
    inside() = default;
    inside(const inside&) = delete;
    inside& operator=(const inside&) = delete;
    ~inside() {
      until_allocation_fails() = allocations;
      until_thread_start_fails() = threads;
    }
    countdown allocations = std::exchange(until_allocation_fails(), {});
    countdown threads = std::exchange(until_thread_start_fails(), {});
  };

  struct step : inside {
    step() {
      if (driver_faults::get().until_failure.step()) driver_faults::get().fail();
    }
  };

  struct taking_back : inside {
    taking_back() noexcept { --driver_faults::get().handed_out; }
  };

  template <class T>
  static T counted(T made) {
    ++driver_faults::get().handed_out;
    return made;
  }

  // clang-format off
  typename Driver::thread_state enter(const char* c) override { return step{}, Driver::enter(c); }
  stream_ref create_stream(int p) override { return step{}, counted(Driver::create_stream(p)); }
  int priority_of(stream_ref s) override { return step{}, Driver::priority_of(s); }
  void destroy(stream_ref s) noexcept override { taking_back{}, Driver::destroy(s); }
  void synchronize(stream_ref s) override { step{}, Driver::synchronize(s); }
  ferry::detail::capture_id capture_of(stream_ref s) override { return step{}, Driver::capture_of(s); }
  ferry::detail::driver_ptr peer_for(stream_ref s) override { return step{}, Driver::peer_for(s); }
  event create_event() override { return step{}, counted(Driver::create_event()); }
  void destroy(event e) noexcept override { taking_back{}, Driver::destroy(e); }
  void record(event e, stream_ref s) override { step{}, Driver::record(e, s); }
  bool ready(event e) override { return step{}, Driver::ready(e); }
  void synchronize(event e) override { step{}, Driver::synchronize(e); }
  void wait(stream_ref s, event e) override { step{}, Driver::wait(s, e); }
  size free_bytes() override { return step{}, Driver::free_bytes(); }
  void* allocate(size n) override { return step{}, counted(Driver::allocate(n)); }
  void free(void* p) noexcept override { taking_back{}, Driver::free(p); }
  pool create_pool() override { return step{}, counted(Driver::create_pool()); }
  void destroy(pool p) noexcept override { taking_back{}, Driver::destroy(p); }
  void* allocate(pool p, stream_ref s, size n) override { return step{}, counted(Driver::allocate(p, s, n)); }
  void free(pool p, stream_ref s, void* d) noexcept override { taking_back{}, Driver::free(p, s, d); }
  void trim(pool p) override { step{}, Driver::trim(p); }
  void open(pool p, int peer) override { step{}, Driver::open(p, peer); }
  void pin(void* p, size n) override { step{}, Driver::pin(p, n), counted(p); }
  void pin_read_only(void* p, size n) override { step{}, Driver::pin_read_only(p, n), counted(p); }
  void unpin(void* p) noexcept override { taking_back{}, Driver::unpin(p); }
  ferry::detail::location locate(const void* p) override { return step{}, Driver::locate(p); }
  void copy(stream_ref s, const void* a, void* b, size n) override { step{}, Driver::copy(s, a, b, n); }
  void copy_between(stream_ref s, const void* a, int i, void* b, int j, size n) override { step{}, Driver::copy_between(s, a, i, b, j, n); }
  void copy_rows(stream_ref s, const void* a, size p, void* b, size q, size w, size h) override { step{}, Driver::copy_rows(s, a, p, b, q, w, h); }
  void copy_all(stream_ref s, std::span<const void* const> a, std::span<void* const> b, std::span<const size> n) override { step{}, Driver::copy_all(s, a, b, n); }
  void move(stream_ref s, const ferry::detail::descriptor_table& t, const ferry::launch_shape& n) override { step{}, Driver::move(s, t, n); }
  bool load(const ferry::detail::builtin_kernel& k) override { return step{}, Driver::load(k); }
  void run(stream_ref s, const ferry::detail::builtin_kernel& k, const ferry::launch_shape& n, std::span<std::byte> p) override { step{}, Driver::run(s, k, n, p); }
  bool idle(stream_ref s) override { return step{}, Driver::idle(s); }
  void move(stream_ref s, const ferry::detail::box_descriptor& o) override { step{}, Driver::move(s, o); }
  void fill(stream_ref s, void* p, size n, std::span<const std::byte> v) override { step{}, Driver::fill(s, p, n, v); }
  void call(stream_ref s, void (*f)(void*), void* a) override { step{}, Driver::call(s, f, a); }
  void launch(stream_ref s, const void* k, const ferry::launch_shape& g, void** a) override { step{}, Driver::launch(s, k, g, a); }
  bool has_kernels() override { return step{}, Driver::has_kernels(); }
  bool may_be_capturing(stream_ref s) override { return step{}, Driver::may_be_capturing(s); }
  std::uint64_t id_of(stream_ref s) override { return step{}, Driver::id_of(s); }
  void synchronize_device() override { step{}, Driver::synchronize_device(); }
  // clang-format on
};

}  // namespace test
