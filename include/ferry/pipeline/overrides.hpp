#pragma once

// The policies that a pipeline has instead of its engine's.

#include <ferry/allocator/detail/make_manager.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/engine/policies.hpp>
#include <ferry/pipeline/detail/job_rules.hpp>
#include <ferry/pipeline/detail/scratch_pool.hpp>
#include <ferry/staging/detail/any_staging.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// Marks an axis on which the pipeline uses the engine's policy.
template <class Axis>
struct inherited {
  using axis = Axis;
};

template <class Policy>
using why_no_override =
    unless<on_axis<Policy, streams::axis> || on_axis<Policy, staging::axis> ||
               on_axis<Policy, allocator::axis>,
           because::a_pipeline_overrides_only_streams_staging_and_allocator<Policy>>;

template <class... Policies>
using why_no_overrides =
    decltype(first_of(why_no_policies<Policies...>{}, why_no_override<Policies>{}...));

/// The address of this variable identifies `T`, without RTTI.
template <class T>
inline char type_tag = 0;

template <class Streams, class Staging, class Allocator>
class overrides {
 public:
  template <class Instance>
  static constexpr bool has = is_one_of<Instance, Streams, Staging, Allocator>;

  template <class... Instances>
  explicit overrides(Instances&... given)
      : streams_{instance_of<Streams>(given...)}, staging_{instance_of<Staging>(given...)} {
    if constexpr (is_one_of<Allocator, Instances...>) {
      static_assert(std::copy_constructible<Allocator>,
                    "ferry: each engine gets a copy of a pipeline's allocator");
      allocator_ = std::make_shared<const Allocator>(instance_of<Allocator>(given...));
    } else {
      static_assert(std::is_default_constructible_v<Allocator>,
                    "ferry: this policy has no default constructor: pass one to the pipeline");
    }
  }

  void apply([[maybe_unused]] job_rules& rules) const {
    if constexpr (streams_policy<Streams>) rules.streams = &streams_;
    if constexpr (staging_policy<Staging>) rules.staging = &staging_;
    if constexpr (allocator_policy<Allocator>)
      rules.allocator = {&type_tag<Allocator>, allocator_, &make_allocator};
  }

 private:
  static std::unique_ptr<any_allocator> make_allocator([[maybe_unused]] const void* instance,
                                                       const engine_state& engine) {
    const auto erase = [&](Allocator policy) {
      return erase_allocator(std::move(policy), engine.shared->device, engine.shared->sizes);
    };
    if constexpr (std::copy_constructible<Allocator>) {
      if (instance != nullptr) return erase(*static_cast<const Allocator*>(instance));
    }
    if constexpr (std::is_default_constructible_v<Allocator>) {
      return erase(Allocator{});
    } else {
      return nullptr;  // the constructor demands an instance
    }
  }

  std::conditional_t<streams_policy<Streams>, erased_streams<Streams>, Streams> streams_;
  std::conditional_t<staging_policy<Staging>, erased_staging<Staging>, Staging> staging_;
  std::shared_ptr<const Allocator> allocator_;
};

// A class, so that an error in `pipeline` does not print all of this.
template <class... Policies>
struct sorted_overrides {
  using type = overrides<policy_or<inherited<streams::axis>, Policies...>,
                         policy_or<inherited<staging::axis>, Policies...>,
                         policy_or<inherited<allocator::axis>, Policies...>>;
};

/// For a pipeline with no policies. Its short name keeps most compiler errors readable.
struct no_overrides {
  template <class Instance>
  static constexpr bool has = false;

  static void apply(job_rules&) noexcept {}
};

template <>
struct sorted_overrides<> {
  using type = no_overrides;
};

}  // namespace detail

/// A `policy_list` of streams, staging and allocator policies.
template <class... Policies>
concept pipeline_policy_list = detail::accepted<detail::why_no_overrides<Policies...>>;

}  // namespace ferry
