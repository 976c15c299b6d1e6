cmake_minimum_required(VERSION 3.25)
project(
  ferry
  VERSION 0.1.0
  DESCRIPTION "Typed transfers between the host and NVIDIA GPUs"
  LANGUAGES CXX)

option(FERRY_BUILD_PROGRAMS "Build ferry's tests, examples and benchmark" ${PROJECT_IS_TOP_LEVEL})
if(FERRY_BUILD_PROGRAMS)
  include(cmake/programs.cmake)
endif()

find_package(CUDAToolkit 12.8 REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_library(ferry INTERFACE)
add_library(ferry::ferry ALIAS ferry)
target_include_directories(ferry INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(ferry INTERFACE cxx_std_20)
if(CMAKE_VERSION VERSION_LESS 3.25.2) # before it, CMake knows no C++20 flag for nvcc
  target_compile_options(ferry INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>)
else()
  target_compile_features(ferry INTERFACE cuda_std_20)
endif()
target_link_libraries(ferry INTERFACE CUDA::cudart_static Boost::headers Threads::Threads)

if(FERRY_BUILD_PROGRAMS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(test)
endif()
