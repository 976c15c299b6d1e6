#pragma once

#include <ferry/ferry.hpp>
#include <ferry/testing/checker.hpp>

#include <boost/test/unit_test.hpp>

#ifdef __SANITIZE_ADDRESS__
#define FERRY_CHECKS_LEAKS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define FERRY_CHECKS_LEAKS
#endif
#endif

#ifdef FERRY_CHECKS_LEAKS
#include <sanitizer/lsan_interface.h>
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// A test of the GPU alone. Without one it is skipped.
#define FERRY_GPU_TEST(name) \
  BOOST_AUTO_TEST_CASE(name##_on_gpu, *boost::unit_test::precondition(test::gpu_present))

// NOLINTBEGIN(bugprone-macro-parentheses, readability-redundant-declaration)
/// A test that runs once on each backend. Its body sees the type `Backend`.
#define FERRY_UNCHECKED_TEST(name)                                       \
  template <class Backend>                                               \
  static void name();                                                    \
  BOOST_AUTO_TEST_CASE(name##_on_host) { name<ferry::backend::host>(); } \
  FERRY_GPU_TEST(name) { name<ferry::backend::gpu>(); }                  \
  template <class Backend>                                               \
  static void name()

/// The same, and once more under the checker, which must find nothing.
#define FERRY_TEST(name)                                                                       \
  template <class Backend>                                                                     \
  static void name();                                                                          \
  BOOST_AUTO_TEST_CASE(name##_checked) { test::finds_nothing(0, name<ferry::backend::host>); } \
  FERRY_UNCHECKED_TEST(name)

// NOLINTEND(bugprone-macro-parentheses, readability-redundant-declaration)

/// `expression` throws a `ferry::error` with this code, whose message holds each of the texts.
#define FERRY_CHECK_ERROR(expression, code, ...) \
  BOOST_TEST(test::throws([&] { static_cast<void>(expression); }, ferry::errc::code, {__VA_ARGS__}))

namespace test {

using ferry::detail::kib;
using ferry::detail::mib;
using bytes = std::vector<std::uint8_t>;
using verdict = boost::test_tools::assertion_result;

template <class Backend, class... Policies>
using engine = ferry::basic_engine<Backend, Policies...>;

template <class Backend>
inline constexpr bool is_gpu = std::is_same_v<Backend, ferry::backend::gpu>;

inline verdict failure(const std::string& why) {
  verdict result{false};
  result.message() << why;
  return result;
}

inline verdict gpu_present(boost::unit_test::test_unit_id) {
  return ferry::backend::gpu::device_count() > 0 ? verdict{true} : failure("there is no GPU");
}

template <class Action>
verdict throws(Action action, ferry::errc code, std::initializer_list<std::string_view> texts) {
  try {
    action();
  } catch (const ferry::error& thrown) {
    const std::string what = thrown.what();
    if (thrown.code() != code) return failure("another code: " + what);
    for (const std::string_view text : texts) {
      if (what.find(text) == std::string::npos)
        return failure(what + " lacks " + std::string{text});
    }
    return true;
  }
  return failure("nothing was thrown");
}

template <class Program>
void finds_nothing(std::uint64_t seed, const Program& program) {
  ferry::testing::checker check{seed};
  program();
  BOOST_TEST(check.report() == "");
}

/// Different bytes on every call, and the same ones on every run.
inline bytes random_bytes(std::size_t size) {
  static thread_local std::uint64_t state = 20261225;
  bytes data(size + 8);
  // No calls, since the tests are not optimised.
  for (std::uint8_t *at = data.data(), *end = at + size; at < end; at += 8) {
    std::uint64_t word = state += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 32) * 0xD6E8FEB86659FD93U;
    word ^= word >> 32;
    std::memcpy(at, &word, 8);
  }
  data.resize(size);
  return data;
}

template <class Got, class Wanted>
verdict same(const Got& got, const Wanted& wanted) {
  if (std::size(got) != std::size(wanted)) return failure("the sizes differ");
  if (std::equal(std::begin(got), std::end(got), std::begin(wanted))) return true;  // as memcmp
  const auto at = std::mismatch(std::begin(got), std::end(got), std::begin(wanted)).first;

  return failure("element " + std::to_string(at - std::begin(got)) + " of " +
                 std::to_string(std::size(got)) + " differs");
}

template <class Got, class Value>
verdict all_are(const Got& got, const Value& value) {
  using element = std::ranges::range_value_t<Got>;
  return same(got, std::vector<element>(std::size(got), static_cast<element>(value)));
}

/// `Backend`, with the calls that `Override<its driver>` overrides.
template <class Backend, template <class> class Override>
struct altered : Backend {
  static ferry::detail::driver_ptr open(std::optional<int> device,
                                        const std::optional<ferry::stream_ref>&) {
    using namespace ferry::detail;
    return std::make_shared<Override<std::conditional_t<is_gpu<Backend>, gpu_driver, host_driver>>>(
        device.value_or(0));
  }
};

template <class Driver>
struct cannot_pin : Driver {
  using Driver::Driver;
  void pin(void*, std::size_t) override {
    throw ferry::error{ferry::errc::out_of_memory, "no pages"};
  }
};

template <class Backend>
using without_pinning = altered<Backend, cannot_pin>;

/// `Backend`, whose device claims these properties.
template <class Backend>
struct claiming : Backend {
  struct device : ferry::backend::any_device {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it replaces the member
    [[nodiscard]] ferry::backend::device_properties properties() const { return claimed; }

    ferry::backend::device_properties claimed;
  };

  explicit claiming(const ferry::backend::device_properties& given) : claimed{given} {}

  [[nodiscard]] device open(std::optional<int> ordinal,
                            const std::optional<ferry::stream_ref>& lent) const {
    return {Backend::open(ordinal, lent), claimed};
  }

  ferry::backend::device_properties claimed;
};

/// Pins a user's own memory for a scope.
template <class Backend>
class registration {
 public:
  registration(void* data, std::size_t size) : data_{data} { driver_->pin(data, size); }
  registration(const registration&) = delete;
  registration& operator=(const registration&) = delete;
  ~registration() { driver_->unpin(data_); }

 private:
  ferry::detail::driver_ptr driver_ = Backend::open(std::nullopt, std::nullopt);
  void* data_;
};

/// What this thread allocates in its scope may never be freed.
struct [[maybe_unused]] expected_leak {
#ifdef FERRY_CHECKS_LEAKS
  __lsan::ScopedDisabler unreported;
#else
  bool unreported = true;
#endif
};

/// A stream of the user's own.
template <class Backend>
ferry::detail::owned_stream foreign_stream() {
  return ferry::detail::make_stream(Backend::open(std::nullopt, std::nullopt));
}

}  // namespace test
