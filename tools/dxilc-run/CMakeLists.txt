dxilc_program(dxilc-run pipeline files)
