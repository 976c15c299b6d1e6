#pragma once

#include <ferry/staging/policy.hpp>

#include <utility>

namespace ferry::detail {

/// A staging policy, with its type erased.
class planner {
 public:
  virtual ~planner() = default;
  [[nodiscard]] virtual staging::plan plan_for(staging::request transfer) const = 0;
};

template <class Staging>
struct erased_staging final : planner {
  explicit erased_staging(Staging given) : policy{std::move(given)} {}
  [[nodiscard]] staging::plan plan_for(staging::request transfer) const override {
    return policy.plan_for(transfer);
  }

  Staging policy;
};

}  // namespace ferry::detail
