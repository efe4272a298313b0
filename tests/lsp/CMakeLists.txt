dxilc_test(lsp lsp)
add_dependencies(lsp_test dxilc-lsp)
target_compile_definitions(lsp_test PRIVATE DXILC_LSP="$<TARGET_FILE:dxilc-lsp>")
target_link_libraries(lsp_test PRIVATE GTest::gmock)
