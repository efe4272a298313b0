find_package(benchmark REQUIRED)

add_executable(exec_bench)
dxilc_populate(exec_bench driver exec)
target_link_libraries(exec_bench PRIVATE benchmark::benchmark)
