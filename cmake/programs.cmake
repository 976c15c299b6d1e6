# How ferry's own tests, examples and benchmark are built. Users of the library see none of this.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_CXX_FLAGS "-O2 ${CMAKE_CXX_FLAGS}")
  set(optimise_cuda -O2)
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi -L RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
  if(no_gpu)
    set(CMAKE_CUDA_ARCHITECTURES 75)
  else()
    set(CMAKE_CUDA_ARCHITECTURES native)
  endif()
endif()
enable_language(CUDA)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(ferry_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)

# ferry_program(NAME SOURCE...)
function(ferry_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ferry::ferry)
  target_compile_options(
    ${name}
    PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${ferry_warnings}>"
            "$<$<COMPILE_LANGUAGE:CUDA>:${optimise_cuda};--extended-lambda;-Werror=all-warnings;-Xcompiler=-Wall,-Wextra>")
endfunction()
