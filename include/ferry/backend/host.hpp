#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/detail/host/driver.hpp>
#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <source_location>
#include <string_view>
#include <utility>

namespace ferry::backend {

/// Runs the work on the CPU, with no GPU or driver. Its streams are threads, and as asynchronous
/// as CUDA's. Its device memory is host memory, which tasks given to `enqueue` may touch.
struct host {
  using axis = backend::axis;
  static constexpr bool runs_kernels = false;

  /// The devices that it models.
  [[nodiscard]] static int device_count() noexcept { return 4; }

  /// Owns a stream, to lend to an engine. Destruction does not wait for its work.
  class stream {
   public:
    template <std::same_as<void> Lazy = void, class Runtime = detail::basic_host_runtime<Lazy>>
    stream() : ref_{Runtime::get().create_stream(Runtime::get().checker().get())} {}
    stream(const stream&) = delete;
    stream& operator=(const stream&) = delete;
    ~stream() {
      detail::host_queue& queue = detail::host_queue::behind(ref_);
      if (!queue.process.in_forked_child()) queue.close();
    }

    operator stream_ref() const noexcept { return ref_; }

   private:
    stream_ref ref_;
  };

  /// Keeps a stream from running what is queued after it, until it is released or destroyed.
  class hold {
   public:
    explicit hold(stream_ref held) : resume_{detail::host_queue::of(held).pause()} {}
    hold(const hold&) = delete;
    hold& operator=(const hold&) = delete;
    ~hold() { release(); }

    /// Any thread may call it, any number of times.
    void release() noexcept { resume_(); }

   private:
    std::function<void()> resume_;
  };

  /// Queues `task` on `on`, in place of a kernel. It must not throw.
  template <std::invocable Task>
    requires std::copy_constructible<Task>
  static void enqueue(stream_ref on, Task task,
                      std::source_location where = std::source_location::current()) {
    // Inside an engine's call, the checker attributes the task to that call instead.
    if (detail::host_activity& now = detail::host_activity::get();
        std::string_view{now.call} == detail::host_activity::no_call)
      now.where = where;
    detail::host_queue::of(on).push(std::move(task));
  }

  /// The checker's reports give the source location of each call.
  friend void note_call_site(const host*, const std::source_location& where) noexcept {
    detail::host_activity::get().where = where;
  }

  /// Opens device 0 unless another is given. One that does not exist throws `errc::no_device`.
  template <std::same_as<void> Lazy = void>
  static any_device open(std::optional<int> device, const std::optional<stream_ref>&) {
    return {std::make_shared<detail::basic_host_driver<Lazy>>(
        detail::checked_device(device.value_or(0), device_count()))};
  }
};

static_assert(backend_policy<host>);

}  // namespace ferry::backend
