cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES CXX)

# A project that has made its own choices before ferry comes in.
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
set(FERRY_NVTX OFF)
add_library(own_cccl INTERFACE)
add_library(CCCL::CCCL ALIAS own_cccl)
target_compile_definitions(own_cccl INTERFACE PARENTS_CCCL)

add_subdirectory(${FERRY_SOURCE} ferry)

if(TARGET libcudacxx::libcudacxx)
  message(FATAL_ERROR "ferry brought a second CCCL")
endif()

add_executable(job main.cpp)
target_link_libraries(job PRIVATE ferry::ferry)
