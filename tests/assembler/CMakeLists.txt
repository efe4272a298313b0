dxilc_test(assembler test_support samples)
target_link_libraries(assembler_test PRIVATE GTest::gmock)
add_dependencies(assembler_test dxilc-as)
target_compile_definitions(assembler_test PRIVATE ASSEMBLER="$<TARGET_FILE:dxilc-as>")
