dxilc_module(testfile exec)

# yaml-cpp's own CMake package names only the shared library.
if(DXILC_STATIC_PROGRAMS)
  set(yaml_archive libyaml-cpp.a)
endif()
find_library(YAML_CPP_LIBRARY NAMES ${yaml_archive} yaml-cpp REQUIRED)
target_link_libraries(dxilc_testfile PRIVATE ${YAML_CPP_LIBRARY})
