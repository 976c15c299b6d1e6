// clang-format off
#include <ferry/convert.hpp>
#include <ferry/encoded.hpp>
#include <ferry/ferry.hpp>
#include <ferry/pipeline.cuh>

#include <vector>

struct no_codec {};

void misuse(ferry::engine& gpu, ferry::write_batch& writes, std::vector<int>& ints, std::vector<float>& floats, ferry::device_buffer<int>& device,
            ferry::device_buffer<float>& reals, ferry::pitched_buffer<int>& image, ferry::encoded_buffer<int>& cold) {
  ferry::encode(gpu, ints.data());  // error: not_memory_pass_a_contiguous_range_or_a_device_view
  ferry::encode(gpu, image);  // error: pitched_memory_is_not_flat_use_its_rows_or_a_pitched_view
  ferry::encode(gpu, cold);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  ferry::encode(gpu, ints, no_codec{});  // error: codec_needs_value_type_and_static_noexcept_encode_and_decode
  ferry::encode(gpu, ints, ferry::codec::bit_packed<std::uint64_t>{});  // error: an_element_must_be_a_whole_number_of_codec_values
  ferry::decode(ints, ints);  // error: not_encoded_memory_pass_an_encoded_buffer_or_encoded_span
  ferry::decode(cold, floats);  // error: element_types_differ_convert_or_use_view_as<int, float>
  ferry::decode(cold, device);  // error: not_host_memory_pass_a_contiguous_range
  gpu.upload(cold, reals);  // error: element_types_differ_convert_or_use_view_as<int, float>
  gpu.upload(cold, image);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  gpu.upload_async(ferry::encode(gpu, ints), device);  // error: borrows_a_temporary_give_it_a_name
  gpu.download(device, cold);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  gpu.copy(cold, device);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  gpu.to_host(cold);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  writes.write(cold, device);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  ferry::convert<long>(cold);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
  ferry::outputs(cold);  // error: encoded_memory_is_only_a_source_of_a_flat_upload_or_a_pipeline
}
