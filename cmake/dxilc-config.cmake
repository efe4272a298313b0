include(${CMAKE_CURRENT_LIST_DIR}/dxilc-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/shaders.cmake)
