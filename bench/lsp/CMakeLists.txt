add_executable(lsp_bench)
dxilc_populate(lsp_bench bench_jobs lsp)

if(DXILC_BUILD_TESTS)
  add_test(NAME lsp_bench COMMAND lsp_bench typing bench/lsp/jobs.txt 2 100 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME lsp_damage COMMAND lsp_bench damage bench/lsp/jobs.txt 2 40 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(lsp_bench PROPERTIES PASS_REGULAR_EXPRESSION "100 edits of 2 shaders.*completion")
endif()
