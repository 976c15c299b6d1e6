# The tests of the package, the manual, and the examples that need another library.

set(tests ${CMAKE_CURRENT_LIST_DIR})
set(on_gpu ${tests}/support/on-gpu $<TARGET_FILE:ferry_tests> 1)
set(gpu_properties SKIP_RETURN_CODE 77 LABELS gpu RESOURCE_LOCK gpu TIMEOUT 600)
set(skipped sh -c "echo skipped: no $0 && exit 77")

# The projects are built with this build's tools.
set(tools CXX=${CMAKE_CXX_COMPILER} CUDACXX=${CMAKE_CUDA_COMPILER} CUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..)
set(mixed ${PROJECT_BINARY_DIR}/test/mixed)
foreach(way IN ITEMS archive git subdirectory plain)
  add_test(NAME package_${way} COMMAND ${tests}/package/check ${way} ${mixed})
  set_tests_properties(package_${way} PROPERTIES ENVIRONMENT "${tools}" SKIP_RETURN_CODE 77 LABELS package TIMEOUT 600)
endforeach()
set_tests_properties(package_git PROPERTIES FIXTURES_SETUP mixed)
foreach(program IN ITEMS cpp_first cu_first one_runtime two_runtimes)
  add_test(NAME package_${program}.gpu COMMAND ${on_gpu} ${mixed}/${program} gpu)
  set_tests_properties(package_${program}.gpu PROPERTIES ${gpu_properties} FIXTURES_REQUIRED mixed)
endforeach()

# The policies that users can write. Each runs on the host backend, or with an argument on the GPU.
foreach(example IN ITEMS allocator_adaptors checksum_strategy openmp_executor sparse_upload traced_backend)
  if(TARGET ${example})
    add_test(NAME example_${example} COMMAND ${example})
    add_test(NAME example_${example}.gpu COMMAND ${on_gpu} $<TARGET_FILE:${example}> gpu)
    set_tests_properties(example_${example}.gpu PROPERTIES ${gpu_properties})
  else()
    add_test(NAME example_${example} COMMAND ${skipped} OpenMP)
    set_tests_properties(example_${example} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()

if(TARGET all_gather)
  add_test(NAME example_all_gather.gpu COMMAND ${on_gpu} $<TARGET_FILE:all_gather>)
else()
  add_test(NAME example_all_gather.gpu COMMAND ${skipped} NCCL)
endif()
set_tests_properties(example_all_gather.gpu PROPERTIES ${gpu_properties})

find_program(FERRY_PYTHON python3)
# ferry_python_test(NAME SCRIPT [ARGUMENT...])
function(ferry_python_test name)
  if(FERRY_PYTHON)
    add_test(NAME ${name} COMMAND ${FERRY_PYTHON} -B ${ARGN})
  else()
    add_test(NAME ${name} COMMAND ${skipped} Python)
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

ferry_python_test(example_pytorch.gpu ${PROJECT_SOURCE_DIR}/examples/pytorch/check.py)
set_tests_properties(example_pytorch.gpu PROPERTIES ${gpu_properties})

get_target_property(includes Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
list(APPEND includes ${PROJECT_SOURCE_DIR}/include ${CUDAToolkit_INCLUDE_DIRS})
list(TRANSFORM includes PREPEND -I)
foreach(case IN ITEMS intel nvtx2 cccl sticky)
  add_test(NAME package_beside_${case} COMMAND_EXPAND_LISTS
           COMMAND ${tests}/package/beside ${case} ${CMAKE_CXX_COMPILER}
                   "-I$<JOIN:$<TARGET_PROPERTY:ferry_tests,INCLUDE_DIRECTORIES>,;-I>")
  set_tests_properties(package_beside_${case} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
ferry_python_test(doc_errors_are_real ${tests}/doc/errors-are-real ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER} ${includes})
ferry_python_test(package_closures_agree ${tests}/package/closures-agree ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER}
                  ${CMAKE_CUDA_COMPILER} ${tests}/compatibility/0.1/engines.cpp ${includes})
ferry_python_test(doc_names_are_listed ${tests}/doc/names-are-listed)
ferry_python_test(doc_links_lead_somewhere ${tests}/doc/links-lead-somewhere)
ferry_python_test(bench_chart ${tests}/bench/chart-is-drawn)
ferry_python_test(bench_compare ${tests}/bench/runs-are-compared)

add_subdirectory(${tests}/compatibility test/compatibility)
