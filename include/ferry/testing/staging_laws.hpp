#pragma once

// The laws of a staging policy's plans, for any test framework.

#include <ferry/core/error.hpp>
#include <ferry/staging/policy.hpp>

#include <cstddef>
#include <string>

namespace ferry {
namespace detail {

template <staging_policy Policy>
const char* law_broken_by_plan(const Policy& policy, const staging::request& transfer) {
  const staging::plan plan = policy.plan_for(transfer);
  const staging::plan again = policy.plan_for(transfer);
  if (plan.via < staging::method::driver || plan.via > staging::method::callback)
    return "a plan names no method";
  if (plan.chunk_bytes == 0) return "a plan has empty chunks";
  if (plan.via != staging::method::driver && plan.staging_bytes < plan.chunk_bytes)
    return "a plan's staging does not hold one chunk";
  // If plans varied, a dry run could not predict the memory of a real run.
  if (plan.via != again.via || plan.chunk_bytes != again.chunk_bytes ||
      plan.staging_bytes != again.staging_bytes)
    return "one request got two plans";
  return nullptr;
}

/// Tries every kind of request of that size.
template <staging_policy Policy>
const char* law_broken_at_size(const Policy& policy, std::size_t bytes) {
  for (const std::size_t threads : {0U, 1U, 2U, 3U, 4U, 8U, 16U}) {
    for (unsigned kind = 0; kind < 32; ++kind) {
      const auto has = [kind](unsigned bit) { return (kind & bit) != 0; };
      const staging::request transfer{bytes, has(1), has(2), has(4), has(8), has(16), threads};
      if (!transfer.uploads && !transfer.downloads) continue;
      if (threads != 0 && transfer.alone != (threads == 1)) continue;
      if (const char* law = law_broken_by_plan(policy, transfer)) return law;
    }
  }
  return nullptr;
}

}  // namespace detail

namespace testing {

/// Gives `policy` every kind of request, from one byte to a pebibyte. Returns the first law of
/// `staging_policy` that it breaks, or an empty string.
template <staging_policy Policy>
  requires detail::has_plan_for<Policy>
[[nodiscard]] std::string broken_staging_law(const Policy& policy) {
  for (std::size_t power = 2; power <= std::size_t{1} << 50; power *= 2) {
    for (const std::size_t bytes : {power - 1, power, power + 1}) {
      if (const char* law = detail::law_broken_at_size(policy, bytes))
        return detail::join(law, " (", bytes, " bytes)");
    }
  }
  return {};
}

}  // namespace testing
}  // namespace ferry
