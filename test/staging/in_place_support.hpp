#pragma once

// What the suites of `staging::in_place` share.

#include "support/support.hpp"

#include <atomic>
#include <functional>
#include <optional>

namespace test {

inline constexpr ferry::options small_pieces{.chunk_bytes = mib};

/// What a test does to the pinning of a user's memory, and what it has seen of that.
struct pin_control {
  std::function<void()> before_pin = [] {};
  std::function<void()> before_copy = [] {};
  bool refuses_read_only = false;
  std::atomic<int> pinned{0};
};

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
template <class Backend>
struct watched : Backend {
  struct device : ferry::backend::any_device {
    void pin(void* data, std::size_t size, bool read_only) const {
      control->before_pin();
      if (read_only && control->refuses_read_only)
        throw ferry::error{ferry::errc::backend_failure, "not read-only"};
      any_device::pin(data, size, read_only);
      ++control->pinned;
    }
    void unpin(void* data) const noexcept {
      any_device::unpin(data);
      --control->pinned;
    }
    void copy(ferry::stream_ref stream, const void* from, void* to, std::size_t size) const {
      control->before_copy();
      any_device::copy(stream, from, to, size);
    }
    // So the host backend maps files too. No test shrinks one while that backend reads it.
    [[nodiscard]] static ferry::backend::device_properties properties() {
      return {.holds_pinned_pages = true};
    }

    pin_control* control;
  };

  explicit watched(pin_control& given) : control{&given} {}

  [[nodiscard]] device open(std::optional<int> ordinal,
                            const std::optional<ferry::stream_ref>& lent) const {
    return {Backend::open(ordinal, lent), control};
  }

  pin_control* control;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

template <class Backend>
auto watched_engine(pin_control& control) {
  return engine<watched<Backend>, ferry::staging::in_place>{small_pieces,
                                                            watched<Backend>{control}};
}

}  // namespace test
