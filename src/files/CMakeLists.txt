dxilc_module(files base)
target_compile_definitions(dxilc_files PRIVATE DXILC_VERSION="${PROJECT_VERSION}")
