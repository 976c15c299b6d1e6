#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// The optional part of a driver, for a device that has none of it: no contexts, captures, pools or
/// kernels, and one kind of copy.
class minimal_driver : public driver {
 public:
  using driver::allocate;
  using driver::destroy;
  using driver::driver;
  using driver::free;

  thread_state enter(const char*) override { return {}; }
  void leave(const thread_state&) noexcept override {}

  capture_id capture_of(stream_ref) override { return capture_id::none; }
  bool may_be_capturing(stream_ref) override { return false; }
  bool per_thread(stream_ref) noexcept override { return false; }
  // Two streams may share this, but only once the first has no work left to be waited for.
  std::uint64_t id_of(stream_ref stream) override { return address_of(stream.get()); }

  std::size_t free_bytes() override { lacks("free_bytes"); }

  pool_handle create_pool() override { return nullptr; }
  void destroy(pool_handle) noexcept override {}
  void* allocate(pool_handle, stream_ref, std::size_t) override { lacks("pools"); }
  void free(pool_handle, stream_ref, void*) noexcept override {}
  void trim(pool_handle) override {}
  void open(pool_handle, int) override {}

  void copy_between(stream_ref stream, const void* from, int, void* to, int,
                    std::size_t bytes) override {
    copy(stream, from, to, bytes);
  }
  void copy_rows(stream_ref stream, const void* from, std::size_t from_pitch, void* to,
                 std::size_t to_pitch, std::size_t width, std::size_t rows) override {
    for (std::size_t row = 0; row < rows; ++row) {
      copy(stream, pointer_to(address_of(from) + row * from_pitch),
           pointer_to(address_of(to) + row * to_pitch), width);
    }
  }
  void copy_all(stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
                std::span<const std::size_t> bytes) override {
    for (std::size_t i = 0; i < bytes.size(); ++i) copy(stream, from[i], to[i], bytes[i]);
  }

  bool has_kernels() override { return false; }
  bool kernels_reach_pinned_memory() override { return has_kernels(); }
  void move(stream_ref, const descriptor_table&, const launch_shape&) override { lacks("kernels"); }
  void move(stream_ref, const box_descriptor&) override { lacks("kernels"); }
  bool load(const builtin_kernel&) override { return false; }
  void run(stream_ref, const builtin_kernel&, const launch_shape&, std::span<std::byte>) override {
    lacks("kernels");
  }
  void fill(stream_ref, void*, std::size_t, std::span<const std::byte>) override {
    lacks("kernels");
  }
  void launch(stream_ref, const void*, const launch_shape&, void**) override { lacks("kernels"); }

 private:
  [[noreturn]] static void lacks(const char* feature) {
    fail(errc::backend_failure, "this backend's device has no ", feature);
  }
};

}  // namespace ferry::detail
