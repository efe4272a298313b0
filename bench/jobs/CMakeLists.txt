dxilc_module(bench_jobs driver)
target_include_directories(dxilc_bench_jobs PUBLIC ${PROJECT_SOURCE_DIR}/bench)
