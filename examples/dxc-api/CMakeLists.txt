# A project that knows only DXC. Configure it with -DCMAKE_PREFIX_PATH=PREFIX/lib/dxilc.
cmake_minimum_required(VERSION 3.25)
project(both_targets LANGUAGES CXX)

find_path(DXC_HEADERS dxcapi.h PATH_SUFFIXES dxc REQUIRED)
find_library(DXC_LIBRARY dxcompiler REQUIRED)
add_executable(both_targets both_targets.cpp)
target_compile_features(both_targets PRIVATE cxx_std_17)
target_include_directories(both_targets PRIVATE ${DXC_HEADERS})
target_link_libraries(both_targets PRIVATE ${DXC_LIBRARY})
