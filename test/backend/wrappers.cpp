// any_device, wrappers of it, and the laws that catch a broken one.

#include "support/support.hpp"

#include <ferry/testing/backend_laws.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <span>

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
// it

BOOST_AUTO_TEST_SUITE(backend_wrappers)

using namespace test;
using ferry::stream_ref;
using ferry::backend::any_device;
using ferry::backend::event_handle;
using ferry::backend::host;
using ferry::backend::pool_handle;

namespace {

template <class Backend, class Wrapper>
struct wrapped : Backend {
  static Wrapper open(std::optional<int> device, const std::optional<stream_ref>& lent) {
    return {Backend::open(device, lent)};
  }
};

std::atomic<std::size_t> bytes_set{0};

template <int Layer>
struct counting : any_device {
  void memset(stream_ref stream, void* to, std::byte value, std::size_t size) const {
    bytes_set += size;
    any_device::memset(stream, to, value, size);
  }
};

using deriving = counting<0>;

struct holding {
  [[nodiscard]] const any_device& upstream() const { return inner; }
  void memset(stream_ref stream, void* to, std::byte value, std::size_t size) const {
    bytes_set += size;
    inner.memset(stream, to, value, size);
  }

  any_device inner;
};

/// Scatters many small writes, which takes ferry's own kernel, and returns the routes used.
template <class Backend>
ferry::route_stats scatter() {
  engine<Backend> gpu{ferry::options{.device = 0}};
  auto there = gpu.template zeros<int>(2000);
  std::vector<int> expected(2000);
  ferry::write_batch writes;
  for (std::size_t i = 0; i < expected.size(); i += 2) {
    expected[i] = static_cast<int>(i);
    writes.write(std::array{expected[i]}, there.subspan(i, 1));
  }
  gpu.submit(writes);
  BOOST_TEST(same(gpu.to_host(there), expected));
  return gpu.stats().upload.routes;
}

/// A law of order shows only if this thread is not held up for 20 ms, so it tries a few times.
template <class Broken>
verdict breaks(std::string_view law) {
  std::string found;
  for (int tries = 0; tries < 5; ++tries) {
    found = ferry::testing::broken_backend_law(wrapped<host, Broken>{});
    if (found.find(law) != std::string::npos) return true;
  }
  return failure("it found \"" + found + "\"");
}

}  // namespace

FERRY_TEST(a_wrapper_sees_its_calls_and_keeps_the_kernels) {
  const ferry::route_stats plain = scatter<Backend>();
  BOOST_TEST(plain.kernel != 0U);
  bytes_set = 0;
  BOOST_TEST((scatter<wrapped<Backend, deriving>>() == plain));
  BOOST_TEST(bytes_set == 8000U);
  BOOST_TEST((scatter<wrapped<Backend, holding>>() == plain));
  BOOST_TEST(bytes_set == 16000U);
}

FERRY_TEST(wrappers_nest) {
  bytes_set = 0;
  engine<wrapped<wrapped<wrapped<Backend, deriving>, counting<1>>, holding>> gpu;
  BOOST_TEST(all_are(gpu.to_host(gpu.template zeros<char>(10)), 0));
  BOOST_TEST(bytes_set == 30U);
}

FERRY_TEST(a_wrapper_shares_the_backend_that_it_wraps) {
  engine<Backend> plain;
  engine<wrapped<Backend, holding>> wrapping{plain.stream()};
  BOOST_TEST(all_are(wrapping.to_host(plain.to_device(std::vector(9, 4))), 4));
}

BOOST_AUTO_TEST_CASE(a_wrapper_keeps_the_ordinal_the_dry_run_and_the_checker) {
  BOOST_TEST((engine<wrapped<host, holding>>{ferry::options{.device = 2}}.device() == 2));
  engine<wrapped<ferry::backend::dry, deriving>> plan;
  BOOST_TEST(plan.zeros<char>(std::size_t{1} << 40).size() == std::size_t{1} << 40);

  ferry::testing::checker check{0};
  {
    engine<wrapped<host, deriving>> gpu;
    auto there = gpu.allocate<int>(100'000);
    std::vector<int> source(there.size());
    auto pending = gpu.upload_async(source, there);
    ferry::testing::writes(source);
    pending.wait();
  }
  const std::string report = check.report();
  BOOST_TEST(report.find("upload_async") != std::string::npos, report);
}

FERRY_UNCHECKED_TEST(the_built_in_backends_and_their_wrappers_keep_the_laws) {
  BOOST_TEST(ferry::testing::broken_backend_law(Backend{}) == "");
  BOOST_TEST(ferry::testing::broken_backend_law(wrapped<Backend, deriving>{}) == "");
  BOOST_TEST(ferry::testing::broken_backend_law(wrapped<Backend, holding>{}) == "");
  BOOST_TEST(ferry::testing::broken_backend_law(ferry::backend::dry{}) == "");
}

FERRY_UNCHECKED_TEST(any_device_checks_its_arguments) {
  const any_device device = Backend::open(0, std::nullopt);
  const any_device dry = ferry::backend::dry::open(0, std::nullopt);
  BOOST_TEST((dry.is_dry() && !device.is_dry()));
  FERRY_CHECK_ERROR(device.synchronize(dry.create_stream()), wrong_memory_space, "backend::dry");

  const stream_ref stream = device.create_stream(-1);
  BOOST_TEST(device.stream_priority(stream) == -1);
  const std::array<std::size_t, 1> one{1};
  FERRY_CHECK_ERROR(device.copy_batch(stream, {}, {}, one), invalid_argument, "differ in length");
  device.destroy_stream(stream);
}

// NOLINTBEGIN(readability-convert-member-functions-to-static)
BOOST_AUTO_TEST_CASE(the_laws_catch_broken_streams) {
  struct one_stream : any_device {
    [[nodiscard]] stream_ref create_stream(int) const { return *only; }
    void destroy_stream(stream_ref) const noexcept {}
    std::shared_ptr<host::stream> only = std::make_shared<host::stream>();
  };
  struct capturing : any_device {
    [[nodiscard]] bool is_capturing(stream_ref) const { return true; }
  };
  struct no_wait : any_device {
    void synchronize(stream_ref) const {}
  };
  struct repeating : any_device {
    void launch_host_function(stream_ref stream, void (*function)(void*), void* with) const {
      for (int i = 0; i < 2; ++i) any_device::launch_host_function(stream, function, with);
    }
  };
  struct no_device_wait : any_device {
    void synchronize_device() const {}
  };
  BOOST_TEST(breaks<one_stream>("one handle"));
  BOOST_TEST(breaks<capturing>("in a capture"));
  BOOST_TEST(breaks<no_wait>("synchronize returned"));
  BOOST_TEST(breaks<repeating>("ran twice"));
  BOOST_TEST(breaks<no_device_wait>("synchronize_device returned"));
}

BOOST_AUTO_TEST_CASE(the_laws_catch_broken_memory) {
  struct misaligned : any_device {
    [[nodiscard]] void* allocate(std::size_t size) const {
      return static_cast<char*>(any_device::allocate(size + 8)) + 8;
    }
    void free(void* data) const noexcept { any_device::free(static_cast<char*>(data) - 8); }
  };
  struct short_blocks : any_device {
    [[nodiscard]] void* allocate(std::size_t) const { return any_device::allocate(1); }
  };
  struct all_pinned : any_device {
    [[nodiscard]] ferry::backend::location locate(const void* address) const {
      auto found = any_device::locate(address);
      if (found.begin == 0) found.kind = ferry::backend::memory_type::pinned;
      return found;
    }
  };
  struct short_pins : any_device {
    void pin(void* data, std::size_t size, bool) const { any_device::pin(data, size / 2); }
  };
  struct late_unpin {
    [[nodiscard]] const any_device& upstream() const { return inner; }
    void unpin(void* data) noexcept {
      kept = {data, [device = inner](void* pinned) { device.unpin(pinned); }};
    }
    any_device inner;
    std::shared_ptr<void> kept = nullptr;
  };
  struct wrong_error : any_device {
    [[nodiscard]] void* allocate(std::size_t size) const {
      return size > 16 * mib ? throw std::bad_alloc{} : any_device::allocate(size);
    }
  };
  struct throwing : any_device {
    void pin(void*, std::size_t, bool) const { throw std::runtime_error{"no pages"}; }
  };
  BOOST_TEST(breaks<misaligned>("not aligned"));
  BOOST_TEST(breaks<short_blocks>("a block as this device's memory"));
  BOOST_TEST(breaks<all_pinned>("as pageable"));
  BOOST_TEST(breaks<short_pins>("a pinned range"));
  BOOST_TEST(breaks<late_unpin>("still pinned"));
  BOOST_TEST(breaks<wrong_error>("errc::out_of_memory"));
  BOOST_TEST(breaks<throwing>("a valid call threw: no pages"));
}

BOOST_AUTO_TEST_CASE(the_laws_catch_broken_events) {
  struct always_ready : any_device {
    bool query_event(event_handle) const { return true; }
  };
  struct never_ready : any_device {
    bool query_event(event_handle) const { return false; }
  };
  struct no_host_wait : any_device {
    void synchronize_event(event_handle) const {}
  };
  struct no_stream_wait : any_device {
    void wait_event(stream_ref, event_handle) const {}
  };
  // It looks at the event only when the host waits.
  struct late_wait : any_device {
    void wait_event(stream_ref, event_handle event) { awaited = event; }
    void synchronize(stream_ref stream) {
      if (awaited != nullptr) synchronize_event(std::exchange(awaited, nullptr));
      any_device::synchronize(stream);
    }
    event_handle awaited = nullptr;
  };
  BOOST_TEST(breaks<always_ready>("ready before"));
  BOOST_TEST(breaks<never_ready>("not ready after"));
  BOOST_TEST(breaks<no_host_wait>("synchronize_event returned"));
  BOOST_TEST(breaks<no_stream_wait>("did not wait for an event"));
  BOOST_TEST(breaks<late_wait>("recording an event again"));
}

BOOST_AUTO_TEST_CASE(the_laws_catch_broken_copies) {
  struct short_copy : any_device {
    void copy(stream_ref stream, const void* from, void* to, std::size_t size) const {
      any_device::copy(stream, from, to, size - 1);
    }
  };
  struct whole_words : any_device {
    void copy(stream_ref stream, const void* from, void* to, std::size_t size) const {
      any_device::copy(stream, from, to, (size + 3) / 4 * 4);
    }
  };
  struct early_memset : any_device {
    void memset(stream_ref, void* to, std::byte value, std::size_t size) const {
      const host::stream idle;
      any_device::memset(idle, to, value, size);
      synchronize(idle);
    }
  };
  struct one_pitch : any_device {
    void copy_2d(stream_ref stream, const void* from, std::size_t pitch, void* to, std::size_t,
                 std::size_t width, std::size_t rows) const {
      any_device::copy_2d(stream, from, pitch, to, pitch, width, rows);
    }
  };
  struct first_entry : any_device {
    void copy_batch(stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
                    std::span<const std::size_t> sizes) const {
      copy(stream, from[0], to[0], sizes[0]);
    }
  };
  BOOST_TEST(breaks<short_copy>("to the device and back"));
  BOOST_TEST(breaks<whole_words>("within the device"));
  BOOST_TEST(breaks<early_memset>("a memset"));
  BOOST_TEST(breaks<one_pitch>("a 2D copy"));
  BOOST_TEST(breaks<first_entry>("a batched copy"));
}

BOOST_AUTO_TEST_CASE(the_laws_catch_broken_pools) {
  struct short_blocks : any_device {
    void* allocate_async(pool_handle pool, stream_ref stream, std::size_t size) {
      return any_device::allocate_async(pool, stream, size - calls++);
    }
    std::size_t calls = 0;
  };
  struct early_free : any_device {
    void free_async(pool_handle pool, stream_ref, void* data) const noexcept {
      any_device::free_async(pool, *idle, data);
    }
    std::shared_ptr<host::stream> idle = std::make_shared<host::stream>();
  };
  BOOST_TEST(breaks<short_blocks>("a pool's block"));
  BOOST_TEST(breaks<early_free>("still in use"));
}
// NOLINTEND(readability-convert-member-functions-to-static)

FERRY_UNCHECKED_TEST(empty_copies_do_nothing) {
  engine<Backend> gpu;
  auto block = gpu.template zeros<char>(4);
  const any_device device = Backend::open(gpu.device(), std::nullopt);
  const std::array<char, 4> ones{1, 1, 1, 1};
  device.copy(gpu.stream(), ones.data(), block.data(), 0);
  device.copy_2d(gpu.stream(), ones.data(), 2, block.data(), 2, 0, 1);
  device.copy_2d(gpu.stream(), ones.data(), 2, block.data(), 2, 2, 0);
  device.memset(gpu.stream(), block.data(), std::byte{1}, 0);
  BOOST_TEST(all_are(gpu.to_host(block), char{0}));
}

BOOST_AUTO_TEST_SUITE_END()

// NOLINTEND(bugprone-derived-method-shadowing-base-method)
