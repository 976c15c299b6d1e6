#pragma once

#include <ferry/backend/detail/box_rows.hpp>
#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/detail/host/pool.hpp>
#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/core/detail/repeat.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/layout.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

/// The device of `backend::host`. It refuses what CUDA would, so that tests without a GPU find it.
template <class Lazy>
class basic_host_driver : public driver {
 public:
  explicit basic_host_driver(int device) noexcept
      : driver{backend_id::host, device, runtime().checker()} {}

  thread_state enter(const char* call) override {
    host_activity& now = host_activity::get();
    return {.context = now.own_stream,
            .call = call != nullptr ? std::exchange(now.call, call) : nullptr};
  }
  void leave(const thread_state& before) noexcept override {
    host_activity::get().own_stream = before.context;
    if (before.call != nullptr) host_activity::get().call = before.call;
  }

  stream_ref create_stream(int priority) override {
    const stream_ref made = runtime().create_stream(checker());
    host_queue::behind(made).priority = priority;
    return made;
  }
  int priority_of(stream_ref stream) override { return host_queue::of(stream).priority; }
  void destroy(stream_ref stream) noexcept override { host_queue::behind(stream).close(); }
  void synchronize(stream_ref stream) override { host_queue::of(stream).now().wait(); }
  bool idle(stream_ref stream) override { return host_queue::of(stream).now().reached(); }
  capture_id capture_of(stream_ref stream) override { return host_queue::of(stream).now().capture; }
  bool may_be_capturing(stream_ref stream) override {
    return host_queue::of(stream).is_capturing();
  }
  bool per_thread(stream_ref) noexcept override { return false; }
  std::uint64_t id_of(stream_ref stream) override { return host_queue::of(stream).id; }
  void synchronize_device() override { runtime().synchronize(checker()); }

  event_handle create_event() override { return reinterpret_cast<event_handle>(new event); }
  void destroy(event_handle handle) noexcept override { delete &event::of(handle); }
  void record(event_handle handle, stream_ref stream) override {
    event::of(handle).set(host_queue::of(stream).now());
  }
  bool ready(event_handle handle) override { return event::of(handle).get().reached(); }
  void synchronize(event_handle handle) override { event::of(handle).get().wait(); }
  void wait(stream_ref stream, event_handle handle) override {
    host_queue::of(stream).follow(event::of(handle).get());
  }

  /// A nominal figure. `allocate` gives far more than this.
  std::size_t free_bytes() override { return 1024 * mib; }
  void* allocate(std::size_t bytes) override { return runtime().allocate(device(), bytes); }
  void free(void* data) noexcept override {
    runtime().synchronize(checker());
    runtime().free(data);
  }

  pool_handle create_pool() override {
    return reinterpret_cast<pool_handle>(new host_pool<Lazy>{device()});
  }
  void destroy(pool_handle pool) noexcept override { delete &pool_of(pool); }
  void* allocate(pool_handle pool, stream_ref stream, std::size_t bytes) override {
    return pool_of(pool).allocate(host_queue::of(stream), bytes);
  }
  void free(pool_handle pool, stream_ref stream, void* data) noexcept override {
    attempt([&] { pool_of(pool).free(host_queue::behind(stream), data); });
  }
  void trim(pool_handle pool) override { pool_of(pool).trim(); }
  void open(pool_handle, int) override {}

  void pin(void* data, std::size_t bytes) override {
    runtime().known.add(space::pinned, data, bytes, device());
  }
  void pin_read_only(void* data, std::size_t bytes) override {
    basic_host_driver::pin(data, bytes);
  }
  void unpin(void* data) noexcept override {
    runtime().synchronize(checker());
    runtime().known.remove(data);
  }
  location locate(const void* address) override { return runtime().known.locate(address); }

  void copy(stream_ref stream, const void* from, void* to, std::size_t bytes) override {
    check_one_range(from, bytes);
    check_one_range(to, bytes);
    host_queue::of(stream).push([=] { copy_now(from, to, bytes, false); });
  }

  void copy_between(stream_ref stream, const void* from, int, void* to, int,
                    std::size_t bytes) override {
    copy(stream, from, to, bytes);
  }

  void copy_rows(stream_ref stream, const void* from, std::size_t from_pitch, void* to,
                 std::size_t to_pitch, std::size_t width, std::size_t rows) override {
    if (std::min(from_pitch, to_pitch) < width || std::max(from_pitch, to_pitch) > max_pitch)
      fail(errc::invalid_argument, "a pitch is under the width of a row, or over the limit");
    check_one_range(from, (rows - 1) * from_pitch + width);
    check_one_range(to, (rows - 1) * to_pitch + width);
    queue_rows(stream,
               {{address_of(from), from_pitch, 0},
                {address_of(to), to_pitch, 0},
                width,
                rows,
                0,
                width * rows,
                1},
               false);
  }

  void copy_all(stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
                std::span<const std::size_t> bytes) override {
    if (bytes.size() > 1 && capturing(stream))
      fail(errc::backend_failure, "the batch call cannot be captured");
    struct one_copy {
      const void* from;
      void* to;
      std::size_t bytes;
    };
    std::vector<one_copy> copies;
    // Backwards, here and in `move`, so that code which relies on their order fails its tests.
    for (std::size_t i = bytes.size(); i-- != 0;) {
      if (bytes[i] == 0) fail(errc::invalid_argument, "the batch call takes no empty copy");
      check_one_range(from[i], bytes[i]);
      check_one_range(to[i], bytes[i]);
      copies.push_back({from[i], to[i], bytes[i]});
    }
    host_queue::of(stream).push([all = std::move(copies)] {
      for (const one_copy& each : all) copy_now(each.from, each.to, each.bytes, false);
    });
  }

  bool has_kernels() override { return true; }
  bool kernels_reach_pinned_memory() override { return true; }

  void move(stream_ref stream, const descriptor_table& table, const launch_shape&) override {
    host_queue::of(stream).push([table] {
      report_copy(table.copies, table.count * sizeof(copy_descriptor), nullptr, 0, true);
      for (std::size_t i = table.count; i-- != 0;) {
        const copy_descriptor& each = table.copies[i];
        const std::size_t size = std::min(each.size, table.segments * max_move_bytes);
        if (each.period == 0) {
          copy_now(each.from, each.to, size, true);
        } else {
          report_copy(each.from, each.period, each.to, size, true);
          repeat_pattern({each.from, each.period}, 0, {each.to, size});
        }
      }
    });
  }

  void move(stream_ref stream, const box_descriptor& rows) override {
    queue_rows(stream, rows, true);
  }

  bool load(const builtin_kernel&) override { return true; }

  void run(stream_ref stream, const builtin_kernel& kernel, const launch_shape&,
           std::span<std::byte> parameter) override {
    host_queue::of(stream).push(
        [on_host = kernel.on_host,
         kept = std::vector<lazily<Lazy, std::byte>>(parameter.begin(), parameter.end())] {
          on_host(kept.data(), reported_memory{});
        });
  }

  void fill(stream_ref stream, void* to, std::size_t bytes,
            std::span<const std::byte> pattern) override {
    host_queue::of(stream).push(
        [to, bytes, kept = std::vector<lazily<Lazy, std::byte>>(pattern.begin(), pattern.end())] {
          report_copy(nullptr, 0, to, bytes, true);
          repeat_pattern(kept, 0, {static_cast<std::byte*>(to), bytes});
        });
  }

  void call(stream_ref stream, void (*function)(void*), void* argument) override {
    host_queue::of(stream).push([=] { function(argument); });
  }

  void launch(stream_ref, const void*, const launch_shape&, void**) override {
    fail(errc::backend_failure, "backend::host runs no kernels");
  }

 private:
  struct reported_memory final : kernel_memory {
    void copy(const void* from, void* to, std::size_t bytes) const noexcept override {
      copy_now(from, to, bytes, true);
    }
    void read(const void* from, void* variable, std::size_t bytes) const noexcept override {
      report_copy(from, bytes, nullptr, 0, true);
      std::memcpy(variable, from, bytes);
    }
    void write(const void* variable, void* to, std::size_t bytes) const noexcept override {
      report_copy(nullptr, 0, to, bytes, true);
      std::memcpy(to, variable, bytes);
    }
  };

  class event {
   public:
    static event& of(event_handle handle) { return *reinterpret_cast<event*>(handle); }

    host_queue::point get() {
      const std::lock_guard lock{mutex_};
      return point_;
    }

    void set(host_queue::point point) {
      const std::lock_guard lock{mutex_};
      point_ = std::move(point);
    }

   private:
    std::mutex mutex_;
    host_queue::point point_;
  };

  static basic_host_runtime<Lazy>& runtime() { return basic_host_runtime<Lazy>::get(); }
  [[nodiscard]] host_checker* checker() const noexcept {
    return static_cast<host_checker*>(driver::checker());
  }
  static host_pool<Lazy>& pool_of(pool_handle pool) {
    return *reinterpret_cast<host_pool<Lazy>*>(pool);
  }

  static void report_copy(const void* from, std::size_t from_bytes, const void* to,
                          std::size_t to_bytes, bool by_kernel) noexcept {
    if (host_checker* const checker = host_activity::get().task_of)
      checker->observe_copy(from, from_bytes, to, to_bytes, by_kernel);
  }

  static void copy_now(const void* from, void* to, std::size_t bytes, bool by_kernel) noexcept {
    report_copy(from, bytes, to, bytes, by_kernel);
    std::memmove(to, from, bytes);
  }

  static void queue_rows(stream_ref stream, const box_descriptor& rows, bool by_kernel) {
    host_queue::of(stream).push([rows, by_kernel] {
      for_each_row(rows, [&](const std::byte* from, std::byte* to, std::size_t bytes) {
        copy_now(from, to, bytes, by_kernel);
      });
    });
  }

  // As strict as CUDA, so that a copy across two registrations fails here too.
  static void check_one_range(const void* data, std::size_t bytes) {
    const location first = runtime().known.locate(data);
    if (first.begin !=
        runtime().known.locate(static_cast<const std::byte*>(data) + bytes - 1).begin) {
      fail(errc::invalid_argument, "a copy of ", bytes, " bytes crosses the end of an allocation");
    }
  }
};

using host_driver = basic_host_driver<void>;

}  // namespace ferry::detail
