#pragma once

#include <ferry/core/detail/resident_code.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ferry {

/// The cause of an `error`.
enum class errc {
  invalid_argument = 1,  ///< A null pointer, a negative count, a bad option or launch shape.
  out_of_range,          ///< A short destination, or a sub-view outside its parent.
  size_overflow,         ///< A byte count or an address that does not fit its type.
  overlap,               ///< A source and a destination share bytes.
  wrong_memory_space,    ///< Memory, a stream or an event is not what its type says it is.
  dangling_view,         ///< A view of a buffer that has been destroyed.
  out_of_memory,         ///< Device, pinned or host memory is exhausted.
  no_device,             ///< There is no such GPU, or its driver is missing or too old.
  capture_refused,       ///< The call cannot be part of a graph. The capture is still valid.
  cancelled,             ///< A stop was requested, and the run ended early.
  io_failure,            ///< A file cannot be opened, read or written.
  backend_failure,       ///< The backend refused a call for another reason.
  device_fault,          ///< Device code faulted, and the process can no longer use CUDA.
};

/// What every failure throws. `what()` names the operation, the sizes and the cause.
class error : public std::runtime_error {
 public:
  error(errc code, const std::string& message, std::optional<std::size_t> entry = std::nullopt)
      : std::runtime_error{message}, code_{code}, entry_{entry} {}

  [[nodiscard]] errc code() const noexcept { return code_; }

  /// The index of the batch entry at fault, if there is one.
  [[nodiscard]] std::optional<std::size_t> entry() const noexcept { return entry_; }

  /// Whether the process can go on using the device.
  [[nodiscard]] bool recoverable() const noexcept { return code_ != errc::device_fault; }

 private:
  errc code_;
  std::optional<std::size_t> entry_;
};

namespace detail {

/// An error that ferry raised itself. `as_call` adds the name of the public call to its message.
struct own_error : error {
  using error::error;
};

/// Wraps an exception from a user's function, so that `as_call` rethrows it unchanged.
struct users_exception : std::exception {
  explicit users_exception(std::exception_ptr given) noexcept : thrown{std::move(given)} {}

  std::exception_ptr thrown;
};

/// Runs a user's function and wraps what it throws. Call it only within `as_call`.
template <class Action>
void as_users_code(const Action& action) {
  try {
    action();
  } catch (const own_error&) {
    throw;
  } catch (const std::exception&) {
    throw users_exception{std::current_exception()};
  }
}

// Out of line: messages are many and rare, and inlining them would slow every compile.
[[gnu::noinline]] inline void append(std::string& text, std::string_view part) { text += part; }

template <std::integral N>
[[gnu::noinline]] void append(std::string& text, N part) {
  std::array<char, 24> digits{};
  using widest = std::conditional_t<std::is_signed_v<N>, long long, unsigned long long>;
  std::snprintf(digits.data(), digits.size(), std::is_signed_v<N> ? "%lld" : "%llu", widest{part});
  append(text, digits.data());
}

template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

/// Throws an `error` whose message is the parts, joined. They are passed by value, so that string
/// literals decay and callers share few instantiations.
template <class... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param)
[[noreturn, gnu::cold, gnu::noinline]] void fail(errc code, Parts... parts) {
  throw own_error{code, join(parts...)};
}

/// Rethrows the current exception, with the call's name and size if it is a failure of ferry's.
[[noreturn, gnu::cold, gnu::noinline]] inline void rethrow_for_call(const char* call,
                                                                    std::size_t bytes) {
  const std::string name =
      bytes == 0 ? join("ferry::", call, ": ") : join("ferry::", call, " of ", bytes, " bytes: ");
  try {
    throw;
  } catch (const users_exception& carried) {
    std::rethrow_exception(carried.thrown);
  } catch (const error& failure) {
    throw error{failure.code(), join(name, failure.what()), failure.entry()};
  } catch (const std::bad_alloc&) {
    throw error{errc::out_of_memory, join(name, "the host is out of memory")};
  }
}

/// Runs the body of a public call, and names that call in any error.
template <class Action>
decltype(auto) as_call(const char* call, std::size_t bytes, Action action) {
  keep_code_resident();
  try {
    return action();
  } catch (const std::exception&) {
    rethrow_for_call(call, bytes);
  }
}

/// Runs `action` where an exception cannot propagate, as in a destructor. False if it threw.
template <class Action>
bool attempt(Action action) noexcept {
  try {
    action();
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace detail
}  // namespace ferry
