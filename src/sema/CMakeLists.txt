dxilc_module(sema base)
