dxilc_module(sema syntax)
