#pragma once

#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/testing/detail/shadow.hpp>
#include <ferry/testing/detail/vector_clock.hpp>
#include <ferry/testing/finding.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ferry::detail {

/// A checker's findings. One with the kind and the two source locations of another is dropped.
class race_report {
 public:
  explicit race_report(std::uint64_t seed) noexcept : seed_{seed} {}

  static std::string text_of(const testing::operation& done) {
    if (done.where.line() == 0) return done.name;
    // A destructor has no source location, so it is given that of the last call.
    const char* const link = std::string_view{done.name} == "free" ? " after " : " at ";
    return join(done.name, link, done.where.file_name(), ":", done.where.line());
  }

  void add(testing::flaw kind, const testing::operation& first, const testing::operation& second,
           const std::string& what) {
    if (!known_.insert(join(static_cast<int>(kind), text_of(first), "|", text_of(second))).second)
      return;
    found_.push_back({kind, first, second, join(what, " (seed ", seed_, ")")});
  }

  std::vector<testing::finding> take() {
    known_.clear();
    return std::exchange(found_, {});
  }

 private:
  std::uint64_t seed_;
  std::set<std::string> known_;
  std::vector<testing::finding> found_;
};

/// Checks each access against the history of its bytes. Accesses arrive in the order that they run,
/// which never contradicts their clocks, so a race is found whichever side ran first.
class race_detector {
 public:
  explicit race_detector(std::uint64_t seed) : findings{seed} {}

  void check(const access_record& now, const vector_clock& clock, const void* data,
             std::size_t bytes) {
    history.for_each(data, bytes, [&, this](std::uintptr_t begin, shadow::cell& cell) {
      const shadow::lifetime_event* const lifetime = cell.lifetime_event_at(clock[host_actor]);
      if (now.role == access_record::purpose::data && lifetime != nullptr && !lifetime->alive) {
        findings.add(testing::flaw::use_after_free, lifetime->by, now.by,
                     join("use after free: ", describe(now), " a buffer that is gone since ",
                          race_report::text_of(lifetime->by)));
        return;
      }
      bool raced = false;
      for (const access_record& earlier : cell.uses) {
        if (earlier.precedes(now, clock) ||
            (earlier.kind == access::read && now.kind == access::read))
          continue;
        raced = true;
        report_race(earlier, now, begin, cell.end - begin);
      }
      if (now.kind == access::write) {
        cell.unwritten = now.role == access_record::purpose::allocation;
      } else if (cell.unwritten && !raced && still_poisoned(begin, cell.end)) {
        findings.add(testing::flaw::uninitialised_read, now.by, {},
                     join("uninitialised read: ", describe(now), " ", cell.end - begin,
                          " bytes of device memory that nothing has written"));
      }
      cell.add(now, clock);
    });
  }

  /// Fills new device memory with a pattern, so that a write that no task declared can be seen.
  static void poison(std::byte* data, std::size_t bytes) noexcept {
    std::memset(data, std::to_integer<int>(poison_byte), bytes);
  }

  shadow history;
  race_report findings;

 private:
  static constexpr std::byte poison_byte{0xA7};

  /// It looks for a run of the pattern, because a real write may contain a few such bytes.
  static bool still_poisoned(std::uintptr_t begin, std::uintptr_t end) noexcept {
    const auto run = static_cast<std::ptrdiff_t>(std::min<std::size_t>(end - begin, 8));
    return std::search_n(pointer_to(begin), pointer_to(end), run, poison_byte) != pointer_to(end);
  }

  static std::string describe(const access_record& done) {
    const std::string who = race_report::text_of(done.by);
    if (done.role == access_record::purpose::deallocation) return who + " gives back";
    if (done.role != access_record::purpose::data) return who + " takes";
    return who + (done.kind == access::write ? " writes" : " reads");
  }

  void report_race(const access_record& ran_first, const access_record& ran_second,
                   std::uintptr_t address, std::size_t bytes) {
    const bool in_order = ran_first.issued <= ran_second.issued;
    const access_record& first = in_order ? ran_first : ran_second;
    const access_record& second = in_order ? ran_second : ran_first;
    const bool of_data =
        first.role == access_record::purpose::data && second.role == access_record::purpose::data;
    const bool remote = host_runtime::get().known.locate(pointer_to(address)).kind == space::device;
    findings.add(
        of_data ? testing::flaw::race : testing::flaw::use_after_free, first.by, second.by,
        join(of_data ? "race: " : "use after free: ", describe(first), " ", bytes, " bytes of ",
             remote ? "device" : "host", " memory, and ", describe(second), " them, in no order"));
  }
};

}  // namespace ferry::detail
