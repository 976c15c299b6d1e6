// clang-format off
#include <ferry/pipeline.cuh>

#include <vector>

struct with_pointer { int* data; };
__global__ void scale(float by, float* data);
__global__ void follow(with_pointer through);
__global__ void dither(ferry::device_span<const float> in, ferry::device_span<char> out, const int* seeds);
struct sample { int id; long double value; };
__global__ void by_value(sample one);
__global__ void by_pointer(const long double* many);
__global__ void by_span(ferry::device_span<const float> in, ferry::device_span<sample> out);

void too_wide(ferry::engine& gpu, ferry::device_buffer<long double>& wide) {
  gpu.launch(by_value, {}, sample{});  // error: long_double_differs_on_the_device_use_double<sample>
  gpu.launch(by_pointer, {}, wide);  // error: long_double_differs_on_the_device_use_double<const long double *>
  ferry::pipeline<float>{} | ferry::kernel(by_span);  // error: long_double_differs_on_the_device_use_double<sample>
}

void misuse(ferry::engine& gpu, ferry::basic_engine<ferry::backend::host>& host, std::vector<float>& floats,
            ferry::device_buffer<float>& device, const ferry::device_buffer<float>& read_only,
            ferry::device_buffer<int>& ints) {
  gpu.launch(scale, {}, 2.0F);  // error: kernel_takes_another_number_of_arguments<2
  gpu.launch(scale, {}, 2.0F, floats);  // error: kernel_parameter_needs_a_device_buffer_or_view<float *, std::vector
  gpu.launch(scale, {}, 2.0F, device.data());  // error: kernel_parameter_needs_a_device_buffer_or_view<float *, float *>
  gpu.launch(scale, {}, 2.0F, read_only);  // error: kernel_parameter_needs_a_device_buffer_or_view<float *, const
  gpu.launch(scale, {}, 2.0F, ints);  // error: kernel_parameter_needs_a_device_buffer_or_view<float *, ferry::device_buffer<int>>
  gpu.launch(scale, {}, 2.0, device);  // error: argument_does_not_convert_without_loss<float, double>
  gpu.launch(follow, {}, with_pointer{});  // error: not_device_representable_remove_pointers_or_opt_in<with_pointer>
  host.launch(scale, {}, 2.0F, device);  // error: backend_runs_no_kernels_use_backend_gpu
  ferry::map([] __device__(int x) { return x / 2.0F; });  // error: device_lambda_needs_a_trailing_return_type
  ferry::kernel(scale, 2.0F, device);  // error: kernel_stage_must_start_with_a_const_and_a_writable_device_span
  ferry::kernel(dither);  // error: kernel_takes_another_number_of_arguments<1
  ferry::kernel({.halo = 1}, dither, device);  // error: kernel_parameter_needs_a_device_buffer_or_view<const int *, ferry::device_buffer<float>>
  ferry::kernel(dither, std::move(ints));  // error: borrows_a_temporary_give_it_a_name
  ferry::pipeline<int>{} | ferry::kernel(dither, ints);  // error: stage_does_not_take_the_previous_output<void (ferry::device_span<const float
  host.run(ferry::pipeline<float>{} | ferry::kernel(dither, ints) | ferry::reduce('a'), floats);  // error: backend_runs_no_kernels_use_backend_gpu
}
