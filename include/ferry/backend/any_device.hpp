#pragma once

#include <ferry/backend/detail/handles.hpp>

#include <cstddef>
#include <span>
#include <utility>

namespace ferry::backend {

/// An open device of any backend. Copies refer to the same device.
class any_device {
 public:
  any_device(detail::driver_ptr opened) noexcept : driver_{std::move(opened)} {}

  friend const detail::driver_ptr& driver_of(const any_device& device) noexcept {
    return device.driver_;
  }

  void synchronize(stream_ref stream) const { driver_->synchronize(stream); }
  void copy(stream_ref stream, const void* from, void* to, std::size_t bytes) const {
    driver_->copy(stream, from, to, bytes);
  }
  void memset(stream_ref stream, void* to, std::byte value, std::size_t bytes) const {
    driver_->fill(stream, to, bytes, std::span{&value, 1});
  }
  void launch_host_function(stream_ref stream, void (*function)(void*), void* argument) const {
    driver_->call(stream, function, argument);
  }

 private:
  detail::driver_ptr driver_;
};

}  // namespace ferry::backend
