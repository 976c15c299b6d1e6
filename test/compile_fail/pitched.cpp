// clang-format off
#include <ferry/ferry.hpp>

#include <array>
#include <vector>

using ferry::host_pitched, ferry::static_extent, ferry::static_pitch, ferry::static_slice;

void misuse(ferry::engine& gpu, std::vector<int>& ints, std::array<int, 15>& few, ferry::device_buffer<int>& flat,
            ferry::pitched_buffer<int, static_extent<4, 4>>& image, ferry::extent2 size, ferry::write_batch& writes) {
  host_pitched<int>(ints, size, 64);  // error: not_a_pitch_use_pitch_bytes_or_static_pitch<int>
  ferry::device_pitched<int>(flat.data(), {4, 4}, 64);  // error: not_a_pitch_use_pitch_bytes_or_static_pitch<int>
  host_pitched<int>(ints, ferry::extent3{}, static_pitch<16>{}, 64);  // error: not_a_slice_pitch_use_slice_bytes_with_a_3d_extent<int
  host_pitched<int>(ints, static_extent<4, 4>{}, static_pitch<12>{});  // error: the_pitch_is_below_the_row<12
  host_pitched<int>(ints, size, static_pitch<18>{});  // error: the_pitch_is_not_a_multiple_of_the_alignment<18
  host_pitched<int>(ints, size, static_pitch<1UL << 31>{});  // error: the_pitch_is_over_the_device_limit<2147483648
  host_pitched<int>(ints, static_extent<4, 4, 2>{}, static_pitch<16>{}, static_slice<60>{});  // error: the_slice_pitch_is_below_the_slice<60
  host_pitched<int>(few, static_extent<4, 4>{});  // error: the_storage_is_shorter_than_the_view<60
  host_pitched<float>(ints, size);  // error: element_types_differ_convert_or_use_view_as<int, float>
  host_pitched<int>(std::vector<int>(16), size);  // error: borrows_a_temporary_give_it_a_name
  host_pitched<int>(flat, size);  // error: not_host_memory_pass_a_contiguous_range
  gpu.allocate_pitched<int>(static_extent<4, 1UL << 62>{});  // error: the_extent_overflows_a_size
  gpu.upload(host_pitched<int>(ints, static_extent<4, 3>{}), image);  // error: the_extents_differ
  gpu.upload_async(host_pitched<int>(ints, ferry::extent3{}), image).wait();  // error: the_ranks_differ
  gpu.upload(ints, image);  // error: pitched_memory_is_not_flat
  gpu.copy(image, flat);  // error: pitched_memory_is_not_flat
  writes.write_blocks(ints, ints, image, ints, 1);  // error: pitched_memory_is_not_flat
  ferry::as_bytes(image);  // error: pitched_memory_is_not_flat
  image.subview(ferry::static_offset<2, 0>{}, static_extent<3, 1>{});  // error: the_subview_is_outside_its_parent
  image.view().subview({}, static_extent<5, 1>{});  // error: the_subview_is_outside_its_parent
  image.subview(ferry::offset3{}, size);  // error: the_ranks_differ
  host_pitched<int>(ints, size, static_pitch<24>{}).aligned<16>();  // error: the_pitch_is_not_a_multiple_of_the_alignment<24
}
