dxilc_module(samples validate)
target_include_directories(dxilc_samples PUBLIC ${PROJECT_SOURCE_DIR}/tests)
