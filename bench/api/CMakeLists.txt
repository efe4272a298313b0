add_executable(api_bench)
dxilc_populate(api_bench bench_jobs)
target_link_libraries(api_bench PRIVATE dxilc::static ${CMAKE_DL_LIBS})
add_dependencies(api_bench dxcompiler)
