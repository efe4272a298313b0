dxilc_test(exec test_support testfile trace)
add_dependencies(exec_test dxilc-run)
target_compile_definitions(exec_test PRIVATE RUN_PROGRAM="$<TARGET_FILE:dxilc-run>"
                                             KERNELS_FOLDER="${PROJECT_SOURCE_DIR}/tests/cases/ml")
