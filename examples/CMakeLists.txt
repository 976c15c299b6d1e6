ferry_program(first first.cpp)
ferry_program(stream_file stream_file.cu)
