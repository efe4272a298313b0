dxilc_module(sema syntax ops)
