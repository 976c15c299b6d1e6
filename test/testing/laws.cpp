#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/testing/allocator_laws.hpp>
#include <ferry/testing/staging_laws.hpp>
#include <ferry/testing/streams_laws.hpp>

BOOST_AUTO_TEST_SUITE(testing_laws)

using namespace test;
using namespace ferry::testing;

namespace {

verdict names(const std::string& law, std::string_view text) {
  return law.find(text) != std::string::npos ? verdict{true} : failure("the law was: " + law);
}

enum class flaw {
  overlaps,
  misaligns,
  leaks,
  is_pageable,
  wraps_around,
  throws_its_own,
  ignores_streams
};

/// An arena with one flaw.
template <bool Ordered>
struct flawed {
  using axis = ferry::allocator::axis;
  static constexpr bool stream_ordered = Ordered;

  explicit flawed(flaw chosen) : kind{chosen} {}

  void attach(const ferry::backend::any_device& device, const ferry::options& sizes) {
    inner.attach(device, sizes);
  }

  void* allocate(ferry::stream_ref stream, std::size_t size, std::size_t alignment) {
    if (size > 16 * mib && kind == flaw::throws_its_own) throw std::length_error{"too much"};
    if (kind == flaw::is_pageable) return pageable.data();
    auto* const data = static_cast<char*>(inner.allocate(stream, taken_for(size), alignment));
    return kind == flaw::misaligns ? data + 8 : data;
  }

  void deallocate(ferry::stream_ref stream, void* data, std::size_t size,
                  std::size_t alignment) noexcept {
    if (kind == flaw::leaks || kind == flaw::is_pageable || kind == flaw::misaligns) return;
    inner.deallocate(stream, data, taken_for(size), alignment);
  }

  [[nodiscard]] std::size_t taken_for(std::size_t size) const {
    if (kind == flaw::wraps_around) return static_cast<std::uint32_t>(size);
    return kind == flaw::overlaps ? size / 2 : size;
  }

  flaw kind;
  ferry::allocator::arena inner;
  alignas(256) static inline std::array<char, mib> pageable{};
};

struct unpinned {
  using axis = ferry::pinned::axis;

  static void* allocate(std::size_t, std::size_t) { return flawed<false>::pageable.data(); }
  static void deallocate(void*, std::size_t, std::size_t) noexcept {}
};

struct any_streams {
  using axis = ferry::streams::axis;

  std::size_t (*count)();
  std::size_t (*stream_for)(std::size_t);
};

}  // namespace

FERRY_TEST(ferrys_allocators_keep_the_laws) {
  BOOST_TEST(broken_allocator_law<Backend>(ferry::allocator::pooled{}) == "");
  BOOST_TEST(broken_allocator_law<Backend>(ferry::allocator::plain{}, 1, 100) == "");
  BOOST_TEST(broken_allocator_law<Backend>(ferry::allocator::arena{}) == "");
  BOOST_TEST(broken_pinned_law<Backend>(ferry::pinned::registered{}, 1, 50) == "");
}

FERRY_UNCHECKED_TEST(each_broken_allocator_is_found_out) {
  const auto law = [](flaw kind) { return broken_allocator_law<Backend>(flawed<false>{kind}); };
  BOOST_TEST(names(law(flaw::overlaps), "overlap"));
  BOOST_TEST(names(law(flaw::misaligns), "not aligned"));
  BOOST_TEST(names(law(flaw::leaks), "loses what is freed"));
  BOOST_TEST(names(law(flaw::is_pageable), "memory of its kind"));
  BOOST_TEST(names(law(flaw::wraps_around), "more memory than any device"));
  BOOST_TEST(names(law(flaw::throws_its_own), "it threw: too much"));
  BOOST_TEST(law(flaw::ignores_streams) == "");
  BOOST_TEST(
      names(broken_allocator_law<Backend>(flawed<true>{flaw::ignores_streams}), "still in use"));
  BOOST_TEST(names(broken_pinned_law<Backend>(unpinned{}), "memory of its kind"));
}

BOOST_AUTO_TEST_CASE(streams_policies) {
  BOOST_TEST(broken_streams_law(ferry::streams::single{}) == "");
  BOOST_TEST(broken_streams_law(ferry::streams::round_robin<7>{}) == "");
  using number = std::size_t;
  const auto three = []() -> number { return 3; };
  const auto zero = [](number) -> number { return 0; };
  BOOST_TEST(
      names(broken_streams_law(any_streams{[]() -> number { return 0; }, zero}), "asks for 0"));
  BOOST_TEST(names(broken_streams_law(any_streams{three, [](number i) { return i % 4; }}),
                   "stream 3 of 3"));
  const auto narrowed = [](number i) { return static_cast<number>(static_cast<int>(i) % 3); };
  BOOST_TEST(names(broken_streams_law(any_streams{three, narrowed}), "chunk 2147483648"));
  const auto growing = []() -> number {
    static number calls = 0;
    return ++calls;
  };
  BOOST_TEST(names(broken_streams_law(any_streams{growing, zero}), "count changed"));
}

BOOST_AUTO_TEST_CASE(staging_policies) {
  using namespace ferry::staging;
  BOOST_TEST(broken_staging_law(ring<2>{}) == "");
  BOOST_TEST(broken_staging_law(direct{}) == "");
  BOOST_TEST(broken_staging_law(callback<>{}) == "");
  const auto law = [](plan (*plan_for)(request)) {
    return broken_staging_law(some_staging{plan_for});
  };
  BOOST_TEST(names(law([](request r) { return plan{method::ring, r.bytes / 8, r.bytes}; }),
                   "empty chunks (1 bytes)"));
  BOOST_TEST(names(law([](request) { return plan{method::ring, mib, kib}; }), "does not hold"));
  BOOST_TEST(names(law([](request) { return plan{static_cast<method>(7), 1, 1}; }), "no method"));
  BOOST_TEST(names(law([](request r) { return plan{method::driver, r.coherent ? 0 : kib, 0}; }),
                   "empty chunks"));
  BOOST_TEST(names(law([](request r) { return plan{method::driver, r.threads == 2 ? 0 : kib, 0}; }),
                   "empty chunks"));
  const auto moody = [](request) {
    static std::size_t calls = 0;
    return plan{method::driver, ++calls, 0};
  };
  BOOST_TEST(names(law(moody), "two plans"));
}

BOOST_AUTO_TEST_SUITE_END()
