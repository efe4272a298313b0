dxilc_module(ir base ops)
