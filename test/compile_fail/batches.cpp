// clang-format off
#include <ferry/ferry.hpp>

#include <vector>

void misuse(ferry::write_batch& writes, ferry::read_batch& reads, std::vector<int>& ints, std::vector<float>& floats,
            const std::vector<int>& fixed, ferry::device_buffer<int>& device, const ferry::device_buffer<int>& read_only) {
  writes.write(floats, device);  // error: element_types_differ_convert_or_use_view_as<float, int>
  writes.write(ferry::borrow(floats), device);  // error: element_types_differ_convert_or_use_view_as<float, int>
  ferry::borrow(std::vector<int>(4));  // error: borrows_a_temporary_give_it_a_name
  writes.write(ints, std::move(device));  // error: borrows_a_temporary_give_it_a_name
  writes.fill(read_only, 1);  // error: destination_is_const_pass_a_writable_view
  writes.write_blocks(std::vector<int>(4), ints, device, ints, 1);  // error: borrows_a_temporary_give_it_a_name
  writes.write_blocks(ints, floats, device, ints, 1);  // error: block_ids_must_be_a_random_access_range_of_integers
  reads.read(device, fixed);  // error: destination_is_const_pass_a_writable_view
  reads.read(std::move(device), ints);  // error: borrows_a_temporary_give_it_a_name
  reads.read_blocks(device, ints, floats, ints, 1);  // error: element_types_differ_convert_or_use_view_as<int, float>
}
