# Programs that were written against a release. They may be added to, but never edited.

set(programs 0.1/engines.cpp 0.1/kernels.cu 0.2/allocators.cpp 0.2/backends.cpp 0.2/blocks.cpp 0.2/encoded.cpp 0.2/forks.cpp 0.2/in_place.cpp 0.2/names.cpp 0.2/pipelines.cu 0.2/staging.cpp 0.2/strided.cpp)
if(range-v3_FOUND AND DLPACK_INCLUDE_DIR)
  list(APPEND programs 0.1/extensions.cpp)
  include_directories(SYSTEM ${DLPACK_INCLUDE_DIR})
else()
  add_test(NAME compatibility_0_1_extensions COMMAND ${skipped} "range-v3 or DLPack")
  set_tests_properties(compatibility_0_1_extensions PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(JSON_INCLUDE_DIR)
  list(APPEND programs 0.2/checkpoints.cpp)
else()
  add_test(NAME compatibility_0_2_checkpoints COMMAND ${skipped} nlohmann/json)
  set_tests_properties(compatibility_0_2_checkpoints PROPERTIES SKIP_RETURN_CODE 77)
endif()

foreach(file IN LISTS programs)
  cmake_path(REMOVE_EXTENSION file LAST_ONLY OUTPUT_VARIABLE name)
  string(MAKE_C_IDENTIFIER compatibility_${name} name)
  ferry_program(${name} ${file})
  add_test(NAME ${name}.host COMMAND ${name})
  add_test(NAME ${name}.gpu COMMAND ${on_gpu} $<TARGET_FILE:${name}> gpu)
  set_tests_properties(${name}.gpu PROPERTIES ${gpu_properties})
endforeach()

ferry_python_test(compatibility_check ${CMAKE_CURRENT_SOURCE_DIR}/check)
ferry_python_test(compatibility_check_is_strict ${CMAKE_CURRENT_SOURCE_DIR}/check-is-strict)
