// clang-format off
#include <ferry/blocks.hpp>
#include <ferry/convert.hpp>
#include <ferry/ferry.hpp>
#include <ferry/pipeline.cuh>

#include <vector>

void misuse(ferry::engine& gpu, ferry::write_batch& writes, std::vector<int>& ints, std::vector<float>& floats, std::vector<bool*>& pointers,
            ferry::device_buffer<int>& device, ferry::device_buffer<float>& reals, const ferry::host_strided_view<int>& host,
            const ferry::device_strided_view<const int>& remote, const ferry::device_block_pool<int>& cache) {
  ferry::host_strided<float>(ints, {2, 2});  // error: element_types_differ_convert_or_use_view_as<int, float>
  ferry::host_strided<float>(std::span<unsigned char>{}, {2, 2});  // error: element_types_differ_convert_or_use_view_as<unsigned char, float>
  ferry::host_strided(ints);  // error: give_a_range_its_shape_and_a_dlpack_tensor_its_element_type
  ferry::device_strided<int>(ferry::device_pitched_view<int>{}, {2});  // error: pitched_memory_is_not_flat_use_its_rows_or_a_pitched_view
  writes.write(ferry::source<int>(4, [](std::span<int>) {}), device);  // error: a_batch_takes_memory_and_files_but_no_other_source_or_sink
  ferry::host_strided<int>(device, {2, 2});  // error: not_host_memory_pass_a_contiguous_range
  ferry::device_strided<int>(ints, {2, 2}, {1, 2});  // error: not_device_memory_pass_a_device_buffer_or_device_span
  ferry::host_strided<int>(std::vector<int>(4), {2, 2});  // error: borrows_a_temporary_give_it_a_name
  ferry::host_strided<bool*>(pointers, {2});  // error: not_device_representable_remove_pointers_or_opt_in
  gpu.upload(host, reals);  // error: element_types_differ_convert_or_use_view_as<int, float>
  gpu.upload(remote, device);  // error: not_host_memory_pass_a_contiguous_range
  gpu.upload(host, remote);  // error: destination_is_const_pass_a_writable_view
  gpu.fill(host, 0);  // error: not_device_memory_pass_a_device_buffer_or_device_span
  gpu.upload(host, cache.select(ints));  // error: blocks_pair_with_blocks_or_flat_memory_not_a_strided_or_converted_one
  ferry::bits(host, 1);  // error: strided_or_converted_memory_is_not_flat_copy_it_to_a_buffer_first
  ferry::outputs(ferry::convert<float>(ints));  // error: a_conversion_is_no_destination_convert_the_source
  ferry::convert<int>(floats);  // error: floating_point_does_not_convert_to_an_integer_round_it_yourself<float, int>
  ferry::convert<bool>(ints);  // error: convert_takes_integers_float_double_half_and_bfloat16<bool>
  ferry::convert<double>(ferry::convert<float>(ints));  // error: a_transfer_converts_once_convert_the_source_itself
  ferry::convert<float>(cache.select(ints));  // error: blocks_go_only_to_upload_download_copy_or_a_batch
  gpu.upload(ferry::convert<double>(ints), reals);  // error: element_types_differ_convert_or_use_view_as<double, float>
  gpu.upload(floats, ferry::convert<float>(device));  // error: a_conversion_is_no_destination_convert_the_source
  gpu.upload_async(ferry::convert<float>(std::vector<int>(4)), reals);  // error: borrows_a_temporary_give_it_a_name
  gpu.upload_async(ferry::convert<float>(ferry::source<int>(4, [](std::span<int>) {})), reals);  // error: async_calls_take_memory_only_make_a_blocking_call_in_spawn
  writes.write(ferry::convert<float>(device), reals);  // error: not_host_memory_pass_a_contiguous_range
}
