// clang-format off
#include <ferry/pipeline.cuh>

#include <vector>

struct halve { float operator()(int x) const; };
struct locate { int* operator()(int x) const; };
struct odd { bool operator()(int x) const; };
struct smooth { int operator()(const ferry::window<int>& w) const; };
float free_function(int x);
struct sample { int id; long double values[2]; };
struct add_one { long double operator()(long double x) const; };
struct measure { sample operator()(int x) const; };
struct offset { int operator()(int x) const; sample by; };

void too_wide(ferry::basic_engine<ferry::backend::host>& gpu, std::vector<long double>& wide) {
  ferry::pipeline<long double>{} | ferry::map(add_one{});  // error: long_double_differs_on_the_device_use_double<long double>
  ferry::pipeline<long double>{} | ferry::reduce(0.0L);  // error: long_double_differs_on_the_device_use_double<long double>
  ferry::pipeline<int>{} | ferry::map(measure{});  // error: long_double_differs_on_the_device_use_double<sample>
  ferry::map(offset{});  // error: long_double_differs_on_the_device_use_double<offset>
  gpu.run(ferry::pipeline<long double>{} | ferry::map(add_one{}), wide, wide);  // error: long_double_differs_on_the_device_use_double<long double>
}

void misuse(ferry::basic_engine<ferry::backend::host>& gpu, std::vector<int>& ints, std::vector<float>& floats) {
  const auto halves = ferry::pipeline<int>{} | ferry::map(halve{});
  halves | ferry::map(halve{});  // error: stage_does_not_take_the_previous_output<halve, float>
  halves | halve{};  // error: not_a_stage_wrap_it_in_ferry_map<halve>
  ferry::pipeline<int>{} | ferry::map(locate{});  // error: stage_result_is_not_device_representable<locate, int
  ferry::map(free_function);  // error: stage_needs_a_trivially_copyable_function_object
  gpu.run(halves, floats, floats);  // error: source_is_not_the_pipeline_input_type<float, int>
  gpu.run(halves, ints, ints);  // error: destination_is_not_the_pipeline_output_type<int, float>
  gpu.run(halve{}, ints, floats);  // error: not_a_pipeline_start_with_ferry_pipeline<halve>
  const auto odds = ferry::pipeline<int>{} | ferry::filter(odd{});
  const auto total = odds | ferry::reduce(0);
  halves | ferry::filter(odd{});  // error: stage_does_not_take_the_previous_output<odd, float>
  halves | ferry::stencil({}, smooth{});  // error: stage_does_not_take_the_previous_output<smooth, float>
  halves | odds;  // error: pipeline_does_not_take_the_previous_output<int, float>
  odds | ferry::pipeline<int, ferry::streams::single>{};  // error: only_the_first_pipeline_may_have_policies
  odds | ferry::filter(halve{});  // error: filter_must_return_bool<halve, float>
  odds | ferry::stencil({}, smooth{});  // error: positions_are_lost_after_a_filter_put_this_stage_before_it
  halves | ferry::reduce(0);  // error: initial_value_of_reduce_is_not_the_previous_output<int, float>
  odds | ferry::reduce(0, odd{});  // error: reduce_needs_a_function_from_two_elements_to_one<odd, int>
  total | ferry::map(halve{});  // error: no_stage_may_follow_reduce<ferry::detail::map_stage<halve>
  gpu.run(total, ints, ints);  // error: pipeline_ends_in_reduce_run_it_with_no_destination<int>
  gpu.run(odds, ints);  // error: pipeline_does_not_end_in_reduce_give_it_a_destination<int>
  gpu.run(total, floats);  // error: source_is_not_the_pipeline_input_type<float, int>
  gpu.for_each_chunk(ints, ints, {}, odd{});  // error: wrap_the_ranges_in_ferry_inputs_and_ferry_outputs
  gpu.for_each_chunk(ferry::inputs(ints), ferry::outputs(), {}, odd{});  // error: chunk_function_must_take_auto_ref<odd>
  ferry::outputs(std::as_const(ints));  // error: destination_is_const_pass_a_writable_view
  ferry::inputs(ints, 3);  // error: not_memory_pass_a_contiguous_range_or_a_device_view<int>
  ferry::source<int>(1, odd{});  // error: function_must_take_this_span_and_perhaps_an_offset<odd, std::span<int
}

struct look_up { int operator()(int x, const int* table) const; };
struct hidden_table { int operator()(int x, int) const; const int* table; };
struct near { int operator()(const ferry::static_window<int, 1>& w) const; };
struct near_with_span { int operator()(const ferry::static_window<int, 1>& w) const; std::span<const int> table; };
struct no_copies { no_copies() = default; no_copies(no_copies&&) = default; };
struct read_some { int operator()(std::span<int>) const; };

void new_misuse(ferry::basic_engine<ferry::backend::host>& gpu, std::vector<int>& ints, std::vector<float>& floats, ferry::device_buffer<int>& table, const ferry::static_window<int, 1>& w) {
  const ferry::pipeline<int> start;
  ferry::map(look_up{}, ints.data());  // error: kernel_parameter_needs_a_device_buffer_or_view<const int
  ferry::filter(look_up{}, gpu.to_device(ints));  // error: further_arguments_of_this_stage<look_up
  start | ferry::map(look_up{});  // error: further_arguments_of_this_stage<look_up, ferry::detail::because::kernel_takes_another_number_of_arguments
  ferry::map(hidden_table{}, 1);  // error: function_holds_a_pointer_pass_its_memory_as_a_further_argument<hidden_table>
  ferry::stencil<1>({}, near_with_span{});  // error: function_holds_a_pointer_pass_its_memory_as_a_further_argument<near_with_span>
  start | ferry::stencil<2>({}, near{});  // error: stencil_function_must_take_this_window<near, ferry::static_window<int, 2
  ferry::at<0, -2>(w);  // error: read_is_past_the_halo_raise_the_n_of_stencil<-2
  start | ferry::call<float>(odd{});  // error: stage_does_not_take_the_previous_output<odd, int>
  gpu.run(start | ferry::call<int>(odd{}), ints, ints);  // error: call_needs_a_const_function_that_takes_auto_ref<odd>
  ferry::call<int>(no_copies{});  // error: call_copies_its_function_capture_plans_by_reference<no_copies>
  ferry::bits(floats, 1);  // error: bits_takes_a_bitmap_of_bytes_or_integers<float>
  ferry::ragged(floats, ints);  // error: ragged_takes_32_or_64_bit_offsets_and_then_the_values<float>
  ferry::ragged(table, ints);  // error: not_host_memory_pass_a_contiguous_range
  ferry::outputs(ferry::bits(ints, 1));  // error: bits_and_ragged_columns_go_only_to_ferry_inputs
  ferry::source<int>(odd{});  // error: a_source_with_no_length_must_take_this_span_and_return_a_count<odd
  gpu.to_device(ferry::source<int>(read_some{}));  // error: a_source_with_no_length_goes_only_to_run_or_alone_to_ferry_inputs<read_some>
  ferry::inputs(ints, ferry::source<int>(read_some{}));  // error: a_source_with_no_length_goes_only_to_run_or_alone_to_ferry_inputs<read_some>
  gpu.for_each_chunk(ferry::inputs(ints), ferry::outputs(), odd{});  // error: chunk_function_must_take_auto_ref<odd>
  w(0, 1);  // error: a_static_window_is_read_with_ferry_at
  ferry::call({}, odd{});  // error: call_needs_its_input_and_output_types_in_angle_brackets
  ferry::call(odd{});  // error: call_needs_its_input_and_output_types_in_angle_brackets
  gpu.for_each_chunk(ferry::inputs(ints), odd{});  // error: wrap_the_ranges_in_ferry_inputs_and_ferry_outputs
  gpu.for_each_chunk(ferry::inputs(ints), ferry::outputs(), odd{}, {.halo = 1});  // error: options_of_for_each_chunk_go_before_its_function
  gpu.upload(ints.data(), table, ints.size());  // error: a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span
  gpu.download(table, ints.data(), 4);  // error: a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span
  gpu.upload(table, ints);  // error: the_source_comes_first_swap_the_arguments_or_the_direction
  gpu.download(ints, table);  // error: the_source_comes_first_swap_the_arguments_or_the_direction
  gpu.allocate_pitched<int>(640, 480);  // error: allocate_pitched_takes_one_extent_put_width_and_height_in_braces
}
