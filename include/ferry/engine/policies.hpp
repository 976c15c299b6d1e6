#pragma once

// Sorts a list of policies by axis, and says what is wrong with a bad list.

#include <ferry/allocator/adaptor.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/executor/policy.hpp>
#include <ferry/fusion/policy.hpp>
#include <ferry/pinned/policy.hpp>
#include <ferry/staging/resources.hpp>
#include <ferry/streams/policy.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Policy, class Axis>
concept on_axis = std::is_same_v<typename Policy::axis, Axis>;

template <class Default, class... Policies>
struct find_policy : std::type_identity<Default> {};

template <class Default, class First, class... Rest>
struct find_policy<Default, First, Rest...>
    : std::conditional_t<on_axis<First, typename Default::axis>, std::type_identity<First>,
                         find_policy<Default, Rest...>> {};

/// The policy on `Default`'s axis: one of `Policies`, else `Default`.
template <class Default, class... Policies>
using policy_or = typename find_policy<Default, Policies...>::type;

template <class Policy>
constexpr auto diagnose_backend() {
  if constexpr (backend_policy<Policy>) {
    return fine{};
  } else if constexpr (!opens_a_device<Policy>) {
    return because::backend_policy_needs_open_and_runs_kernels<Policy>{};
  } else {
    using D = opened_by<Policy>;
    return first_of(
        unless<(std::is_object_v<D> && std::move_constructible<D>),
               because::open_must_return_a_movable_device_by_value<D>>{},
        unless<backend::has_streams<D>, because::device_needs_the_members_of_has_streams<D>>{},
        unless<backend::has_events<D>, because::device_needs_the_members_of_has_events<D>>{},
        unless<backend::has_memory<D>, because::device_needs_the_members_of_has_memory<D>>{},
        because::device_lacks_launch_kernel_set_runs_kernels_to_false<D>{});
  }
}

template <class Policy>
concept has_member_attach = requires { &Policy::attach; };

template <class Policy>
constexpr auto diagnose_policy() {
  if constexpr (!std::move_constructible<Policy> && !on_axis<Policy, backend::axis>) {
    return because::policy_must_be_movable_keep_its_state_behind_a_pointer<Policy>{};
  } else if constexpr (on_axis<Policy, streams::axis>) {
    return unless<streams_policy<Policy>,
                  because::streams_policy_needs_const_count_and_stream_for<Policy>>{};
  } else if constexpr (on_axis<Policy, allocator::axis>) {
    return diagnose_allocator<Policy>();
  } else if constexpr (on_axis<Policy, pinned::axis>) {
    return diagnose_pinned<Policy>();
  } else if constexpr (on_axis<Policy, staging::axis>) {
    return unless<
        staging_policy<Policy>,
        because::staging_policy_needs_const_plan_for_or_const_run_returning_method<Policy>>{};
  } else if constexpr (on_axis<Policy, fusion::axis>) {
    return unless<fusion_policy<Policy>, because::fusion_policy_needs_const_fuse<Policy>>{};
  } else if constexpr (on_axis<Policy, executor::axis>) {
    return first_of(
        unless<executor_policy<Policy>,
               because::executor_policy_needs_const_concurrency_and_noexcept_offer<Policy>>{},
        unless<(attachable<Policy> || !has_member_attach<Policy>),
               because::attach_must_take_const_any_device_ref_and_const_options_ref<Policy>>{});
  } else if constexpr (on_axis<Policy, backend::axis>) {
    return diagnose_backend<Policy>();
  } else {
    return because::policy_names_no_axis_add_using_axis<Policy>{};
  }
}

template <class Policy, class... All>
constexpr auto diagnose_among() {
  if constexpr (!accepted<decltype(diagnose_policy<Policy>())>) {
    return diagnose_policy<Policy>();
  } else {
    using axis = typename Policy::axis;
    return unless<(int{on_axis<All, axis>} + ...) == 1,
                  because::another_policy_has_the_same_axis_keep_one<Policy>>{};
  }
}

template <class... Policies>
using why_no_policies = decltype(first_of(fine{}, diagnose_among<Policies, Policies...>()...));

/// The instance of `Policy` among `given`, else a default one.
template <class Policy>
Policy instance_of() {
  static_assert(std::is_default_constructible_v<Policy>,
                "ferry: this policy has no default constructor: pass one to the engine");
  return Policy{};
}

template <class Policy, class First, class... Rest>
Policy instance_of(First& first, Rest&... rest) {
  if constexpr (std::is_same_v<Policy, First>) {
    return std::move(first);
  } else {
    return instance_of<Policy>(rest...);
  }
}

}  // namespace detail

/// Policies that each meet the concept of their axis, with no axis twice.
template <class... Policies>
concept policy_list = detail::accepted<detail::why_no_policies<Policies...>>;

}  // namespace ferry
