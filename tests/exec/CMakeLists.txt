dxilc_test(exec test_support testfile)
add_dependencies(exec_test dxilc-run)
target_compile_definitions(exec_test PRIVATE RUN_PROGRAM="$<TARGET_FILE:dxilc-run>")
