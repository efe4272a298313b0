dxilc_test(fuzz fuzz_targets test_support samples)
target_compile_definitions(fuzz_test PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests"
                           SEEDS_FOLDER="${PROJECT_BINARY_DIR}/fuzz-seeds")
