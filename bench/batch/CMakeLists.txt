add_executable(batch_bench)
dxilc_populate(batch_bench bench_jobs)
add_dependencies(batch_bench dxilc)
target_compile_definitions(batch_bench PRIVATE DXILC_PROGRAM="$<TARGET_FILE:dxilc>")

if(DXILC_BUILD_TESTS)
  # `false` stands for a compiler that fails every job.
  add_test(NAME batch_bench COMMAND batch_bench bench/api/gemm.tsv $<TARGET_FILE:dxilc> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME batch_bench_failures COMMAND batch_bench bench/api/gemm.tsv false WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(batch_bench PROPERTIES PASS_REGULAR_EXPRESSION "Both compiled 1 of 1 jobs.*Median")
  set_tests_properties(batch_bench_failures PROPERTIES PASS_REGULAR_EXPRESSION "gemm.tsv:1: left out.*compiled 0 of 1")
endif()
