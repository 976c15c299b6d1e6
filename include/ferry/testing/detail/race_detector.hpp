#pragma once

#include <ferry/backend/detail/host/runtime.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/testing/detail/race_report.hpp>
#include <ferry/testing/detail/shadow.hpp>
#include <ferry/testing/detail/vector_clock.hpp>
#include <ferry/testing/finding.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace ferry::detail {

/// Judges each access against the history of its bytes. Accesses come in the order that they run,
/// which never contradicts their clocks, so a race shows whichever side ran first.
class race_detector {
 public:
  explicit race_detector(std::uint64_t seed) : findings{seed} {}

  void judge(const use& now, const vector_clock& clock, const void* data, std::size_t bytes) {
    history.for_each(data, bytes, [&, this](std::uintptr_t begin, shadow::cell& cell) {
      const shadow::turn* const life = cell.turn_at(clock[host_actor]);
      if (now.is_for == use::purpose::data && life != nullptr && !life->alive) {
        findings.add(testing::flaw::use_after_free, life->by, now.by,
                     join("use after free: ", deed(now), " a buffer that is gone since ",
                          race_report::text_of(life->by)));
        return;
      }
      bool raced = false;
      for (const use& earlier : cell.uses) {
        if (earlier.precedes(now, clock) ||
            (earlier.kind == access::read && now.kind == access::read))
          continue;
        raced = true;
        report_race(earlier, now, begin, cell.end - begin);
      }
      if (now.kind == access::write) {
        cell.unwritten = now.is_for == use::purpose::allocation;
      } else if (cell.unwritten && !raced && still_poisoned(begin, cell.end)) {
        findings.add(testing::flaw::uninitialised_read, now.by, {},
                     join("uninitialised read: ", deed(now), " ", cell.end - begin,
                          " bytes of device memory that nothing has written"));
      }
      cell.add(now, clock);
    });
  }

  /// Marks new device memory, so that a write shows even if its task did not declare it.
  static void poison(std::byte* data, std::size_t bytes) noexcept {
    std::memset(data, std::to_integer<int>(poison_byte), bytes);
  }

  shadow history;
  race_report findings;

 private:
  static constexpr std::byte poison_byte{0xA7};

  /// A few bytes may have been written with that very value.
  static bool still_poisoned(std::uintptr_t begin, std::uintptr_t end) noexcept {
    const auto run = static_cast<std::ptrdiff_t>(std::min<std::size_t>(end - begin, 8));
    return std::search_n(pointer_to(begin), pointer_to(end), run, poison_byte) != pointer_to(end);
  }

  static std::string deed(const use& done) {
    const std::string who = race_report::text_of(done.by);

    if (done.is_for == use::purpose::deallocation) return who + " gives back";
    if (done.is_for != use::purpose::data) return who + " takes";
    return who + (done.kind == access::write ? " writes" : " reads");
  }

  void report_race(const use& ran_first, const use& ran_second, std::uintptr_t address,
                   std::size_t bytes) {
    const bool in_order = ran_first.issued <= ran_second.issued;
    const use& first = in_order ? ran_first : ran_second;
    const use& second = in_order ? ran_second : ran_first;
    const bool of_data = first.is_for == use::purpose::data && second.is_for == use::purpose::data;
    const bool remote = host_runtime::get().known.locate(pointer_to(address)).kind == space::device;
    findings.add(
        of_data ? testing::flaw::race : testing::flaw::use_after_free, first.by, second.by,
        join(of_data ? "race: " : "use after free: ", deed(first), " ", bytes, " bytes of ",
             remote ? "device" : "host", " memory, and ", deed(second), " them, in no order"));
  }
};

}  // namespace ferry::detail
