// For each public operation, each backend call, host allocation and thread start fails in turn.

#include "support/faulty.hpp"
#include "support/hold.hpp"
#include "support/jobs.hpp"
#include "support/scarcity.hpp"
#include "support/support.hpp"

#include <ferry/blocks.hpp>
#include <ferry/convert.hpp>
#include <ferry/encoded.hpp>
#include <ferry/pipeline.cuh>
#include <ferry/prepared.hpp>

#include <sys/mman.h>

#include <array>
#include <optional>
#include <span>
#include <tuple>

BOOST_AUTO_TEST_SUITE(engine_faults)

using namespace test;

namespace {

using byte = std::uint8_t;
constexpr std::size_t length = 320 * kib;

/// An engine that has done little yet, and memory whose bytes are all 1, 2 and so on by kind.
template <class Backend, class... Policies>
struct bench {
  using engine_type = engine<altered<Backend, faulty>, some_staging, Policies...>;

  bench(some_staging staging, std::size_t threads)
      : gpu{ferry::options{
                .threads = threads, .pinned_budget = 256 * kib, .device_budget = 8 * mib},
            staging} {
    reset();
  }

  void reset() {
    std::memset(pageable.data(), 1, length);
    std::memset(pinned.data(), 2, length);
    if (device.empty()) device = gpu.template allocate<byte>(length);
    gpu.fill(device, 3);
    gpu.fill(spare, 4);
    gpu.synchronize();
  }

  /// The kind of memory that `device`, `pageable` and `pinned` now start and end as.
  std::array<int, 3> contents() {
    const auto one = [](const auto& all) { return all[0] == all[length - 1] ? int{all[0]} : -1; };
    return {device.empty() ? 0 : one(gpu.to_host(device)), one(pageable), one(pinned)};
  }

  template <class Memory>
  static auto rows(Memory& all, std::size_t width) {
    const ferry::extent2 size{width, (length - width) / (width + 4) + 1};
    if constexpr (ferry::device_range<Memory>) {
      return ferry::device_pitched<byte>(all, size, ferry::pitch_bytes{width + 4});
    } else {
      return ferry::host_pitched<byte>(all, size, ferry::pitch_bytes{width + 4});
    }
  }

  /// Small and large entries, of which some overlap.
  template <class Add>
  static void entries(Add add) {
    for (std::size_t at = 0; at < 8000; at += 100) add(at, 80);
    add(40, 100);
    add(length - 140 * kib, 140 * kib);
  }

  ferry::write_batch writes_from(std::span<byte> host) {
    ferry::write_batch writes;
    writes.fill(device.subspan(9000, 10), 9);
    entries([&](std::size_t at, std::size_t size) {
      writes.write(ferry::borrow(host.subspan(at, size)), device.subspan(at));
    });
    writes.write(host.first(7), device.subspan(9500));
    return writes;
  }

  ferry::read_batch reads_to(std::span<byte> host) {
    ferry::read_batch reads;
    entries([&](std::size_t at, std::size_t size) {
      reads.read(device.subspan(at, size), host.subspan(at));
    });
    return reads;
  }

  /// The first block and the last.
  auto ends(auto& all) {
    return ferry::blocks(gpu, all, {.length = kib}).select({std::size_t{0}, length / kib - 1});
  }

  ferry::detail::host_pages pages{length};
  std::span<byte> pageable{reinterpret_cast<byte*>(pages.data()), length};
  ferry::detail::driver_ptr raw = altered<Backend, faulty>::open(std::nullopt, std::nullopt);
  ferry::detail::owned_stream foreign = ferry::detail::make_stream(raw);
  engine_type gpu;
  ferry::pinned_buffer<byte> pinned = gpu.template allocate_pinned<byte>(length);
  ferry::device_buffer<byte> device;
  ferry::device_buffer<byte> spare = gpu.template allocate<byte>(length);
  ferry::host_strided_view<byte> pageable_flipped =
      ferry::host_strided<byte>(pageable, {2, length / 2}).flip(0);
  ferry::host_strided_view<byte> pinned_flipped =
      ferry::host_strided<byte>(pinned, {2, length / 2}).flip(0);
  ferry::device_strided_view<byte> spare_ends =
      ferry::device_strided<byte>(spare, {2}, {length - 1});
};

template <class Bench>
struct operation {
  const char* name;
  std::array<int, 3> leaves;  ///< Its `contents()`.
  void (*run)(Bench&);
};

/// Three rows of it, with their padding, end exactly at `length`.
constexpr std::size_t wide = (length + 4) / 3 - 4;

// clang-format off
template <class B>
const std::vector<operation<B>> transfers{
  {"upload", {1, 1, 2}, [](B& b) { b.gpu.upload(b.pageable, b.device); }},
  {"upload pinned", {2, 1, 2}, [](B& b) { b.gpu.upload(b.pinned, b.device); }},
  {"download", {3, 3, 2}, [](B& b) { b.gpu.download(b.device, b.pageable); }},
  {"download pinned", {3, 1, 3}, [](B& b) { b.gpu.download(b.device, b.pinned); }},
  {"upload_async", {1, 1, 2}, [](B& b) { b.gpu.upload_async(b.pageable, b.device).wait(); }},
  {"upload_async pinned", {2, 1, 2}, [](B& b) { static_cast<void>(b.gpu.upload_async(b.pinned, b.device)); }},
  {"download_async", {3, 3, 2}, [](B& b) { static_cast<void>(b.gpu.download_async(b.device, b.pageable).ready()); }},
  {"to_device", {1, 1, 2}, [](B& b) { b.device = b.gpu.to_device(b.pageable); }},
  {"to_host", {3, 3, 2}, [](B& b) { std::ranges::copy(b.gpu.to_host(b.device), b.pageable.begin()); }},
  {"pitched upload", {1, 1, 2}, [](B& b) { b.gpu.upload(B::rows(b.pageable, wide), B::rows(b.device, wide)); }},
  {"pitched download", {3, 1, 3}, [](B& b) { b.gpu.download(B::rows(b.device, wide), B::rows(b.pinned, wide)); }},
  {"pitched async", {3, 3, 2}, [](B& b) { b.gpu.download_async(B::rows(b.device, wide), B::rows(b.pageable, wide)).wait(); }},
  {"writes", {1, 1, 2}, [](B& b) { b.gpu.submit(b.writes_from(b.pageable)); }},
  {"writes pinned", {2, 1, 2}, [](B& b) { b.gpu.submit(b.writes_from(b.pinned)); }},
  {"two writes pinned", {2, 1, 2}, [](B& b) {
     ferry::write_batch ends;
     for (const std::size_t at : {std::size_t{0}, length - 8}) ends.write(ferry::borrow(b.pinned.subspan(at, 8)), b.device.subspan(at));
     b.gpu.submit(ends); }},
  {"reads", {3, 3, 2}, [](B& b) { b.gpu.submit(b.reads_to(b.pageable)); }},
  {"writes async", {1, 1, 2}, [](B& b) { b.gpu.submit_async(b.writes_from(b.pageable)).wait(); }},
  {"reads async", {3, 1, 3}, [](B& b) { b.gpu.submit_async(b.reads_to(b.pinned)).wait(); }},
  {"prepared writes", {1, 1, 2}, [](B& b) { b.gpu.submit(ferry::prepare(b.gpu, b.writes_from(b.pageable))); }},
  {"prepared writes pinned", {2, 1, 2}, [](B& b) { b.gpu.submit(ferry::prepare(b.gpu, b.writes_from(b.pinned))); }},
  {"prepared reads async", {3, 3, 2}, [](B& b) { b.gpu.submit_async(ferry::prepare(b.gpu, b.reads_to(b.pageable))).wait(); }},
  {"blocks", {1, 1, 2}, [](B& b) { b.gpu.upload(b.ends(b.pageable), b.ends(b.device)); }},
  {"blocks pinned", {3, 1, 3}, [](B& b) {
     const auto ids = b.gpu.to_device(std::array{7, 7});
     b.gpu.download_async(ferry::blocks(b.gpu, b.device, {.length = kib}).select(ids), b.ends(b.pinned)).wait(); }},
  {"strided", {1, 1, 2}, [](B& b) { b.gpu.upload(b.pageable_flipped, b.device); }},
  {"strided pinned async", {3, 1, 3}, [](B& b) { b.gpu.download_async(b.device, b.pinned_flipped).wait(); }},
  {"converted reads", {3, 3, 2}, [](B& b) {
     ferry::read_batch reads = b.reads_to(b.pageable);
     reads.read(ferry::convert<std::int8_t>(b.device.first(9)), ferry::view_as<std::int8_t>(b.pageable));
     b.gpu.submit_async(reads).wait(); }},
  {"encode host", {1, 1, 2}, [](B& b) { b.gpu.upload(ferry::encode(b.gpu, b.pageable), b.device); }},
  {"encode device", {4, 1, 2}, [](B& b) { const auto cold = ferry::encode(b.gpu, b.spare); b.gpu.upload_async(cold, b.device).wait(); }},
  {"source", {1, 1, 2}, [](B& b) {
     b.gpu.upload(ferry::source<byte>(length, [&](std::span<byte> slot) { std::memcpy(slot.data(), b.pageable.data(), slot.size()); }), b.device); }},
  {"sink", {3, 3, 2}, [](B& b) {
     b.gpu.download(b.device, ferry::sink<byte>([&](std::span<const byte> slot, std::size_t at) { std::ranges::copy(slot, &b.pageable[at]); })); }},
  {"for_each_chunk", {3, 2, 2}, [](B& b) {
     b.gpu.for_each_chunk(ferry::inputs(b.pinned), ferry::outputs(b.pageable), {.varying = true, .in_order = true}, [&](auto& chunk) {
       b.raw->copy(chunk.stream, std::get<0>(chunk.in).data(), std::get<0>(chunk.out).data(), chunk.size);
       chunk.keep(chunk.size);
     }); }},
};

template <class B>
const std::vector<operation<B>> the_rest{
  {"zeros", {0, 1, 2}, [](B& b) { b.device = b.gpu.template zeros<byte>(length); }},
  {"clone", {4, 1, 2}, [](B& b) { b.device = b.gpu.clone(b.spare); }},
  {"copy", {4, 1, 2}, [](B& b) { b.gpu.copy(b.spare, b.device); }},
  {"fill", {7, 1, 2}, [](B& b) { b.gpu.fill(ferry::view_as<std::array<byte, 320>>(b.device), [] { std::array<byte, 320> v{}; v.fill(7); return v; }()); }},
  {"pitched fill and copy", {5, 1, 2}, [](B& b) {
     auto image = b.gpu.template allocate_pitched<byte>(B::rows(b.device, wide).extent());
     b.gpu.fill(image, 5);
     b.gpu.copy(image, B::rows(b.device, wide)); }},
  {"strided fill", {8, 1, 2}, [](B& b) { b.gpu.fill(b.spare_ends, 8); b.gpu.copy(b.spare, b.device); }},
  {"allocate_pinned", {3, 1, 2}, [](B& b) { static_cast<void>(b.gpu.template allocate_pinned<int>(9)); }},
  {"pin", {1, 1, 2}, [](B& b) { const auto guard = b.gpu.pin(b.pageable); b.gpu.upload(b.pageable, b.device); }},
  {"release and adopt", {3, 1, 2}, [](B& b) {
     const auto [data, size, deleter] = b.gpu.clone(b.spare).release();
     const std::unique_ptr<byte, const std::function<void(void*)>&> own{data, deleter};
     static_cast<void>(b.gpu.adopt(data, size, [](void*) {})); }},
  {"fork", {4, 1, 2}, [](B& b) {
     auto side = b.gpu.fork();
     auto between = b.gpu.clone(b.spare);
     side.wait(b.gpu.record());
     side.copy(between, b.device);
     between = {};
     b.gpu.wait(side.stream());
     side.record().wait(); }},
  {"a stranger", {6, 1, 2}, [](B& b) { typename B::engine_type other{b.foreign.get(), {}, some_staging{ferry::staging::ring<>::plan_for}}; other.fill(b.device, 6); }},
  {"used_on", {0, 1, 2}, [](B& b) { b.device.used_on(b.foreign.get()); b.device = {}; b.gpu.synchronize(); }},
  {"warm_up and trim", {3, 1, 2}, [](B& b) { b.gpu.warm_up(); static_cast<void>(b.gpu.clone(b.spare)); b.gpu.trim(); }},
};
// clang-format on

enum class fault { backend, memory, device, allocation, thread_start };

countdown& countdown_of(fault kind) {
  if (kind == fault::allocation) return until_allocation_fails();
  return kind == fault::thread_start ? until_thread_start_fails()
                                     : driver_faults::get().until_failure;
}

/// Runs the operation with the fault after `successes`. False if it needed no more than those.
template <class Bench>
bool survives(const operation<Bench>& tried, fault kind, std::size_t successes,
              some_staging staging, bool checked) {
  BOOST_TEST_INFO_SCOPE(tried.name << ", fault " << static_cast<int>(kind) << " after "
                                   << successes);
  std::optional<ferry::testing::checker> check;
  if (checked) check.emplace();
  std::optional<expected_leak> after_a_fault;
  if (kind == fault::device) after_a_fault.emplace();
  driver_faults& driver = driver_faults::get();
  driver.handed_out = 0;
  driver.fail = [&] {
    if (kind == fault::device) check->fault_device();
    const auto unless_sticky =
        kind == fault::memory ? ferry::errc::out_of_memory : ferry::errc::backend_failure;
    ferry::detail::fail(kind == fault::device ? ferry::errc::device_fault : unless_sticky,
                        "planted");
  };
  countdown& left = countdown_of(kind);
  bool struck = false;
  {
    Bench b{staging, kind == fault::thread_start ? 4U : 1U};
    const hold busy{b.gpu.stream(), std::chrono::milliseconds{checked ? 0 : 1}};
    std::optional<ferry::error> thrown;
    left.left = successes;
    try {
      tried.run(b);
    } catch (const ferry::error& failure) {
      thrown = failure;
    }
    struck = std::exchange(left.left, countdown::never) == countdown::never;
    BOOST_TEST((struck || !thrown));
    if (thrown) BOOST_TEST(std::string_view{thrown->what()}.starts_with("ferry"), thrown->what());

    // Whatever still touches a borrowed range now crashes, races or shows.
    ::mprotect(b.pageable.data(), length, PROT_NONE);
    ferry::testing::writes(b.pinned);
    const bytes pinned{b.pinned.begin(), b.pinned.end()};
    const bool usable = ferry::detail::attempt([&] { b.gpu.synchronize(); }) ||
                        ferry::detail::attempt([&] { b.gpu.synchronize(); });
    ::mprotect(b.pageable.data(), length, PROT_READ | PROT_WRITE);
    BOOST_TEST(same(b.pinned, pinned));
    if (kind == fault::device && struck) {
      if (thrown) BOOST_TEST(!thrown->recoverable());
      FERRY_CHECK_ERROR(b.gpu.synchronize(), device_fault, "ferry::synchronize");
    } else {
      BOOST_TEST(usable);
      if (thrown) {
        b.reset();
        tried.run(b);
      }
      BOOST_TEST(same(b.contents(), tried.leaves));
    }
  }
  if (kind != fault::device) BOOST_TEST(driver.handed_out == 0);
  if (check) BOOST_TEST(check->report() == "");
  return struck;
}

template <class Bench>
void each_in_turn(const std::vector<operation<Bench>>& operations, fault kind, bool checked,
                  some_staging staging = {ferry::staging::ring<>::plan_for}) {
  std::size_t faults = 0;
  for (const operation<Bench>& tried : operations) {
    for (std::size_t successes = 0; survives(tried, kind, successes, staging, checked); ++successes)
      ++faults;
  }
  BOOST_TEST(faults != 0U);
  BOOST_TEST_MESSAGE(faults << " faults");
}

template <class Backend>
void everywhere(fault kind, bool checked) {
  using usual = bench<Backend>;
  each_in_turn(transfers<usual>, kind, checked);
  each_in_turn(the_rest<usual>, kind, checked);
}

}  // namespace

FERRY_UNCHECKED_TEST(each_backend_call_fails) {
  everywhere<Backend>(fault::backend, !is_gpu<Backend>);
}

FERRY_UNCHECKED_TEST(each_host_allocation_fails) { everywhere<Backend>(fault::allocation, false); }

FERRY_UNCHECKED_TEST(each_thread_start_fails) { everywhere<Backend>(fault::thread_start, false); }

BOOST_AUTO_TEST_CASE(each_backend_call_runs_out_of_memory) {
  everywhere<ferry::backend::host>(fault::memory, true);
}

BOOST_AUTO_TEST_CASE(the_device_faults_at_each_backend_call) {
  everywhere<ferry::backend::host>(fault::device, true);
}

BOOST_AUTO_TEST_CASE(with_other_policies) {
  using usual = bench<ferry::backend::host>;
  using reserved = bench<ferry::backend::host, ferry::allocator::arena>;
  each_in_turn(transfers<usual>, fault::backend, true, {ferry::staging::callback<>::plan_for});
  each_in_turn(transfers<usual>, fault::backend, true, {ferry::staging::direct::plan_for});
  each_in_turn(the_rest<reserved>, fault::backend, true);
  each_in_turn(the_rest<reserved>, fault::allocation, false);
}

BOOST_AUTO_TEST_CASE(a_stream_that_gets_no_thread_is_an_error) {
  until_thread_start_fails().left = 0;
  FERRY_CHECK_ERROR(engine<ferry::backend::host>{}, backend_failure, "ferry::engine", "no thread");
}

BOOST_AUTO_TEST_SUITE_END()
