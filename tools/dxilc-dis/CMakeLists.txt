dxilc_program(dxilc-dis listing files)
