cmake_minimum_required(VERSION 3.25)

file(STRINGS include/ferry/version.hpp ferry_version REGEX "int version_")
string(REGEX MATCHALL "[0-9]+" ferry_version "${ferry_version}")
list(JOIN ferry_version . ferry_version)

project(
  ferry
  VERSION ${ferry_version}
  DESCRIPTION "Typed transfers between the host and NVIDIA GPUs"
  LANGUAGES CXX)

option(FERRY_NVTX "Mark each operation with an NVTX range" ON)
option(FERRY_INSTALL "Add the rules that install ferry" ${PROJECT_IS_TOP_LEVEL})

# A parent project's BUILD_TESTING is about its own tests.
set(ferry_programs OFF)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build ferry's tests, examples and benchmark" ON)
  set(ferry_programs ${BUILD_TESTING})
endif()

if(ferry_programs)
  include(cmake/programs.cmake)
endif()

add_library(ferry INTERFACE)
add_library(ferry::ferry ALIAS ferry)
target_include_directories(ferry INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
if(NOT PROJECT_IS_TOP_LEVEL) # as when it is installed, a user's warnings leave its headers alone
  target_include_directories(ferry SYSTEM INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endif()

include(cmake/ferry-requirements.cmake)
ferry_find_dependencies(find_package REQUIRED)
ferry_add_requirements(ferry)

if(FERRY_INSTALL)
  include(cmake/install.cmake)
endif()

if(ferry_programs)
  enable_testing()
  add_subdirectory(test) # first, since it takes longest
  add_subdirectory(examples)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  include(test/adoption.cmake)
endif()
