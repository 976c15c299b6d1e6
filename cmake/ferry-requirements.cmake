# What a user of ferry's headers needs. The source tree and the installed package share this file, so
# each choice is made in the user's own build.

# ferry_find_dependencies(COMMAND [ARGUMENT...]), where COMMAND is find_package or find_dependency.
macro(ferry_find_dependencies command)
  cmake_language(CALL ${command} Threads ${ARGN})
  cmake_language(CALL ${command} CUDAToolkit 12.8 ${ARGN})
  if(NOT TARGET Boost::headers)
    cmake_language(CALL ${command} Boost 1.81 CONFIG ${ARGN})
  endif()
endmacro()

# Sets `result` to a parent project's CCCL, or else the toolkit's. From CUDA 13 it has a folder of its
# own, which only nvcc knows. Only opt-in headers include it, so its absence is no error.
function(ferry_find_cccl result)
  if(NOT TARGET CCCL::CCCL AND NOT TARGET libcudacxx::libcudacxx)
    list(GET CUDAToolkit_INCLUDE_DIRS 0 headers)
    set(CMAKE_MESSAGE_LOG_LEVEL NOTICE)
    find_package(CCCL CONFIG QUIET COMPONENTS libcudacxx
                 HINTS "${headers}/../lib/cmake/cccl" "${CUDAToolkit_LIBRARY_DIR}/cmake/cccl")
  endif()
  if(TARGET CCCL::CCCL)
    set(${result} CCCL::CCCL PARENT_SCOPE)
  elseif(TARGET libcudacxx::libcudacxx)
    set(${result} libcudacxx::libcudacxx PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# None of this is exported, since the package calls it again.
function(ferry_add_requirements target)
  set(features cxx_std_20)
  if(CMAKE_VERSION VERSION_LESS 3.25.2) # before it, CMake knows no C++20 flag for nvcc
    target_compile_options(${target} INTERFACE $<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>>)
  else()
    list(APPEND features cuda_std_20)
  endif()
  target_compile_features(${target} INTERFACE "$<BUILD_INTERFACE:${features}>")

  if(NOT FERRY_NVTX)
    target_compile_definitions(${target} INTERFACE $<BUILD_INTERFACE:NVTX_DISABLE>)
  endif()

  # The runtime that CMake would give the user's own kernels: a program must not mix the two.
  set(wants_shared $<STREQUAL:$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>,SHARED>)
  ferry_find_cccl(cccl)
  foreach(library IN ITEMS ${cccl} $<IF:${wants_shared},CUDA::cudart,CUDA::cudart_static>
                           Boost::headers Threads::Threads ${CMAKE_DL_LIBS})
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${library}>)
  endforeach()
endfunction()
