#pragma once

#include <ferry/core/error.hpp>
#include <ferry/testing/finding.hpp>

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ferry::detail {

/// A checker's findings, each once for its kind and its two places.
class race_report {
 public:
  explicit race_report(std::uint64_t seed) noexcept : seed_{seed} {}

  static std::string text_of(const testing::operation& done) {
    if (done.where.line() == 0) return done.name;
    // A destructor has no place of its own.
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

}  // namespace ferry::detail
