cmake_minimum_required(VERSION 3.25)
project(ferry_python LANGUAGES CXX)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_path(DLPACK_INCLUDE_DIR dlpack/dlpack.h REQUIRED)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
add_subdirectory(../.. ferry)

# nanobind would otherwise optimise the copy loops for size.
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS native/module.cpp)
target_include_directories(_native SYSTEM PRIVATE ${DLPACK_INCLUDE_DIR} ${JSON_INCLUDE_DIR})
target_link_libraries(_native PRIVATE ferry::ferry)
install(TARGETS _native DESTINATION ferry)
