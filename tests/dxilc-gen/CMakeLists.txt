dxilc_program(dxilc-gen generator)
