find_package(benchmark REQUIRED)

add_executable(link_bench)
dxilc_populate(link_bench driver)
target_link_libraries(link_bench PRIVATE benchmark::benchmark)
