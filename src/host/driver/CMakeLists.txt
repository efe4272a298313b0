find_path(XXHASH_HEADERS xxhash.h HINTS ${DXILC_HOST_HEADERS} REQUIRED NO_CMAKE_FIND_ROOT_PATH)

dxilc_module(driver syntax sema lower opt lint emit assembler link validate listing reflect spirv_emit spirv_listing dxil_import)
target_compile_definitions(dxilc_driver PRIVATE DXILC_VERSION="${PROJECT_VERSION}")
target_include_directories(dxilc_driver SYSTEM PRIVATE ${XXHASH_HEADERS})
