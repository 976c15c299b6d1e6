#pragma once

// The text of ferry's compile errors.
//
// Each call has a diagnosis: a function whose return type is `fine` or one of these reasons. The
// call is constrained on `fine`. Beside it stands a deleted overload with the diagnosis as a
// default template argument, so the compiler prints one error that holds the reason and the types
// at fault.

#include <cstddef>
#include <type_traits>

namespace ferry::detail {

struct fine {};

template <class Why>
concept accepted = std::is_same_v<Why, fine>;

/// The first reason that is not `fine`.
template <class Why, class... Rest>
constexpr auto first_of(Why why, Rest... rest) {
  if constexpr (accepted<Why> && sizeof...(Rest) > 0) {
    return first_of(rest...);
  } else {
    return why;
  }
}

template <bool Holds, class Why>
using unless = std::conditional_t<Holds, fine, Why>;

namespace because {

// clang-format off
template <class T> struct not_device_representable_remove_pointers_or_opt_in {};
template <class T> struct elements_are_containers_use_a_batch_with_an_entry_for_each {};
template <class T> struct element_has_a_destructor_send_its_contents_in_a_batch {};
template <class T> struct not_zero_representable_use_fill_or_opt_in {};
template <class T> struct buffer_element_is_const_or_volatile_drop_the_qualifier {};
template <class X> struct not_host_memory_pass_a_contiguous_range {};
template <class X> struct not_device_memory_pass_a_device_buffer_or_device_span {};
template <class X> struct not_memory_pass_a_contiguous_range_or_a_device_view {};
template <class From, class To> struct element_types_differ_convert_or_use_view_as {};
template <class Source, class Destination> struct the_source_comes_first_swap_the_arguments_or_the_direction {};
struct a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span {};
struct allocate_pitched_takes_one_extent_put_width_and_height_in_braces {};
template <class X> struct destination_is_const_pass_a_writable_view {};
template <std::size_t Source, std::size_t Destination> struct destination_is_shorter_than_the_source {};
template <class X> struct borrows_a_temporary_give_it_a_name {};
template <class Ids> struct block_ids_must_be_a_random_access_range_of_integers {};
template <class X> struct a_block_pool_is_no_operand_call_select_with_its_ids {};
template <class T> struct blocks_go_only_to_upload_download_copy_or_a_batch {};
template <class X> struct blocks_pair_with_blocks_or_flat_memory_not_a_source_or_sink {};
template <class X> struct a_batch_needs_ids_on_the_host_pass_a_std_span_of_them {};
template <class X> struct a_batch_does_not_copy_blocks_wrap_the_source_in_borrow {};
template <class X> struct blocks_pair_with_blocks_or_flat_memory_not_a_strided_or_converted_one {};

template <class X> struct strided_or_converted_memory_is_not_flat_copy_it_to_a_buffer_first {};
template <class T> struct convert_takes_integers_float_double_half_and_bfloat16 {};
template <class From, class To> struct floating_point_does_not_convert_to_an_integer_round_it_yourself {};
template <class X> struct give_a_range_its_shape_and_a_dlpack_tensor_its_element_type {};
template <class X> struct a_conversion_is_no_destination_convert_the_source {};
template <class To> struct a_transfer_converts_once_convert_the_source_itself {};

template <class T> struct encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline {};
template <class X> struct not_encoded_memory_pass_an_encoded_buffer_or_encoded_span {};
template <class Codec> struct codec_needs_value_type_and_static_noexcept_encode_and_decode {};
template <class T, class Value> struct an_element_must_be_a_whole_number_of_codec_values {};
template <class Codec> struct your_codec_needs_nvcc_on_this_backend_use_a_cu_file {};

template <class X> struct pitched_memory_is_not_flat_use_its_rows_or_a_pitched_view {};
template <class Extent> struct not_an_extent_use_extent2_extent3_or_static_extent {};
template <class Pitch> struct not_a_pitch_use_pitch_bytes_or_static_pitch {};
template <class Slice, class Extent> struct not_a_slice_pitch_use_slice_bytes_with_a_3d_extent {};
template <class Offset, class Extent> struct a_subview_takes_an_offset_then_an_extent {};
template <class X> struct not_a_strided_mdspan_of_rank_2_or_3 {};
template <class Source, class Destination> struct the_ranks_differ {};
// These are thrown in the same words, where the sizes are known only at run time.
template <class Extent> struct the_extent_overflows_a_size {};
template <std::size_t Pitch, std::size_t Limit> struct the_pitch_is_over_the_device_limit {};
template <std::size_t Pitch, std::size_t Alignment> struct the_pitch_is_not_a_multiple_of_the_alignment {};
template <std::size_t Pitch, std::size_t RowBytes> struct the_pitch_is_below_the_row {};
template <std::size_t Pitch, std::size_t Alignment> struct the_slice_pitch_is_not_a_multiple_of_the_alignment {};
template <std::size_t Pitch, std::size_t SliceBytes> struct the_slice_pitch_is_below_the_slice {};
template <std::size_t Storage, std::size_t View> struct the_storage_is_shorter_than_the_view {};
template <class Offset, class Extent, class Parent> struct the_subview_is_outside_its_parent {};
template <class Source, class Destination> struct the_extents_differ {};

template <class Backend> struct backend_runs_no_kernels_use_backend_gpu {};
template <std::size_t Parameters, std::size_t Arguments> struct kernel_takes_another_number_of_arguments {};
template <class Parameter, class Argument> struct kernel_parameter_needs_a_device_buffer_or_view {};
template <class Parameter, class Argument> struct argument_does_not_convert_without_loss {};
template <class T> struct long_double_differs_on_the_device_use_double {};

template <class Policy> struct policy_names_no_axis_add_using_axis {};
template <class Policy> struct policy_must_be_movable_keep_its_state_behind_a_pointer {};
template <class Policy> struct another_policy_has_the_same_axis_keep_one {};
template <class Policy> struct allocator_policy_needs_allocate_and_noexcept_deallocate {};
template <class Policy> struct pinned_policy_needs_allocate_and_noexcept_deallocate {};
template <class Policy> struct upstream_needs_allocator_axis_allocate_and_noexcept_deallocate {};
template <class Policy> struct attach_must_take_const_any_device_ref_and_const_options_ref {};
template <class Policy> struct enable_allocate_staging_needs_a_member_allocate_staging {};
template <class Policy> struct streams_policy_needs_const_count_and_stream_for {};
template <class Policy> struct staging_policy_needs_const_plan_for_or_const_run_returning_method {};
template <class Policy> struct executor_policy_needs_const_concurrency_and_noexcept_offer {};
template <class Work> struct not_a_writable_staging_transfer_derive_one_and_drop_const {};
template <class Policy> struct fusion_policy_needs_const_fuse {};
template <class Policy> struct backend_policy_needs_open_and_runs_kernels {};
template <class Device> struct open_must_return_a_movable_device_by_value {};
template <class Device> struct device_needs_the_members_of_has_streams {};
template <class Device> struct device_needs_the_members_of_has_events {};
template <class Device> struct device_needs_the_members_of_has_memory {};
template <class Device> struct device_lacks_launch_kernel_set_runs_kernels_to_false {};

template <class X> struct not_a_pipeline_start_with_ferry_pipeline {};
template <class X> struct not_a_stage_wrap_it_in_ferry_map {};
template <class Policy> struct a_pipeline_overrides_only_streams_staging_and_allocator {};
template <class Pipeline> struct only_the_first_pipeline_may_have_policies {};
template <class Input, class Previous> struct pipeline_does_not_take_the_previous_output {};
template <class Stage> struct no_stage_may_follow_reduce {};
template <class Stage> struct positions_are_lost_after_a_filter_put_this_stage_before_it {};
template <class Function, class Result> struct filter_must_return_bool {};
template <class Initial, class Previous> struct initial_value_of_reduce_is_not_the_previous_output {};
template <class Function, class T> struct reduce_needs_a_function_from_two_elements_to_one {};
template <class Kernel> struct kernel_stage_must_start_with_a_const_and_a_writable_device_span {};
template <class Result> struct pipeline_ends_in_reduce_run_it_with_no_destination {};
template <class Result> struct pipeline_does_not_end_in_reduce_give_it_a_destination {};
template <class X, class Y> struct wrap_the_ranges_in_ferry_inputs_and_ferry_outputs {};
template <class Work> struct chunk_function_must_take_auto_ref {};
template <class Function, class Span> struct function_must_take_this_span_and_perhaps_an_offset {};
template <class X> struct async_calls_take_memory_only_make_a_blocking_call_in_spawn {};
template <class X> struct a_batch_takes_memory_and_files_but_no_other_source_or_sink {};
template <class Function> struct task_function_must_take_auto_ref_and_be_copied_or_moved_in {};
template <class Result> struct task_function_must_return_a_movable_value {};
template <class T> struct safetensors_has_no_such_dtype_use_bytes {};
template <class View> struct view_must_be_a_sized_input_range {};
template <class Reference, class T> struct view_element_does_not_make_this_type {};
template <class Function> struct stage_needs_a_trivially_copyable_function_object {};
template <class Function> struct device_lambda_needs_a_trailing_return_type {};
template <class Function, class Previous> struct stage_does_not_take_the_previous_output {};
template <class Function, class Result> struct stage_result_is_not_device_representable {};
template <class Function, class Why> struct further_arguments_of_this_stage {};
template <class Function> struct function_holds_a_pointer_pass_its_memory_as_a_further_argument {};
template <class Function, class Window> struct stencil_function_must_take_this_window {};
template <std::ptrdiff_t Dy, std::size_t Halo> struct read_is_past_the_halo_raise_the_n_of_stencil {};
struct a_static_window_is_read_with_ferry_at {};
struct call_needs_its_input_and_output_types_in_angle_brackets {};
struct options_of_for_each_chunk_go_before_its_function {};
template <class Function> struct call_needs_a_const_function_that_takes_auto_ref {};
template <class Function> struct call_copies_its_function_capture_plans_by_reference {};
template <class T> struct bits_takes_a_bitmap_of_bytes_or_integers {};
template <class T> struct ragged_takes_32_or_64_bit_offsets_and_then_the_values {};
template <class X> struct bits_and_ragged_columns_go_only_to_ferry_inputs {};
template <class Function, class Span> struct a_source_with_no_length_must_take_this_span_and_return_a_count {};
template <class Function> struct a_source_with_no_length_goes_only_to_run_or_alone_to_ferry_inputs {};
template <class Given, class Expected> struct source_is_not_the_pipeline_input_type {};
template <class Given, class Expected> struct destination_is_not_the_pipeline_output_type {};
template <class Backend> struct stages_need_nvcc_on_this_backend_use_a_cu_file {};
// clang-format on

}  // namespace because
}  // namespace ferry::detail
