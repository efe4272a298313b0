find_package(benchmark REQUIRED)

add_executable(bitcode_bench)
dxilc_populate(bitcode_bench container)
target_link_libraries(bitcode_bench PRIVATE benchmark::benchmark)
