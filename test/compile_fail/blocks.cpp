// clang-format off
#include <ferry/blocks.hpp>
#include <ferry/ferry.hpp>
#include <ferry/pipeline.cuh>

#include <vector>

void misuse(ferry::engine& gpu, ferry::write_batch& writes, ferry::read_batch& reads, std::vector<int>& ints, std::vector<float>& floats,
            ferry::device_buffer<int>& device, ferry::pitched_buffer<int>& image, const ferry::host_block_pool<int>& spill,
            const ferry::host_block_pool<const int>& table, const ferry::device_block_pool<int>& cache) {
  ferry::blocks(gpu, std::vector<int>(4), {.length = 1});  // error: borrows_a_temporary_give_it_a_name
  ferry::blocks(gpu, std::vector<std::vector<int>>(4), {.length = 1});  // error: borrows_a_temporary_give_it_a_name
  ferry::blocks(gpu, image, {.length = 1});  // error: pitched_memory_is_not_flat_use_its_rows_or_a_pitched_view
  ferry::blocks(gpu, ints.data(), {.length = 1});  // error: not_memory_pass_a_contiguous_range_or_a_device_view
  cache.select(floats);  // error: block_ids_must_be_a_random_access_range_of_integers
  cache.select(std::move(device));  // error: borrows_a_temporary_give_it_a_name
  gpu.upload(floats, cache.select(ints));  // error: element_types_differ_convert_or_use_view_as<float, int>
  gpu.upload(cache.select(ints), device);  // error: not_host_memory_pass_a_contiguous_range
  gpu.upload(spill.select(ints), image);  // error: pitched_memory_is_not_flat_use_its_rows_or_a_pitched_view
  gpu.upload_async(std::vector<int>(4), cache.select(ints));  // error: borrows_a_temporary_give_it_a_name
  gpu.download(cache.select(ints), table.select(ints));  // error: destination_is_const_pass_a_writable_view
  gpu.copy(cache.select(ints), spill.select(ints));  // error: not_device_memory_pass_a_device_buffer_or_device_span
  gpu.upload(ferry::source<int>(4, [](std::span<int>) {}), cache.select(ints));  // error: blocks_pair_with_blocks_or_flat_memory_not_a_source_or_sink
  gpu.upload(spill, device);  // error: a_block_pool_is_no_operand_call_select_with_its_ids
  gpu.to_host(cache.select(ints));  // error: blocks_go_only_to_upload_download_copy_or_a_batch
  gpu.fill(cache.select(ints), 0);  // error: blocks_go_only_to_upload_download_copy_or_a_batch
  writes.write(ints, cache.select(ints));  // error: a_batch_does_not_copy_blocks_wrap_the_source_in_borrow
  reads.read(cache.select(device), ints);  // error: a_batch_needs_ids_on_the_host_pass_a_std_span_of_them
}
