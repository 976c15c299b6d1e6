# Each file is one suite, named after its path: engine/order.cpp holds engine_order.
set(suites
    allocator/adaptors.cpp
    allocator/arena.cpp
    allocator/exhaustion.cpp
    allocator/forks.cpp
    allocator/lifetimes.cpp
    allocator/ownership.cpp
    allocator/reclaiming.cpp
    backend/cuda_rules.cpp
    backend/devices.cpp
    backend/dry.cu
    backend/gpu.cpp
    backend/host.cpp
    backend/profiler.cpp
    backend/wrappers.cpp
    batch/agreement.cpp
    batch/growth.cpp
    batch/model.cpp
    batch/recording.cpp
    batch/stream_order.cpp
    batch/submit.cpp
    blocks/model.cpp
    blocks/refusals.cpp
    blocks/routes.cpp
    codec/laws.cpp
    convert/cuda_bits.cu
    convert/numbers.cpp
    doc/allocators.cpp
    doc/backends.cpp
    doc/blocks.cpp
    doc/cores.cpp
    doc/encoded.cu
    doc/manual.cu
    doc/policies.cpp
    doc/strided.cpp
    doc/testing.cpp
    doc/tutorial.cu
    encoded/model.cpp
    encoded/pipelines.cu
    encoded/routes.cpp
    engine/capture.cpp
    engine/faults.cpp
    engine/launch.cu
    engine/limits.cpp
    engine/model.cpp
    engine/neighbours.cu
    engine/order.cpp
    engine/pitched.cpp
    engine/refusals.cpp
    engine/steady_state.cpp
    engine/transfers.cpp
    executor/placement.cpp
    executor/policies.cpp
    executor/pool.cpp
    fusion/policies.cpp
    fusion/run_checker.cpp
    hazards/process.cpp
    hazards/races.cpp
    hazards/sizes.cpp
    hazards/soak.cpp
    interop/cccl.cu
    interop/file.cpp
    interop/file_operands.cpp
    interop/memory_resource.cu
    interop/pitched.cu
    memory/pitched.cpp
    memory/views.cpp
    pinned/buffers.cpp
    pinned/coverage.cpp
    pipeline/chunks.cu
    pipeline/columns.cu
    pipeline/exceptions.cpp
    pipeline/frames.cu
    pipeline/run.cu
    pipeline/source.cpp
    pipeline/stages.cu
    pipeline/staging.cpp
    prepared/replay.cpp
    staging/files_in_place.cpp
    staging/in_place.cpp
    staging/routes.cpp
    staging/schedule.cpp
    staging/strategies.cpp
    staging/user_transfers.cpp
    streams/priority.cpp
    strided/layouts.cpp
    strided/model.cpp
    strided/routes.cpp
    strided/views.cpp
    task/spawn.cpp
    testing/capture_threads.cpp
    testing/checker.cpp
    testing/event_waits.cpp
    testing/laws.cpp)

# nvcc respells parts of range-v3 in a way that clang refuses.
if(range-v3_FOUND AND NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  list(APPEND suites interop/range_v3.cu)
else()
  add_test(NAME interop_range_v3 COMMAND sh -c "echo 'skipped: no range-v3, or clang under nvcc'; exit 77")
  set_tests_properties(interop_range_v3 PROPERTIES SKIP_RETURN_CODE 77)
endif()

find_path(DLPACK_INCLUDE_DIR dlpack/dlpack.h)
if(DLPACK_INCLUDE_DIR)
  list(APPEND suites interop/dlpack_aliasing.cpp interop/dlpack_export.cpp interop/dlpack_import.cpp)
  include_directories(SYSTEM ${DLPACK_INCLUDE_DIR})
else()
  add_test(NAME interop_dlpack COMMAND sh -c "echo 'skipped: no DLPack'; exit 77")
  set_tests_properties(interop_dlpack PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(JSON_INCLUDE_DIR)
  list(APPEND suites doc/checkpoints.cpp interop/safetensors_open.cpp interop/safetensors_save.cpp)
else()
  add_test(NAME interop_safetensors COMMAND sh -c "echo 'skipped: no nlohmann/json'; exit 77")
  set_tests_properties(interop_safetensors PROPERTIES SKIP_RETURN_CODE 77)
endif()

set(FERRY_SANITIZERS "" CACHE STRING "What the test program is built with: address,undefined or thread")
if(FERRY_SANITIZERS STREQUAL thread)
  # The suites that share things between threads.
  set(suites allocator/exhaustion.cpp allocator/lifetimes.cpp allocator/reclaiming.cpp engine/model.cpp engine/order.cpp
             executor/policies.cpp executor/pool.cpp hazards/races.cpp hazards/soak.cpp pipeline/source.cpp prepared/replay.cpp
             staging/in_place.cpp staging/schedule.cpp task/spawn.cpp)
elseif(FERRY_SANITIZERS)
  list(FILTER suites INCLUDE REGEX "\\.cpp$")
endif()

# Most of a suite's compile time goes to the library and Boost.Test, so the suites share two
# translation units. For work on one suite, separate ones rebuild faster.
option(FERRY_JOIN_TESTS "Compile the test suites together" ON)
set(units ${suites} support/hold.cpp support/hold.cu)
if(FERRY_JOIN_TESTS)
  foreach(ending IN ITEMS cpp cu)
    set(lines ${units})
    list(FILTER lines INCLUDE REGEX "\\.${ending}$")
    list(TRANSFORM lines REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" text ${lines})
    file(CONFIGURE OUTPUT suites.${ending} CONTENT "${text}")
  endforeach()
  set(units ${CMAKE_CURRENT_BINARY_DIR}/suites.cu ${CMAKE_CURRENT_BINARY_DIR}/suites.cpp)
endif()

ferry_program(ferry_tests support/checker.cpp ${units} support/main.cpp support/scarcity.cpp)
set_source_files_properties(support/checker.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_include_directories(ferry_tests PRIVATE .)
target_compile_definitions(ferry_tests PRIVATE LIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE)
# When it optimises, g++ 12 wrongly warns of its own library's stop_source.
if(CMAKE_BUILD_TYPE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(ferry_tests PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-error=maybe-uninitialized>)
endif()

set(not_on_host *_on_gpu,*_on_two_gpus)
if(FERRY_SANITIZERS)
  string(APPEND not_on_host ,*_checked) # the same programs again, at several times the cost
  set(sanitize -fsanitize=${FERRY_SANITIZERS} -fno-sanitize-recover=all)
  target_compile_options(ferry_tests PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${sanitize}>")
  target_link_options(ferry_tests PRIVATE ${sanitize})
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang) # the tests replace functions that a static runtime has
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(GLOB runtimes ${resources}/lib/*)
    target_link_options(ferry_tests PRIVATE -shared-libsan)
    set_target_properties(ferry_tests PROPERTIES BUILD_RPATH "${runtimes}")
  endif()
endif()

set(support ${CMAKE_CURRENT_SOURCE_DIR}/support)

# ferry_gpu_test(NAME GPUS COMMAND...): skipped without that many.
function(ferry_gpu_test name)
  add_test(NAME ${name} COMMAND ${support}/on-gpu $<TARGET_FILE:ferry_tests> ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu RESOURCE_LOCK gpu TIMEOUT 600)
endfunction()

foreach(file IN LISTS suites)
  string(REGEX REPLACE "(.*)/(.*)\\..*" "\\1_\\2" suite ${file})
  file(READ ${file} text)
  if(text MATCHES "FERRY_(UNCHECKED_)?TEST|BOOST_AUTO_TEST_CASE")
    add_test(NAME ${suite}.host COMMAND ferry_tests --run_test=${suite} --run_test=!${suite}/${not_on_host})
    set_tests_properties(${suite}.host PROPERTIES LABELS suite TIMEOUT 600)
  endif()
  if(text MATCHES "FERRY_(UNCHECKED_)?TEST|FERRY_GPU_TEST")
    ferry_gpu_test(${suite}.gpu 1 $<TARGET_FILE:ferry_tests> --run_test=${suite}/*_on_gpu)
  endif()
endforeach()

ferry_gpu_test(two_devices.gpu 2 $<TARGET_FILE:ferry_tests> --run_test=*/*_on_two_gpus)

# What only a program of its own can show.
ferry_program(unloading process/unloading.cpp)
set_target_properties(unloading PROPERTIES ENABLE_EXPORTS ON)
add_library(plugin MODULE process/plugin.cpp)
target_link_libraries(plugin PRIVATE ferry::ferry)
# g++ would otherwise keep the library loaded by itself.
target_compile_options(plugin PRIVATE -fvisibility=hidden $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
add_test(NAME process_unloading COMMAND unloading $<TARGET_FILE:plugin>)
ferry_program(stream_zero process/stream_zero.cpp)
target_compile_definitions(stream_zero PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)
ferry_gpu_test(process_stream_zero.gpu 1 $<TARGET_FILE:stream_zero>)

get_target_property(boost_include Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
set(includes ${PROJECT_SOURCE_DIR}/include ${CUDAToolkit_INCLUDE_DIRS} ${boost_include})
if(JSON_INCLUDE_DIR)
  list(APPEND includes ${JSON_INCLUDE_DIR})
endif()
list(TRANSFORM includes PREPEND -I)
set(by_host ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only ${includes})
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  list(APPEND by_host -ferror-limit=0)
endif()
set(by_nvcc ${CMAKE_CUDA_COMPILER} -std=c++20 --extended-lambda -x cu -c -o /dev/null ${includes})

# ferry_compile_fail(FILE COMPILER...), where a compiler is host or nvcc.
function(ferry_compile_fail file)
  cmake_path(GET file STEM stem)
  foreach(compiler IN LISTS ARGN)
    add_test(NAME compile_fail_${stem}.${compiler}
             COMMAND ${support}/expect-errors ${CMAKE_CURRENT_SOURCE_DIR}/compile_fail/${file} ${by_${compiler}})
  endforeach()
endfunction()

ferry_compile_fail(transfers.cpp host nvcc)
ferry_compile_fail(batches.cpp host nvcc)
ferry_compile_fail(blocks.cpp host nvcc)
ferry_compile_fail(pitched.cpp host nvcc)
ferry_compile_fail(strided.cpp host nvcc)
ferry_compile_fail(encoded.cpp host nvcc)
ferry_compile_fail(policies.cpp host nvcc)
ferry_compile_fail(pipelines.cpp host nvcc)
ferry_compile_fail(without_nvcc.cpp host)
ferry_compile_fail(kernels.cu nvcc)
add_test(NAME compile_fail_host_codec.nvcc COMMAND ${by_nvcc} ${CMAKE_CURRENT_SOURCE_DIR}/compile_fail/host_codec.cu)
set_tests_properties(compile_fail_host_codec.nvcc PROPERTIES PASS_REGULAR_EXPRESSION "error: calling a __host__ function..for_the_host")
if(JSON_INCLUDE_DIR)
  ferry_compile_fail(checkpoints.cpp host nvcc)
  add_test(NAME example_tensor_file COMMAND tensor_file ${CMAKE_CURRENT_BINARY_DIR})
endif()

foreach(example IN ITEMS filter_sum first halo_faces patches row_stencil swap_blocks video_crops)
  ferry_gpu_test(example_${example}.gpu 1 $<TARGET_FILE:${example}>)
endforeach()
add_test(NAME example_stream_file COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/stream-file $<TARGET_FILE:stream_file>)
add_test(NAME example_dry_plan COMMAND dry_plan)
add_test(NAME doc_blocks_are_compiled COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/doc/blocks-are-compiled)
