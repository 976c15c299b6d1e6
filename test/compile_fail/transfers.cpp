// clang-format off
#include <ferry/ferry.hpp>

#include <array>
#include <list>
#include <string_view>
#include <vector>

struct named { int id; std::string_view name; };
struct record { int id; std::vector<int> values; };
template <> inline constexpr bool ferry::enable_device_representable<std::vector<float>> = true;
template <> inline constexpr bool ferry::enable_device_representable<record> = true;

void own(ferry::engine& gpu, std::vector<std::vector<int>>& rows, std::vector<std::vector<float>>& opted_in,
         std::vector<std::string_view>& words, std::vector<record>& records) {
  gpu.to_device(rows);  // error: elements_are_containers_use_a_batch_with_an_entry_for_each<std::vector<int
  gpu.to_device(opted_in);  // error: elements_are_containers_use_a_batch_with_an_entry_for_each<std::vector<float
  gpu.to_device(words);  // error: elements_are_containers_use_a_batch_with_an_entry_for_each
  gpu.to_device(records);  // error: element_has_a_destructor_send_its_contents_in_a_batch<record>
  gpu.allocate<record>(1);  // error: element_has_a_destructor_send_its_contents_in_a_batch<record>
}

void misuse(ferry::engine& gpu, std::vector<int>& ints, std::vector<float>& floats, const std::vector<int>& fixed,
            std::list<int>& list, std::vector<named>& names, std::array<int, 8>& eight,
            ferry::device_buffer<int>& device, const ferry::device_buffer<int>& read_only) {
  gpu.upload(floats, device);  // error: element_types_differ_convert_or_use_view_as<float, int>
  gpu.upload(list, device);  // error: not_host_memory_pass_a_contiguous_range
  gpu.upload(ints.data(), device);  // error: not_host_memory_pass_a_contiguous_range
  gpu.upload(device, device);  // error: not_host_memory_pass_a_contiguous_range<ferry::device_buffer<int>
  gpu.upload(ints, ints);  // error: not_device_memory_pass_a_device_buffer_or_device_span
  gpu.upload(ints, read_only);  // error: destination_is_const_pass_a_writable_view
  gpu.upload(eight, device.view().first<4>());  // error: destination_is_shorter_than_the_source<8
  gpu.download(device, fixed);  // error: destination_is_const_pass_a_writable_view
  gpu.download(device, std::vector<int>(4));  // error: borrows_a_temporary_give_it_a_name
  gpu.upload_async(std::vector<int>(4), device).wait();  // error: borrows_a_temporary_give_it_a_name
  gpu.download_async(device, floats).wait();  // error: element_types_differ_convert_or_use_view_as<int, float>
  gpu.copy(device, ints);  // error: not_device_memory_pass_a_device_buffer_or_device_span
  gpu.fill(read_only, 1);  // error: destination_is_const_pass_a_writable_view
  gpu.to_device(names);  // error: not_device_representable_remove_pointers_or_opt_in<named>
  gpu.to_host(ints);  // error: not_device_memory_pass_a_device_buffer_or_device_span
  gpu.clone(ints);  // error: not_device_memory_pass_a_device_buffer_or_device_span
  gpu.allocate<int*>(4);  // error: not_device_representable_remove_pointers_or_opt_in<int
  gpu.allocate_pinned<const int>(4);  // error: buffer_element_is_const_or_volatile_drop_the_qualifier
  gpu.zeros<ferry::device_span<int, 4>>(4);  // error: not_zero_representable_use_fill_or_opt_in
  ferry::view_as<named>(device);  // error: not_device_representable_remove_pointers_or_opt_in<named>
  ferry::as_bytes(std::vector<int>(4));  // error: borrows_a_temporary_give_it_a_name
  ferry::as_writable_bytes(read_only);  // error: destination_is_const_pass_a_writable_view
  gpu.allocate<int>(4).subspan(1);  // error: deleted
}
