add_executable(code_bench)
dxilc_populate(code_bench bench_jobs)

if(DXILC_BUILD_TESTS)
  add_test(NAME code_bench COMMAND code_bench bench/api/gemm.tsv $<TARGET_FILE:dxilc> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(code_bench PROPERTIES PASS_REGULAR_EXPRESSION "compute: 1 jobs.*peak live values +1.000 +1.000 +1.00")
endif()
