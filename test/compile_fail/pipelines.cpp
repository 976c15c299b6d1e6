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
