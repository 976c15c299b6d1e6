// clang-format off
#include <ferry/ferry.hpp>

struct no_axis {};
struct throwing_free {
  using axis = ferry::allocator::axis;
  void* allocate(ferry::stream_ref, std::size_t, std::size_t);
  void deallocate(ferry::stream_ref, void*, std::size_t, std::size_t);
};
struct no_plan { using axis = ferry::staging::axis; };
struct changing_run : ferry::staging::ring<> {
  ferry::staging::method run(ferry::staging::transfer&, ferry::staging::resources&);
};
struct throwing_offer {
  using axis = ferry::executor::axis;
  std::size_t concurrency() const;
  void offer(ferry::executor::job, std::size_t);
};
struct no_count { using axis = ferry::streams::axis; };
struct no_pages { using axis = ferry::pinned::axis; };

void misuse() {
  ferry::basic_engine<no_axis> a;  // error: policy_names_no_axis_add_using_axis<no_axis>
  ferry::basic_engine<throwing_free> b;  // error: allocator_policy_needs_allocate_and_noexcept_deallocate<throwing_free>
  ferry::basic_engine<no_pages> p;  // error: pinned_policy_needs_allocate_and_noexcept_deallocate<no_pages>
  ferry::basic_engine<no_plan> c;  // error: staging_policy_needs_const_run_or_const_plan_for<no_plan>
  ferry::basic_engine<changing_run> r;  // error: staging_policy_needs_const_run_or_const_plan_for<changing_run>
  ferry::basic_engine<throwing_offer> t;  // error: executor_policy_needs_const_concurrency_and_noexcept_offer<throwing_offer>
  ferry::engine{}.execute(no_axis{});  // error: not_a_transfer_derive_it_from_staging_transfer<no_axis>
  ferry::basic_engine<no_count> d;  // error: streams_policy_needs_const_count_and_stream_for<no_count>
  ferry::basic_engine<ferry::staging::direct, ferry::staging::ring<>> e;  // error: another_policy_has_the_same_axis_keep_one<ferry::staging::direct>
}
