dxilc_test(reoptimize generator trace)
target_link_libraries(reoptimize_test PRIVATE GTest::gmock)
target_compile_definitions(reoptimize_test PRIVATE CASES_FOLDER="${PROJECT_SOURCE_DIR}/tests/cases")
