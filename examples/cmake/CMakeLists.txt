# A project that uses an installed dxilc, to compile a shader as it builds and another as it runs.
cmake_minimum_required(VERSION 3.21)
project(dxilc_example LANGUAGES C)

find_package(dxilc 0.1 REQUIRED)

dxilc_add_shaders(kernels PROFILE cs_6_2 ENTRY CSMain SOURCES ../gemm.hlsl
                  DEFINES TILE=8 INCLUDE_DIRECTORIES ../include OPTIONS -enable-16bit-types)

add_executable(compile_shader compile_shader.c)
target_link_libraries(compile_shader PRIVATE dxilc::static)
