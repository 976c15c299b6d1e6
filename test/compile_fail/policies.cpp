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
struct with_mutex : ferry::executor::caller { std::mutex mutex; };
struct other_attach : ferry::executor::caller { void attach(ferry::options&); };
struct no_count { using axis = ferry::streams::axis; };
struct no_pages { using axis = ferry::pinned::axis; };
struct no_open { using axis = ferry::backend::axis; };
template <class Device> struct opens : ferry::backend::gpu { static Device open(std::optional<int>, std::optional<ferry::stream_ref>); };
struct no_streams {};
struct no_events : ferry::backend::any_device { void query_event(); };
struct no_memory : ferry::backend::any_device { void free(void*); };
struct immovable : ferry::backend::any_device { immovable(immovable&&) = delete; };
struct no_launch : private ferry::backend::any_device {
  using any_device::create_stream, any_device::destroy_stream, any_device::synchronize, any_device::synchronize_device, any_device::launch_host_function;
  using any_device::create_event, any_device::destroy_event, any_device::record_event, any_device::query_event, any_device::synchronize_event, any_device::wait_event;
  using any_device::allocate, any_device::free, any_device::copy, any_device::memset;
};

void misuse_backends() {
  ferry::basic_engine<no_open> a;  // error: backend_policy_needs_open_and_runs_kernels<no_open>
  ferry::basic_engine<opens<no_streams>> b;  // error: device_needs_the_members_of_has_streams<no_streams>
  ferry::basic_engine<opens<no_events>> c;  // error: device_needs_the_members_of_has_events<no_events>
  ferry::basic_engine<opens<no_memory>> d;  // error: device_needs_the_members_of_has_memory<no_memory>
  ferry::basic_engine<opens<immovable>> e;  // error: open_must_return_a_movable_device_by_value<immovable>
  ferry::basic_engine<opens<no_launch>> f;  // error: device_lacks_launch_kernel_set_runs_kernels_to_false<no_launch>
}
struct bad_attach : ferry::allocator::adaptor<ferry::allocator::pooled> { void attach(ferry::backend::any_device&); };
struct no_staging {
  using axis = ferry::pinned::axis;
  void* allocate(std::size_t, std::size_t);
  void deallocate(void*, std::size_t, std::size_t) noexcept;
};
template <> inline constexpr bool ferry::pinned::enable_allocate_staging<no_staging> = true;

void misuse() {
  ferry::allocator::adaptor<throwing_free> u;  // error: upstream_needs_allocator_axis_allocate_and_noexcept_deallocate<throwing_free>
  ferry::basic_engine<bad_attach> v;  // error: attach_must_take_const_any_device_ref_and_const_options_ref<bad_attach>
  ferry::basic_engine<no_staging> s;  // error: enable_allocate_staging_needs_a_member_allocate_staging<no_staging>
  ferry::basic_engine<no_axis> a;  // error: policy_names_no_axis_add_using_axis<no_axis>
  ferry::basic_engine<throwing_free> b;  // error: allocator_policy_needs_allocate_and_noexcept_deallocate<throwing_free>
  ferry::basic_engine<no_pages> p;  // error: pinned_policy_needs_allocate_and_noexcept_deallocate<no_pages>
  ferry::basic_engine<no_plan> c;  // error: staging_policy_needs_const_plan_for_or_const_run_returning_method<no_plan>
  ferry::basic_engine<changing_run> r;  // error: staging_policy_needs_const_plan_for_or_const_run_returning_method<changing_run>
  ferry::basic_engine<throwing_offer> t;  // error: executor_policy_needs_const_concurrency_and_noexcept_offer<throwing_offer>
  ferry::engine{}.execute(no_axis{});  // error: not_a_writable_staging_transfer_derive_one_and_drop_const<no_axis>
  ferry::basic_engine<with_mutex> m;  // error: policy_must_be_movable_keep_its_state_behind_a_pointer<with_mutex>
  ferry::basic_engine<other_attach> o;  // error: attach_must_take_const_any_device_ref_and_const_options_ref<other_attach>
  ferry::basic_engine<no_count> d;  // error: streams_policy_needs_const_count_and_stream_for<no_count>
  ferry::basic_engine<ferry::staging::direct, ferry::staging::ring<>> e;  // error: another_policy_has_the_same_axis_keep_one<ferry::staging::direct>
}
