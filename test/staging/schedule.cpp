// When the strategies ask for threads, and when a waiting thread sleeps.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <sys/resource.h>

#include <atomic>
#include <thread>

BOOST_AUTO_TEST_SUITE(staging_schedule)

using namespace test;
namespace staging = ferry::staging;

namespace {

/// Notes the most helpers that it was asked for, and gives none.
struct counting {
  using axis = ferry::executor::axis;

  static std::size_t concurrency() { return 13; }
  void offer(const ferry::executor::job&, std::size_t helpers) const noexcept {
    *most = std::max(*most, helpers);
  }

  std::size_t* most;
};

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
/// A link that moves nothing. It is infinitely fast, or finishes a copy only when it is waited for.
struct modelled_link {
  using axis = ferry::backend::axis;
  static constexpr bool runs_kernels = false;

  struct device : ferry::backend::any_device {
    static void copy(ferry::stream_ref, const void*, void*, std::size_t) {}
    void record_event(ferry::backend::event_handle event, ferry::stream_ref stream) const {
      any_device::record_event(event, stream);
      any_device::synchronize_event(event);
    }
    [[nodiscard]] bool query_event(ferry::backend::event_handle) const { return fast; }

    bool fast;
  };

  [[nodiscard]] device open(std::optional<int> ordinal,
                            const std::optional<ferry::stream_ref>& lent) const {
    return {ferry::backend::host::open(ordinal, lent), fast};
  }

  bool fast;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

long sleeps_of_this_thread() {
  rusage used{};
  ::getrusage(RUSAGE_THREAD, &used);
  return used.ru_nvcsw;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_long_upload_adds_threads_only_while_the_link_waits_for_them) {
  const ferry::detail::host_pages pages{256 * mib};
  for (const bool fast : {true, false}) {
    std::size_t most = 0;
    engine<modelled_link, counting> gpu{ferry::options{}, modelled_link{fast}, counting{&most}};
    gpu.warm_up();
    most = 0;
    auto device = gpu.allocate<std::byte>(256 * mib);
    gpu.upload(std::span{pages.data(), 256 * mib}, device);
    BOOST_TEST(most == (fast ? 13U : 7U));
  }
}

FERRY_TEST(host_functions_spoil_no_slot) {
  const auto check = [](auto strategy, auto streams) {
    engine<Backend, decltype(strategy), decltype(streams)> gpu{
        ferry::options{.threads = 3, .pinned_budget = 512 * kib, .chunk_bytes = 128 * kib}};
    for (const std::size_t size : {128 * kib + 1, 512 * kib, 512 * kib + 1, 3 * mib}) {
      const bytes first = random_bytes(size);
      const bytes second = random_bytes(size);
      auto device = gpu.template allocate<std::uint8_t>(2 * size);
      const ferry::pending sent = gpu.upload_async(first, device);
      gpu.upload(second, device.subspan(size));
      BOOST_TEST(same(gpu.to_host(device.first(size)), first));
      BOOST_TEST(same(gpu.to_host(device.subspan(size)), second));
    }
  };
  check(staging::ring<>{}, ferry::streams::round_robin<>{});
  check(staging::callback<>{}, ferry::streams::round_robin<3>{});
  check(staging::callback<>{}, ferry::streams::single{});
}

FERRY_UNCHECKED_TEST(a_thread_sleeps_while_it_waits_for_host_functions) {
  engine<Backend> gpu;
  gpu.warm_up();
  const bytes sent = random_bytes(20 * mib);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  hold busy{gpu.stream(), hold::until_released};
  ferry::pending upload = gpu.upload_async(sent, device);
  const std::jthread releasing{[&] {
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    busy.release();
  }};
  const long before = sleeps_of_this_thread();
  upload.wait();
  BOOST_TEST(sleeps_of_this_thread() - before > 5);
  BOOST_TEST(same(gpu.to_host(device), sent));
}

BOOST_AUTO_TEST_CASE(few_threads_download_through_a_smaller_ring) {
  for (const auto& [threads, ring] : {std::pair{2U, 16U}, {4U, 32U}, {16U, 64U}}) {
    const ferry::staging::plan plan = ferry::staging::ring<>::plan_for(
        {.bytes = 1024 * mib, .downloads = true, .threads = threads});
    BOOST_TEST(plan.staging_bytes == ring * mib);
    BOOST_TEST(plan.staging_bytes >= 4 * plan.chunk_bytes);
  }
}

BOOST_AUTO_TEST_SUITE_END()
