dxilc_module(ops base)
