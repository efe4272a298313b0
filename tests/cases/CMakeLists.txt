dxilc_test(cases test_support)
target_compile_definitions(cases_test PRIVATE CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
