dxilc_module(lower sema ir)
