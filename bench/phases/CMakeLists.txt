find_package(benchmark REQUIRED)

add_executable(phases_bench)
dxilc_populate(phases_bench driver)
target_link_libraries(phases_bench PRIVATE benchmark::benchmark)
