cmake_minimum_required(VERSION 3.25)
project(mixed LANGUAGES CXX CUDA)

include(CTest)
include(FetchContent)
FetchContent_Declare(ferry GIT_REPOSITORY ${FERRY_URL} GIT_TAG main)
FetchContent_MakeAvailable(ferry)

add_library(by_host OBJECT main.cpp)
add_library(by_nvcc OBJECT stage.cu)
target_link_libraries(by_host PRIVATE ferry::ferry)
target_link_libraries(by_nvcc PRIVATE ferry::ferry)
set_target_properties(by_nvcc PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_VISIBILITY_PRESET hidden)

# The linker keeps the first copy of each inline function, so the order decides whose is run.
add_executable(cpp_first $<TARGET_OBJECTS:by_host> $<TARGET_OBJECTS:by_nvcc>)
add_executable(cu_first $<TARGET_OBJECTS:by_nvcc> $<TARGET_OBJECTS:by_host>)

add_library(stage SHARED $<TARGET_OBJECTS:by_nvcc>)
add_executable(through_library $<TARGET_OBJECTS:by_host>)
target_link_libraries(through_library PRIVATE stage)
set_target_properties(stage through_library PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

foreach(program IN ITEMS cpp_first cu_first stage through_library)
  target_link_libraries(${program} PRIVATE ferry::ferry)
endforeach()
