add_executable(scaling_bench)
dxilc_populate(scaling_bench driver)
