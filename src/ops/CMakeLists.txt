find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.hpp11 HINTS ${DXILC_HOST_HEADERS} REQUIRED NO_CMAKE_FIND_ROOT_PATH)

dxilc_module(ops base)
target_include_directories(dxilc_ops SYSTEM PUBLIC ${SPIRV_HEADERS_INCLUDE_DIR})
