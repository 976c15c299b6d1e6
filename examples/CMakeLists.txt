ferry_program(first first.cpp)
ferry_program(stream_file stream_file.cu)
ferry_program(patches patches.cu)
ferry_program(swap_blocks swap_blocks.cu)
