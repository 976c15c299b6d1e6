# How ferry's own tests, examples and benchmark are built. Users of the library see none of this.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi -L RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
  if(no_gpu)
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual)
  else()
    set(CMAKE_CUDA_ARCHITECTURES native)
  endif()
endif()
enable_language(CUDA)

find_package(range-v3 CONFIG QUIET)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp)
if(JSON_INCLUDE_DIR)
  include_directories(SYSTEM ${JSON_INCLUDE_DIR})
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(ferry_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)

# nvcc 12 hides a file's unnamed namespace, and g++ then warns of each lambda that captures its types.
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-attributes>)
endif()
# nvcc respells designated initialisers in a way that clang warns of.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-gnu-designator>)
endif()

function(ferry_executable name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ferry::ferry)
  target_compile_options(
    ${name}
    PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${ferry_warnings}>"
            "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;-Werror=all-warnings;-Xcompiler=-Wall,-Wextra>")
endfunction()

# ferry_program(NAME SOURCE...): unoptimised, it takes a third of the time to build.
function(ferry_program name)
  ferry_executable(${name} ${ARGN})
  if(no_gpu AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:>,$<COMPILE_LANGUAGE:CUDA>>:--Ofast-compile=max>)
  endif()
endfunction()

# The same for a program that is timed.
function(ferry_timed_program name)
  ferry_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O2>)
endfunction()
