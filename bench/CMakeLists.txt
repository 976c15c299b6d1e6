ferry_timed_program(ferry_bench main.cpp report.cpp arena.cpp baselines.cpp transfers.cpp batches.cpp swap.cu graphs.cpp gemm.cpp pitched.cpp strided.cpp pipeline.cu tables.cu encoded.cu nvcomp_peer.cpp file.cpp checkpoints.cpp allocators.cpp cores.cpp threads.cpp growth.cpp growth_batches.cpp growth_resources.cpp compile.cpp)
# The source of pipeline-16g is a loop of five instructions. If the link order lays it across two cache
# lines, the row takes a fifth longer.
set_source_files_properties(pipeline.cu PROPERTIES COMPILE_OPTIONS -Xcompiler=-falign-functions=64)
add_library(ferry_loader MODULE loader.cpp)
target_link_libraries(ferry_loader PRIVATE ferry::ferry)
target_compile_options(ferry_loader PRIVATE ${ferry_warnings} $<$<CONFIG:>:-O2>)
if(TARGET CUDA::cublas)
  target_link_libraries(ferry_bench PRIVATE CUDA::cublas)
  set_source_files_properties(gemm.cpp PROPERTIES COMPILE_DEFINITIONS BENCH_HAS_CUBLAS)
endif()
# NVIDIA's wheel nvidia-libnvcomp-cu13 has it. Name its lib64/cmake/nvcomp in nvcomp_DIR.
find_package(nvcomp 6 CONFIG QUIET)
if(nvcomp_FOUND)
  target_link_libraries(ferry_bench PRIVATE nvcomp::nvcomp)
  set_source_files_properties(nvcomp_peer.cpp PROPERTIES COMPILE_DEFINITIONS BENCH_HAS_NVCOMP)
endif()
list(JOIN CUDAToolkit_INCLUDE_DIRS " -I" cuda_includes)
get_target_property(boost_include Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
set_source_files_properties(
  compile.cpp
  PROPERTIES
    COMPILE_DEFINITIONS
    "BENCH_ROOT=\"${PROJECT_SOURCE_DIR}\";BENCH_NVCC=\"${CMAKE_CUDA_COMPILER}\";BENCH_CXX=\"${CMAKE_CXX_COMPILER}\";BENCH_INCLUDES=\"-I${cuda_includes} -I${boost_include}\""
)
