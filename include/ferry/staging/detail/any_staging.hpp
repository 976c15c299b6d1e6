#pragma once

#include <ferry/core/detail/declaring_class.hpp>
#include <ferry/staging/callback.hpp>
#include <ferry/staging/policy.hpp>
#include <ferry/staging/ring.hpp>

#include <type_traits>
#include <utility>

namespace ferry::detail {

/// A staging policy, with its type erased.
class any_staging {
 public:
  virtual ~any_staging() = default;
  /// It gives the sizes for the work that `run` is not given: async calls, and chunks with no
  /// slots.
  [[nodiscard]] virtual staging::plan plan_for(staging::request what) const = 0;
  virtual staging::method run(staging::transfer& work, staging::resources& with) const = 0;
};

template <auto Member>
struct member_constant {};

/// Whether `Policy` inherits `run` from a class that has another `plan_for` than `Policy` has.
template <class Policy>
constexpr bool overrides_plan_for() {
  if constexpr (has_plan_for<Policy> && requires { typename declaring_class<&Policy::run>; }) {
    using base = declaring_class<&Policy::run>;
    return !std::is_same_v<base, Policy> && has_plan_for<base> && !requires {
      requires std::is_same_v<member_constant<&Policy::plan_for>, member_constant<&base::plan_for>>;
    };
  } else {
    return false;
  }
}

template <class Policy>
struct erased_staging final : any_staging {
  explicit erased_staging(Policy given) : policy{std::move(given)} {}

  [[nodiscard]] staging::plan plan_for(staging::request what) const override {
    if constexpr (has_plan_for<Policy>) {
      return policy.plan_for(what);
    } else {
      return staging::ring<>::plan_for(what);
    }
  }

  staging::method run(staging::transfer& work, staging::resources& with) const override {
    if constexpr (staging_strategy<Policy> && !overrides_plan_for<Policy>()) {
      return policy.run(work, with);
    } else {
      const staging::plan plan = policy.plan_for(with.request());
      if (plan.via == staging::method::ring) return ring_scheduler::run(work, with, plan);
      if (plan.via == staging::method::callback) return callback_scheduler<>::run(work, with, plan);
      static_cast<void>(with.chunk_bytes(plan));  // which refuses empty chunks
      return staging::method::driver;
    }
  }

  Policy policy;
};

}  // namespace ferry::detail
