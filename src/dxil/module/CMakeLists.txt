dxilc_module(dxil ops)
