cmake_minimum_required(VERSION 3.25)
project(mixed LANGUAGES CXX CUDA)

include(CTest)
include(FetchContent)
FetchContent_Declare(ferry GIT_REPOSITORY ${FERRY_URL} GIT_TAG main)
FetchContent_MakeAvailable(ferry)

set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_library(by_host OBJECT main.cpp)
add_library(by_nvcc OBJECT stage.cu)
target_link_libraries(by_host PRIVATE ferry::ferry)
target_link_libraries(by_nvcc PRIVATE ferry::ferry)
set_target_properties(by_nvcc PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_VISIBILITY_PRESET hidden)

# The linker keeps the first copy of each inline function, so the order decides whose is run.
add_executable(cpp_first $<TARGET_OBJECTS:by_host> $<TARGET_OBJECTS:by_nvcc>)
add_executable(cu_first $<TARGET_OBJECTS:by_nvcc> $<TARGET_OBJECTS:by_host>)
target_link_libraries(cpp_first PRIVATE ferry::ferry)
target_link_libraries(cu_first PRIVATE ferry::ferry)

function(through_a_library program runtime)
  add_library(${program}_stage SHARED $<TARGET_OBJECTS:by_nvcc>)
  add_executable(${program} $<TARGET_OBJECTS:by_host>)
  target_link_libraries(${program}_stage PRIVATE ferry::ferry)
  target_link_libraries(${program} PRIVATE ${program}_stage ferry::ferry)
  set_target_properties(${program} ${program}_stage PROPERTIES CUDA_RUNTIME_LIBRARY ${runtime})
endfunction()

through_a_library(one_runtime Shared)
through_a_library(two_runtimes Static) # the kernel is known only to the library's copy
