dxilc_program(dxilc-val validate files)
