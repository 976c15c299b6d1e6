// clang-format off
#include <ferry/pipeline.cuh>

#include <vector>

struct halve { float operator()(int x) const; };
struct locate { int* operator()(int x) const; };
float free_function(int x);

void misuse(ferry::basic_engine<ferry::backend::host>& gpu, std::vector<int>& ints, std::vector<float>& floats) {
  const auto halves = ferry::pipeline<int>{} | ferry::map(halve{});
  halves | ferry::map(halve{});  // error: stage_does_not_take_the_previous_output<halve, float>
  halves | halve{};  // error: not_a_stage_wrap_it_in_ferry_map<halve>
  ferry::pipeline<int>{} | ferry::map(locate{});  // error: stage_result_is_not_device_representable<locate, int
  ferry::map(free_function);  // error: map_needs_a_trivially_copyable_function_object
  gpu.run(halves, floats, floats);  // error: source_is_not_the_pipeline_input_type<float, int>
  gpu.run(halves, ints, ints);  // error: destination_is_not_the_pipeline_output_type<int, float>
  gpu.run(halve{}, ints, floats);  // error: not_a_pipeline_start_with_ferry_pipeline<halve>
}
