dxilc_module(files base)
