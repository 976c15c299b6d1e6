// What an adaptor forwards, and which promises a policy gets from its base or its upstream.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/testing/allocator_laws.hpp>

#include <chrono>
#include <future>
#include <stdexcept>

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
// it

namespace adaptor_test {
namespace {

using ferry::allocator::adaptor;
using ferry::allocator::arena;
using ferry::allocator::plain;
using ferry::allocator::pooled;

struct calls {
  int attached = 0;
  int allocated = 0;
  int freed = 0;
  int trimmed = 0;
  int peer = -1;
  std::size_t budget = 0;
};

template <class Upstream>
struct recording : adaptor<Upstream> {
  explicit recording(calls& log, Upstream held = {})
      : adaptor<Upstream>{std::move(held)}, seen{&log} {}

  void attach(const ferry::backend::any_device& device, const ferry::options& sizes) {
    ++seen->attached;
    seen->budget = sizes.device_budget;
    adaptor<Upstream>::attach(device, sizes);
  }
  void* allocate(ferry::stream_ref stream, std::size_t size, std::size_t alignment) {
    ++seen->allocated;
    return this->upstream().allocate(stream, size, alignment);
  }
  void deallocate(ferry::stream_ref stream, void* data, std::size_t size,
                  std::size_t alignment) noexcept {
    ++seen->freed;
    this->upstream().deallocate(stream, data, size, alignment);
  }
  void trim() {
    ++seen->trimmed;
    adaptor<Upstream>::trim();
  }
  void enable_peer_access(int peer) {
    seen->peer = peer;
    adaptor<Upstream>::enable_peer_access(peer);
  }

  calls* seen;
};

/// It withdraws both promises.
template <class Upstream>
struct cautious : adaptor<Upstream> {
  using adaptor<Upstream>::adaptor;
  static constexpr bool stream_ordered = false;
};

struct unattachable {
  using axis = ferry::allocator::axis;

  static void* allocate(ferry::stream_ref, std::size_t, std::size_t) {
    throw std::logic_error{"called"};
  }
  static void deallocate(ferry::stream_ref, void*, std::size_t, std::size_t) noexcept {}
};

/// As a policy that was written before `attach` existed.
template <class Policy>
struct holding {
  using axis = ferry::allocator::axis;

  void* allocate(ferry::stream_ref stream, std::size_t size, std::size_t alignment) {
    return held.allocate(stream, size, alignment);
  }
  void deallocate(ferry::stream_ref stream, void* data, std::size_t size,
                  std::size_t alignment) noexcept {
    held.deallocate(stream, data, size, alignment);
  }

  Policy held;
};

template <class Policy>
struct derived : Policy {};

struct own_free : arena {
  void deallocate(ferry::stream_ref stream, void* data, std::size_t size,
                  std::size_t alignment) noexcept {
    arena::deallocate(stream, data, size, alignment);
  }
};

struct falsely_at_once : plain {};

/// Counts its requests. With `Promises` it opts in to both fast paths.
template <bool Promises>
struct counted_pages : ferry::pinned::registered {
  void* allocate(std::size_t size, std::size_t alignment) {
    ++plain_requests;
    return registered::allocate(size, alignment);
  }
  void* allocate_staging(std::size_t size, std::size_t alignment) {
    ++staging_requests;
    return registered::allocate_staging(size, alignment);
  }
  void deallocate(void* data, std::size_t size, std::size_t alignment) noexcept {
    if (while_freeing) std::exchange(while_freeing, nullptr)();
    registered::deallocate(data, size, alignment);
  }

  static inline int plain_requests = 0;
  static inline int staging_requests = 0;
  static inline std::function<void()> while_freeing;
};

}  // namespace
}  // namespace adaptor_test

template <class Upstream>
inline constexpr bool ferry::allocator::enable_reuse_at_once<adaptor_test::cautious<Upstream>> =
    false;
template <>
inline constexpr bool ferry::allocator::enable_reuse_at_once<adaptor_test::falsely_at_once> = true;
template <>
inline constexpr bool ferry::pinned::enable_concurrent_calls<adaptor_test::counted_pages<true>> =
    true;
template <>
inline constexpr bool ferry::pinned::enable_allocate_staging<adaptor_test::counted_pages<true>> =
    true;

BOOST_AUTO_TEST_SUITE(allocator_adaptors)

using namespace test;
using namespace adaptor_test;
using ferry::allocator::enable_reuse_at_once;
using ferry::testing::broken_allocator_law;

static_assert(recording<adaptor<pooled>>::stream_ordered && !recording<plain>::stream_ordered);
static_assert(enable_reuse_at_once<recording<adaptor<arena>>> &&
              !enable_reuse_at_once<recording<pooled>>);
static_assert(!enable_reuse_at_once<recording<cautious<arena>>>);
static_assert(!recording<cautious<pooled>>::stream_ordered);
static_assert(!enable_reuse_at_once<own_free>);
static_assert(enable_reuse_at_once<derived<arena>> && derived<pooled>::stream_ordered);
static_assert(!ferry::pinned::enable_concurrent_calls<counted_pages<false>>);
static_assert(!std::is_default_constructible_v<adaptor<recording<pooled>>>);

namespace {

/// How many blocks the allocator has back after one is freed while a fork still has work on it.
template <class Backend, class Policy>
int frees_under_a_busy_fork() {
  calls seen;
  engine<Backend, recording<Policy>> gpu{ferry::options{.device_budget = mib},
                                         recording<Policy>{seen}};
  auto side = gpu.fork();
  auto buffer = gpu.template zeros<int>(100);
  gpu.synchronize();
  side.fill(buffer, 0);  // The first fill loads kernels, which may wait for the device.
  const hold busy{side.stream(), hold::until_released};
  side.fill(buffer, 1);
  buffer = {};
  const auto next = gpu.template allocate<int>(1);
  return seen.freed;
}

/// Whether another thread can pin memory while the policy is in `deallocate`.
template <class Backend, bool Promises>
bool pins_during_a_free(std::chrono::milliseconds patience) {
  engine<Backend, counted_pages<Promises>> gpu{ferry::options{.pinned_cache = 0}};
  auto side = gpu.fork();
  std::future<ferry::pinned_buffer<int>> other;
  bool in_time = false;
  counted_pages<Promises>::while_freeing = [&] {
    other = std::async(std::launch::async, [&] { return side.template allocate_pinned<int>(9); });
    in_time = other.wait_for(patience) == std::future_status::ready;
  };
  static_cast<void>(gpu.template allocate_pinned<int>(1000));
  BOOST_TEST(other.get().size() == 9U);
  return in_time;
}

}  // namespace

FERRY_TEST(every_call_passes_through_nested_adaptors) {
  calls outer;
  calls inner;
  using middle = adaptor<recording<pooled>>;
  engine<Backend, recording<middle>> gpu{
      ferry::options{.device_budget = mib},
      recording<middle>{outer, middle{recording<pooled>{inner}}}};
  const bytes sent = random_bytes(1000);
  auto side = gpu.fork();
  BOOST_TEST(same(side.to_host(side.to_device(sent)), sent));
  gpu.trim();
  for (const calls& seen : {outer, inner}) {
    BOOST_TEST((seen.attached == 1 && seen.budget == mib));
    BOOST_TEST((seen.allocated == 1 && seen.freed == 1 && seen.trimmed == 1));
  }
}

FERRY_TEST(adaptors_keep_the_laws) {
  calls seen;
  BOOST_TEST(broken_allocator_law<Backend>(recording<adaptor<pooled>>{seen}, 0, 100) == "");
  BOOST_TEST(broken_allocator_law<Backend>(adaptor<arena>{}, 0, 100) == "");
  BOOST_TEST(broken_allocator_law<Backend>(adaptor<plain>{}, 0, 50) == "");
  BOOST_TEST(seen.allocated == seen.freed + 1);  // one request is for too much
}

FERRY_UNCHECKED_TEST(the_laws_find_a_false_promise_of_reuse_at_once) {
  BOOST_TEST(broken_allocator_law<Backend>(falsely_at_once{}, 0, 5).find("enable_reuse_at_once") !=
             std::string::npos);
}

FERRY_UNCHECKED_TEST(only_a_promise_gets_a_busy_block_back_at_once) {
  BOOST_TEST((frees_under_a_busy_fork<Backend, arena>() == 1));
  BOOST_TEST((frees_under_a_busy_fork<Backend, cautious<arena>>() == 0));
  BOOST_TEST((frees_under_a_busy_fork<Backend, own_free>() == 0));
}

FERRY_UNCHECKED_TEST(an_adaptor_of_a_pool_gets_a_block_back_in_stream_order) {
  const auto frees_on_a_busy_stream = []<class Policy>(const Policy&) {
    calls seen;
    engine<Backend, recording<Policy>> gpu{ferry::options{}, recording<Policy>{seen}};
    auto buffer = gpu.template allocate<int>(100);
    const hold busy{gpu.stream(), hold::until_released};
    buffer = {};
    static_cast<void>(gpu.record());
    return seen.freed;
  };
  BOOST_TEST(frees_on_a_busy_stream(pooled{}) == 1);
  BOOST_TEST(frees_on_a_busy_stream(cautious<pooled>{}) == 0);
}

BOOST_AUTO_TEST_CASE(a_pipeline_attaches_its_own_adaptor) {
  static calls log;
  struct own : recording<pooled> {
    own() : recording<pooled>{log} {}
  };
  engine<ferry::backend::host> gpu{ferry::options{.device_budget = 64 * mib}};
  const bytes sent = random_bytes(1000);
  bytes back(sent.size());
  gpu.run(ferry::pipeline<std::uint8_t, own>{}, sent, back);
  BOOST_TEST(same(back, sent));
  BOOST_TEST((log.attached == 1 && log.budget == 64 * mib && log.allocated > 0));
}

BOOST_AUTO_TEST_CASE(an_adaptor_is_told_of_a_peer_device) {
  using host = ferry::backend::host;
  calls seen;
  engine<host, adaptor<recording<pooled>>> first{
      ferry::options{.device = 0}, adaptor<recording<pooled>>{recording<pooled>{seen}}};
  engine<host> second{ferry::options{.device = 2}};
  BOOST_TEST(all_are(second.to_host(second.clone(first.zeros<int>(10))), 0));
  BOOST_TEST(seen.peer == 2);
}

BOOST_AUTO_TEST_CASE(a_dry_run_calls_an_adaptor_only_over_an_attachable_policy) {
  const auto allocations_seen = []<class Policy>(const Policy&) {
    calls seen;
    engine<ferry::backend::dry, recording<Policy>> gpu{ferry::options{}, recording<Policy>{seen}};
    BOOST_TEST(gpu.template allocate<int>(1000).size() == 1000U);
    return seen.allocated;
  };
  BOOST_TEST(allocations_seen(adaptor<pooled>{}) == 1);
  BOOST_TEST(allocations_seen(adaptor<unattachable>{}) == 0);
  BOOST_TEST(allocations_seen(holding<pooled>{}) == 0);
}

FERRY_TEST(an_unrelated_attach_does_not_hide_that_of_a_built_in_base) {
  struct logged_arena : arena {
    void attach(std::string&) {}
  };
  struct logged_pages : ferry::pinned::registered {
    void attach(std::string&) {}
  };
  engine<Backend, logged_arena, logged_pages> gpu{ferry::options{.device_budget = mib}};
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(bytes(mib, 5))), 5));
  FERRY_CHECK_ERROR(gpu.template allocate<char>(2 * mib), out_of_memory, "arena");
}

BOOST_AUTO_TEST_CASE(the_laws_find_an_adaptor_that_writes_to_a_freed_block) {
  const auto law_over = []<class Upstream>(const Upstream&) {
    struct poisoning : adaptor<Upstream> {
      void deallocate(ferry::stream_ref stream, void* data, std::size_t size,
                      std::size_t alignment) noexcept {
        *static_cast<char*>(data) = 0;
        adaptor<Upstream>::deallocate(stream, data, size, alignment);
      }
    };
    return broken_allocator_law<ferry::backend::host>(poisoning{}, 0, 0);
  };
  BOOST_TEST(law_over(arena{}) == "it changed a freed block that was still in use");
}

FERRY_TEST(a_class_derived_from_a_built_in_policy_is_attached) {
  const auto works = []<class Policy>(const Policy&) {
    engine<Backend, derived<Policy>> gpu{ferry::options{.device_budget = mib}};
    const bytes sent = random_bytes(600 * kib);
    for (int i = 0; i < 3; ++i) BOOST_TEST(same(gpu.to_host(gpu.to_device(sent)), sent));
  };
  works(plain{});
  works(pooled{});
  works(arena{});
}

FERRY_GPU_TEST(a_built_in_policy_that_is_never_attached_opens_the_gpu) {
  BOOST_TEST(broken_allocator_law(holding<plain>{}, 0, 50) == "");
  BOOST_TEST(broken_allocator_law(holding<arena>{arena{16 * mib}}, 0, 50) == "");
  ferry::basic_engine<holding<pooled>> gpu;
  BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(10)), 0));
}

FERRY_TEST(staging_pages_are_opt_in) {
  const auto requests = []<class Policy>(const Policy&) {
    Policy::plain_requests = Policy::staging_requests = 0;
    engine<Backend, Policy> gpu;
    gpu.warm_up();
    BOOST_TEST(gpu.template allocate_pinned<int>(10).size() == 10U);
    return std::pair{Policy::plain_requests, Policy::staging_requests};
  };
  const auto [plain_with, staging_with] = requests(counted_pages<true>{});
  const auto [plain_without, staging_without] = requests(counted_pages<false>{});
  BOOST_TEST((plain_with == 1 && staging_with > 0));
  BOOST_TEST((plain_without == 1 + staging_with && staging_without == 0));
}

FERRY_UNCHECKED_TEST(only_a_thread_safe_pinned_policy_is_called_during_a_free) {
  BOOST_TEST((pins_during_a_free<Backend, true>(std::chrono::seconds{20})));
  BOOST_TEST(!(pins_during_a_free<Backend, false>(std::chrono::milliseconds{50})));
}

BOOST_AUTO_TEST_SUITE_END()

// NOLINTEND(bugprone-derived-method-shadowing-base-method)
