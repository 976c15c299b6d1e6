#pragma once

// Turns a user's device into a driver.
//
// Each call goes to the first of these that has it: the user's device, the driver that it wraps,
// `minimal_driver`. Calls with no public form, such as ferry's own kernels, skip the first.

#include <ferry/backend/detail/handles.hpp>
#include <ferry/backend/detail/memory_map.hpp>
#include <ferry/backend/detail/minimal_driver.hpp>
#include <ferry/backend/device.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FERRY_DETAIL_FALL_BACK(call) \
  if constexpr (wraps)               \
    return upstream_->call;          \
  else                               \
    return this->minimal_driver::call

// The assertion keeps a member with the wrong parameters from being passed over in silence.
#define FERRY_DETAIL_DISPATCH(member, arguments, call)                             \
  if constexpr (requires { device_.member arguments; }) {                          \
    return device_.member arguments;                                               \
  } else {                                                                         \
    static_assert(                                                                 \
        !requires { &Device::member; },                                            \
        "ferry: a device's " #member " must take the parameters of any_device's"); \
    FERRY_DETAIL_FALL_BACK(call);                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace ferry::detail {

template <class Device>
class device_adapter final : public minimal_driver {
  using lazy = lazily<Device>;

  static constexpr bool wraps = backend::device_wrapper<Device>;
  /// Whether the adapter records allocated and pinned ranges, to answer `locate`.
  static constexpr bool tracks = !wraps && !backend::has_pinning<Device>;

  static_assert(
      wraps || backend::has_pools<Device> || !requires { &Device::create_pool; },
      "ferry: a device with create_pool needs all the members of backend::has_pools");
  static_assert(
      !tracks || !requires { &Device::pin; },
      "ferry: a device with pin needs all the members of backend::has_pinning");
  static_assert(
      wraps || backend::has_capture<Device> || !requires { &Device::capture_of; },
      "ferry: a device with capture_of needs all the members of backend::has_capture");

 public:
  explicit device_adapter(Device given)
    requires wraps
      : minimal_driver{upstream_of(given).backend(), upstream_of(given).device(),
                       upstream_of(given).shared_checker()},
        device_{std::move(given)},
        upstream_{&upstream_of(device_)} {}

  explicit device_adapter(Device given)
    requires(!wraps)
      : minimal_driver{identity_of(given), ordinal_of(given)},
        device_{std::move(given)},
        ranges_{&memory_map<lazy>::of(backend())} {}

  // clang-format off
  thread_state enter(const char* name) override { FERRY_DETAIL_FALL_BACK(enter(name)); }
  void leave(const thread_state& before) noexcept override { FERRY_DETAIL_FALL_BACK(leave(before)); }
  driver_ptr peer_for(stream_ref s) override { FERRY_DETAIL_FALL_BACK(peer_for(s)); }
  bool accepts(stream_ref s) override { FERRY_DETAIL_FALL_BACK(accepts(s)); }
  bool per_thread(stream_ref s) noexcept override { FERRY_DETAIL_FALL_BACK(per_thread(s)); }
  std::uint64_t id_of(stream_ref s) override { FERRY_DETAIL_FALL_BACK(id_of(s)); }
  bool has_kernels() override { FERRY_DETAIL_FALL_BACK(has_kernels()); }
  bool kernels_reach_pinned_memory() override { FERRY_DETAIL_FALL_BACK(kernels_reach_pinned_memory()); }
  void move(stream_ref s, const descriptor_table& table, const launch_shape& shape) override { FERRY_DETAIL_FALL_BACK(move(s, table, shape)); }
  void move(stream_ref s, const box_descriptor& rows) override { FERRY_DETAIL_FALL_BACK(move(s, rows)); }
  bool load(const builtin_kernel& kernel) override { FERRY_DETAIL_FALL_BACK(load(kernel)); }
  void run(stream_ref s, const builtin_kernel& kernel, const launch_shape& shape, std::span<std::byte> parameter) override { FERRY_DETAIL_FALL_BACK(run(s, kernel, shape, parameter)); }
  bool idle(stream_ref s) override { FERRY_DETAIL_FALL_BACK(idle(s)); }

  device_properties properties() override { FERRY_DETAIL_DISPATCH(properties, (), properties()) }

  stream_ref create_stream(int priority) override { FERRY_DETAIL_DISPATCH(create_stream, (priority), create_stream(priority)) }
  int priority_of(stream_ref s) override { FERRY_DETAIL_DISPATCH(stream_priority, (s), priority_of(s)) }
  void destroy(stream_ref s) noexcept override { FERRY_DETAIL_DISPATCH(destroy_stream, (s), destroy(s)) }
  void synchronize(stream_ref s) override { FERRY_DETAIL_DISPATCH(synchronize, (s), synchronize(s)) }
  void synchronize_device() override { FERRY_DETAIL_DISPATCH(synchronize_device, (), synchronize_device()) }
  capture_id capture_of(stream_ref s) override { FERRY_DETAIL_DISPATCH(capture_of, (s), capture_of(s)) }
  bool may_be_capturing(stream_ref s) override { FERRY_DETAIL_DISPATCH(is_capturing, (s), may_be_capturing(s)) }

  event_handle create_event() override { FERRY_DETAIL_DISPATCH(create_event, (), create_event()) }
  void destroy(event_handle e) noexcept override { FERRY_DETAIL_DISPATCH(destroy_event, (e), destroy(e)) }
  void record(event_handle e, stream_ref s) override { FERRY_DETAIL_DISPATCH(record_event, (e, s), record(e, s)) }
  bool ready(event_handle e) override { FERRY_DETAIL_DISPATCH(query_event, (e), ready(e)) }
  void synchronize(event_handle e) override { FERRY_DETAIL_DISPATCH(synchronize_event, (e), synchronize(e)) }
  void wait(stream_ref s, event_handle e) override { FERRY_DETAIL_DISPATCH(wait_event, (s, e), wait(s, e)) }

  std::size_t free_bytes() override { FERRY_DETAIL_DISPATCH(free_bytes, (), free_bytes()) }
  pool_handle create_pool() override { FERRY_DETAIL_DISPATCH(create_pool, (), create_pool()) }
  void destroy(pool_handle p) noexcept override { FERRY_DETAIL_DISPATCH(destroy_pool, (p), destroy(p)) }
  void trim(pool_handle p) override { FERRY_DETAIL_DISPATCH(trim_pool, (p), trim(p)) }
  void open(pool_handle p, int peer) override { FERRY_DETAIL_DISPATCH(enable_peer_access, (p, peer), open(p, peer)) }
  // clang-format on

  void* allocate(std::size_t bytes) override {
    return tracked(device_allocate(bytes), bytes, [this](void* data) { device_free(data); });
  }
  void free(void* data) noexcept override {
    if constexpr (tracks) ranges_->remove(data);
    device_free(data);
  }
  void* allocate(pool_handle pool, stream_ref stream, std::size_t bytes) override {
    return tracked(device_allocate(pool, stream, bytes), bytes,
                   [&, this](void* data) { device_free(pool, stream, data); });
  }
  void free(pool_handle pool, stream_ref stream, void* data) noexcept override {
    if constexpr (tracks) ranges_->remove(data);
    device_free(pool, stream, data);
  }

  void pin(void* data, std::size_t bytes) override {
    if constexpr (tracks) {
      ranges_->add(space::pinned, data, bytes, device());
    } else {
      FERRY_DETAIL_DISPATCH(pin, (data, bytes, false), pin(data, bytes))
    }
  }
  void pin_read_only(void* data, std::size_t bytes) override {
    if constexpr (tracks) {
      pin(data, bytes);
    } else if constexpr (requires { device_.pin(data, bytes, true); }) {
      device_.pin(data, bytes, true);
    } else {
      upstream_->pin_read_only(data, bytes);
    }
  }
  void unpin(void* data) noexcept override {
    if constexpr (tracks) {
      attempt([this] { wait_surely([this] { synchronize_device(); }); });
      ranges_->remove(data);
    } else {
      FERRY_DETAIL_DISPATCH(unpin, (data), unpin(data))
    }
  }
  location locate(const void* address) override {
    if constexpr (tracks) {
      return ranges_->locate(address);
    } else {
      FERRY_DETAIL_DISPATCH(locate, (address), locate(address))
    }
  }

  void copy(stream_ref stream, const void* from, void* to, std::size_t bytes) override {
    FERRY_DETAIL_DISPATCH(copy, (stream, from, to, bytes), copy(stream, from, to, bytes))
  }
  void copy_between(stream_ref stream, const void* from, int from_device, void* to, int to_device,
                    std::size_t bytes) override {
    FERRY_DETAIL_FALL_BACK(copy_between(stream, from, from_device, to, to_device, bytes));
  }
  void copy_rows(stream_ref stream, const void* from, std::size_t from_pitch, void* to,
                 std::size_t to_pitch, std::size_t width, std::size_t rows) override {
    FERRY_DETAIL_DISPATCH(copy_2d, (stream, from, from_pitch, to, to_pitch, width, rows),
                          copy_rows(stream, from, from_pitch, to, to_pitch, width, rows))
  }
  void copy_all(stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
                std::span<const std::size_t> bytes) override {
    FERRY_DETAIL_DISPATCH(copy_batch, (stream, from, to, bytes), copy_all(stream, from, to, bytes))
  }
  void fill(stream_ref stream, void* to, std::size_t bytes,
            std::span<const std::byte> pattern) override {
    if (is_uniform(pattern)) {
      FERRY_DETAIL_DISPATCH(memset, (stream, to, pattern[0], bytes),
                            fill(stream, to, bytes, pattern))
    }
    FERRY_DETAIL_FALL_BACK(fill(stream, to, bytes, pattern));
  }
  void call(stream_ref stream, void (*function)(void*), void* argument) override {
    FERRY_DETAIL_DISPATCH(launch_host_function, (stream, function, argument),
                          call(stream, function, argument))
  }
  void launch(stream_ref stream, const void* kernel, const launch_shape& shape,
              void** arguments) override {
    FERRY_DETAIL_DISPATCH(launch_kernel, (stream, kernel, shape, arguments),
                          launch(stream, kernel, shape, arguments))
  }

 private:
  static driver& upstream_of(const Device& wrapper) {
    if constexpr (std::derived_from<Device, backend::any_device>) {
      return *driver_of(wrapper);
    } else {
      return *driver_of(wrapper.upstream());
    }
  }

  /// A device belongs to the backend that its streams name.
  static backend_id identity_of(Device& given) {
    const stream_ref probe = given.create_stream(0);
    given.destroy_stream(probe);
    if (built_in(backend_of(probe))) {
      fail(errc::invalid_argument, "the device's streams belong to ", name_of(backend_of(probe)),
           ": make them with backend::make_stream_ref, or give the device upstream()");
    }
    return backend_of(probe);
  }

  static int ordinal_of([[maybe_unused]] Device& given) {
    if constexpr (requires { given.ordinal(); }) {
      return given.ordinal();
    } else {
      return 0;
    }
  }

  // clang-format off
  void* device_allocate(std::size_t bytes) { FERRY_DETAIL_DISPATCH(allocate, (bytes), allocate(bytes)) }
  void device_free(void* data) { FERRY_DETAIL_DISPATCH(free, (data), free(data)) }
  void* device_allocate(pool_handle p, stream_ref s, std::size_t bytes) { FERRY_DETAIL_DISPATCH(allocate_async, (p, s, bytes), allocate(p, s, bytes)) }
  void device_free(pool_handle p, stream_ref s, void* data) { FERRY_DETAIL_DISPATCH(free_async, (p, s, data), free(p, s, data)) }
  // clang-format on

  template <class Free>
  void* tracked(void* data, std::size_t bytes, const Free& undo) {
    if (data == nullptr)
      fail(errc::out_of_memory, "the device has no memory for ", bytes, " bytes");
    try {
      if constexpr (tracks) ranges_->add(space::device, data, bytes, device());
    } catch (...) {
      undo(data);
      throw;
    }
    return data;
  }

  Device device_;
  driver* upstream_ = nullptr;  ///< `device_` keeps it alive.
  memory_map<lazy>* ranges_ = nullptr;
};

}  // namespace ferry::detail

#undef FERRY_DETAIL_DISPATCH
#undef FERRY_DETAIL_FALL_BACK
