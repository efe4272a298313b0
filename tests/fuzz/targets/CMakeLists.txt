dxilc_module(fuzz_targets driver syntax validate listing reflect)
target_include_directories(dxilc_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
