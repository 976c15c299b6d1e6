// The checker catches each planted bug under every seed, and passes the program that mends it.

#include "support/support.hpp"

#include <ferry/testing/checker.hpp>

#include <array>
#include <set>
#include <source_location>
#include <thread>

BOOST_AUTO_TEST_SUITE(testing_checker)

using namespace test;
using ferry::backend::host;
using ferry::testing::checker;
using ferry::testing::flaw;
using ferry::testing::reads;
using ferry::testing::writes;

namespace {

struct scene {
  engine<host> gpu;
  engine<host> side = gpu.fork();
  host::stream foreign;
  std::vector<int> pageable = std::vector<int>(1000, 1);
  ferry::pinned_buffer<int> pinned = gpu.allocate_pinned<int>(1000);
  ferry::device_buffer<int> device = gpu.to_device(pageable);
  ferry::device_buffer<int> other = gpu.clone(device);
  ferry::detail::driver_ptr raw = host::open(std::nullopt, std::nullopt);
};

/// `program(scene, mended)`. A race cannot hide from any seed unless a poll has ordered it.
void catches(flaw kind, std::string_view text, void (*program)(scene&, bool),
             std::uint64_t seeds = 6) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    for (const bool mended : {false, true}) {
      if (!mended && seed >= seeds) continue;
      BOOST_TEST_INFO_SCOPE(text << ", seed " << seed << ", mended " << mended);
      checker check{seed};
      scene all;
      all.gpu.synchronize();
      program(all, mended);
      const auto found = check.findings();
      if (mended) {
        BOOST_TEST(found.empty(), (found.empty() ? "" : found.front().text));
      } else {
        BOOST_TEST(std::ranges::any_of(found,
                                       [&](const auto& each) {
                                         return each.kind == kind &&
                                                each.text.find(text) != std::string::npos;
                                       }),
                   (found.empty() ? "nothing was found" : found.front().text));
      }
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(races_between_streams) {
  catches(flaw::race, "download at", [](scene& s, bool mended) {
    s.gpu.upload(s.pageable, s.device);
    if (mended) s.side.wait(s.gpu.record());
    s.side.download(s.device, s.pinned);
  });
  catches(flaw::race, "reads 4000 bytes of device memory, and fill", [](scene& s, bool mended) {
    s.side.copy(s.device, s.other);
    if (mended) s.gpu.wait(s.side.stream());
    s.gpu.fill(s.device, 2);
  });
  catches(flaw::race, "writes 4 bytes", [](scene& s, bool mended) {
    s.gpu.fill(s.device.subspan(0, 500), 2);
    s.side.fill(s.device.subspan(mended ? 500 : 499), 3);
  });
  catches(flaw::race, "fill", [](scene& s, bool mended) {
    const ferry::event early = s.gpu.record();
    s.gpu.fill(s.device, 2);
    s.side.wait(mended ? s.gpu.record() : early);
    s.side.copy(s.device, s.other);
  });
  catches(flaw::race, "submit", [](scene& s, bool mended) {
    ferry::write_batch patches;
    for (std::size_t i = 0; i < 100; ++i) patches.write(std::array{7}, s.device.subspan(10 * i));
    s.gpu.submit(patches);
    s.side.fill(s.device.subspan(mended ? 991 : 990), 3);
  });
  catches(flaw::race, "fill", [](scene& s, bool mended) {
    const auto image = ferry::device_pitched<int>(s.device, {10, 100}, ferry::pitch_bytes{40});
    s.gpu.fill(image.subview({}, {5, 100}), 2);
    s.side.fill(image.subview({.x = mended ? 5 : 4}, {5, 100}), 3);
  });
  catches(flaw::race, "your code", [](scene& s, bool mended) {
    s.gpu.fill(s.device, 2);
    if (mended) s.gpu.record().wait();
    host::enqueue(s.foreign, [&s] { reads(s.device); });
    s.gpu.wait(s.foreign);
  });
}

BOOST_AUTO_TEST_CASE(races_with_the_host) {
  catches(flaw::race, "host memory, and your code", [](scene& s, bool mended) {
    ferry::pending result = s.gpu.download_async(s.device, s.pageable);
    if (mended) result.wait();
    reads(s.pageable);
  });
  catches(flaw::race, "download_async", [](scene& s, bool mended) {
    const ferry::pending result = s.gpu.download_async(s.device, s.pinned);
    while (mended && !result.ready()) {
    }
    s.gpu.upload(s.pinned, s.other);
  });
  catches(flaw::race, "submit_async", [](scene& s, bool mended) {
    ferry::write_batch borrowing;
    borrowing.write(ferry::borrow(s.pageable), s.device);
    const ferry::pending sent = s.gpu.submit_async(borrowing);
    if (mended) s.gpu.synchronize();
    s.side.download(s.other, s.pageable);
  });
}

BOOST_AUTO_TEST_CASE(a_source_that_changes_while_pending) {
  catches(
      flaw::changed_source, "upload_async",
      [](scene& s, bool mended) {
        ferry::pending sent = s.gpu.upload_async(s.pageable, s.device);
        if (mended) sent.wait();
        s.pageable[999] = 5;
      },
      1);
}

BOOST_AUTO_TEST_CASE(use_after_free) {
  catches(flaw::use_after_free, "gone since free after", [](scene& s, bool mended) {
    const ferry::device_span<int> stale{s.device.data(), s.device.size()};
    if (!mended) s.device = {};
    host::enqueue(s.gpu.stream(), [stale] { writes(stale); });
  });
  catches(flaw::use_after_free, "gives back", [](scene& s, bool mended) {
    host::enqueue(s.foreign, [view = s.device.view()] { reads(view); });
    if (mended) s.device.used_on(s.foreign);
    s.device = {};
    s.gpu.trim();
  });
  catches(flaw::use_after_free, "takes", [](scene& s, bool mended) {
    engine<host, ferry::allocator::arena> own{ferry::options{.device_budget = mib}};
    auto first = own.zeros<int>(100);
    own.synchronize();
    host::enqueue(s.foreign, [view = first.view()] { reads(view); });
    if (mended) first.used_on(s.foreign);
    first = {};
    first = own.allocate<int>(100);
  });
  catches(flaw::use_after_free, "host memory", [](scene& s, bool mended) {
    s.raw->copy(s.foreign, s.pinned.data(), s.device.data(), 4);
    if (mended) s.pinned.used_on(s.foreign);
    s.pinned = {};
    s.gpu.trim();
    s.gpu.wait(s.foreign);
  });
}

BOOST_AUTO_TEST_CASE(reads_of_what_nothing_wrote) {
  catches(flaw::uninitialised_read, "4 bytes", [](scene& s, bool mended) {
    auto fresh = s.gpu.allocate<int>(mended ? 1000 : 1001);
    s.gpu.upload(s.pageable, fresh);
    static_cast<void>(s.gpu.to_host(fresh));
  });
  catches(flaw::uninitialised_read, "copy", [](scene& s, bool mended) {
    s.device = {};
    auto reused = s.gpu.allocate<int>(1000);
    // A write counts even where its task does not declare it.
    if (mended)
      host::enqueue(s.gpu.stream(), [data = reused.data()] { std::fill_n(data, 1000, 0); });
    s.gpu.copy(reused, s.other);
  });
}

BOOST_AUTO_TEST_CASE(what_cuda_leaves_undefined) {
  catches(flaw::race, "submit", [](scene& s, bool mended) {
    ferry::write_batch promised{ferry::disjoint};
    promised.write_blocks(s.pinned, std::array{0, 1, 2, 3, 4}, s.device,
                          std::array{9, 7, 5, 3, mended ? 1 : 9}, 8);
    s.gpu.submit(promised);
  });
  catches(flaw::race, "in no order", [](scene& s, bool mended) {
    s.raw->copy(s.gpu.stream(), s.device.data(), s.device.data() + (mended ? 2 : 1), 8);
  });
  catches(flaw::misuse, "kernel", [](scene& s, bool mended) {
    s.raw->fill(s.gpu.stream(), mended ? s.pinned.data() : s.pageable.data(), 4,
                std::array{std::byte{1}});
  });
  catches(flaw::misuse, "may not call", [](scene& s, bool mended) {
    host::enqueue(s.foreign, [&s, mended] {
      if (!mended) s.side.fill(s.device, 1);
    });
  });
}

BOOST_AUTO_TEST_CASE(what_cuda_refuses) {
  checker check;
  scene s;
  const ferry::stream_ref stream = s.gpu.stream();
  const std::array<const void*, 2> from{s.pinned.data(), s.pinned.data()};
  const std::array<void*, 2> to{s.device.data(), s.other.data()};
  using sizes = std::array<std::size_t, 2>;
  FERRY_CHECK_ERROR(s.raw->copy(stream, from[0], to[0], 4001), invalid_argument, "crosses");
  FERRY_CHECK_ERROR(s.raw->copy_all(stream, from, to, sizes{4, 0}), invalid_argument, "empty");
  FERRY_CHECK_ERROR(s.raw->copy_rows(stream, from[0], 4, to[0], 8, 8, 2), invalid_argument,
                    "pitch");
  FERRY_CHECK_ERROR(s.raw->allocate(0), invalid_argument, "one byte");
  const auto captured = [&](auto call) {
    return check.capture(stream, [&] { ferry::detail::attempt(call); });
  };
  FERRY_CHECK_ERROR(captured([&] { s.raw->synchronize(stream); }), backend_failure, "spoiled");
  const ferry::detail::recorded_event outside{s.raw, s.foreign};
  FERRY_CHECK_ERROR(captured([&] { s.raw->wait(stream, outside.handle()); }), backend_failure,
                    "outside");
  // The batch call fails, and the graph goes without it.
  s.pinned[0] = 9;
  captured([&] { s.raw->copy_all(stream, from, to, sizes{4, 4}); }).launch(stream);
  BOOST_TEST(s.gpu.to_host(s.device)[0] == 1);
  FERRY_CHECK_ERROR(checker{}, invalid_argument, "another");
}

BOOST_AUTO_TEST_CASE(a_finding_names_both_calls_and_their_lines) {
  checker check{7};
  scene s;
  s.gpu.synchronize();
  const unsigned line = std::source_location::current().line();
  s.gpu.fill(s.device, 2);
  s.side.copy(s.device, s.other);
  const auto found = check.findings();
  BOOST_TEST_REQUIRE(found.size() == 1U);
  const auto at = [&](unsigned later) {
    return ferry::detail::join(" at ", __FILE__, ":", line + later);
  };
  BOOST_TEST(found[0].text == "race: fill" + at(1) +
                                  " writes 4000 bytes of device memory, and copy" + at(2) +
                                  " reads them, in no order (seed 7)");
  BOOST_TEST(found[0].first.name == "fill");
  BOOST_TEST(found[0].second.where.line() == line + 2);
  BOOST_TEST(check.findings().empty());
}

BOOST_AUTO_TEST_CASE(seeds_give_every_legal_order_and_repeat_it) {
  const auto order_by = [](std::uint64_t seed) {
    checker check{seed};
    scene s;
    std::string order;
    const auto say = [&](engine<host>& on, char step) {
      host::enqueue(on.stream(), [&order, step] { order += step; });
    };
    say(s.gpu, 'a');
    say(s.gpu, 'b');
    say(s.side, 'x');
    order += '.';
    s.side.wait(s.gpu.record());
    say(s.side, 'y');
    s.side.synchronize();
    return order;
  };
  BOOST_TEST(order_by(0) == ".xaby");
  BOOST_TEST(order_by(1) == "abx.y");
  std::set<std::string> seen;
  for (std::uint64_t seed = 2; seed < 200; ++seed) {
    std::string order = order_by(seed);
    if (seed < 20) BOOST_TEST(order == order_by(seed));
    std::erase(order, '.');
    seen.insert(order);
  }
  BOOST_TEST((seen == std::set<std::string>{"abxy", "axby", "xaby"}));
}

BOOST_AUTO_TEST_CASE(a_wait_for_a_held_stream_lasts_until_another_thread_releases_it) {
  checker check{1};
  scene s;
  host::hold gate{s.gpu.stream()};
  s.gpu.fill(s.device, 2);
  const ferry::event filled = s.gpu.record();
  for (int poll = 0; poll < 2000; ++poll) BOOST_TEST_REQUIRE(!filled.ready());
  const std::jthread releaser{[&] { gate.release(); }};
  BOOST_TEST(all_are(s.gpu.to_host(s.device), 2));
}

BOOST_AUTO_TEST_CASE(many_readers_in_one_task_are_remembered_as_one) {
  ferry::detail::shadow::cell row;
  const ferry::detail::vector_clock clock;
  for (std::size_t part = 1; part <= 100; ++part) row.add({.by = {}, .part = part}, clock);
  BOOST_TEST(row.uses.size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
