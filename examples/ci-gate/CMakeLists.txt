# A gate with no baseline: `ctest` fails when a kernel spills or has under 50% occupancy.
cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "")
project(filter CUDA)
find_program(GPUOCC gpuocc REQUIRED)

add_library(filter STATIC filter.cu)

enable_testing()
add_test(NAME occupancy
         COMMAND ${GPUOCC} inspect $<TARGET_FILE:filter> --threads 256 --min-occupancy 50 --no-spills)
