// clang-format off
#include <ferry/interop/safetensors.hpp>
#include <ferry/task.hpp>

#include <vector>

void misuse(ferry::engine& gpu, const ferry::file& file, const ferry::safetensors::checkpoint& model, ferry::safetensors::writer& out,
            ferry::write_batch& writes, std::vector<int>& ints, ferry::device_buffer<int>& device, ferry::device_buffer<std::byte>& raw) {
  ferry::spawn(gpu, [] {});  // error: task_function_must_take_auto_ref_and_be_copied_or_moved_in
  ferry::spawn(gpu, [&](auto&) -> auto& { return ints; });  // error: task_function_must_return_a_movable_value
  gpu.upload_async(file.strided<int>(0, {4}), device);  // error: async_calls_take_memory_only_make_a_blocking_call_in_spawn
  gpu.download_async(device, file.sink<int>());  // error: async_calls_take_memory_only_make_a_blocking_call_in_spawn
  writes.write(file.source<float>(), device);  // error: element_types_differ_convert_or_use_view_as<float, int>
  model.tensor<std::byte>("a");  // error: safetensors_has_no_such_dtype_use_bytes
  out.add("a", raw, {4});  // error: safetensors_has_no_such_dtype_use_bytes
  out.add("a", ints);  // error: not_device_memory_pass_a_device_buffer_or_device_span
  out.add("a", gpu.to_device(ints), {4});  // error: borrows_a_temporary_give_it_a_name
}
