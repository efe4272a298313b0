dxilc_program(dxilc-dis listing reflect files)
