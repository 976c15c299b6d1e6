cmake_minimum_required(VERSION 3.25)
project(cxx_only LANGUAGES CXX)

find_package(ferry 0.1 REQUIRED) # a later version must do
find_package(ferry REQUIRED) # as a second dependency of the same project would

add_executable(job main.cpp)
target_link_libraries(job PRIVATE ferry::ferry)
target_compile_definitions(job PRIVATE PACKAGE_VERSION=${ferry_VERSION_MAJOR},${ferry_VERSION_MINOR},${ferry_VERSION_PATCH})
