cmake_minimum_required(VERSION 3.25)
project(dxilc VERSION 0.1.0 DESCRIPTION "A compiler from HLSL to DXIL" LANGUAGES CXX)

option(DXILC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DXILC_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DXILC_STATIC_PROGRAMS "Link the programs statically, so that they start faster" ON)
option(DXILC_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)

dxilc_add_folders(src)
dxilc_add_folders(tools)
if(DXILC_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  dxilc_add_folders(tests)
endif()
if(DXILC_BUILD_BENCHMARKS)
  dxilc_add_folders(bench)
endif()
