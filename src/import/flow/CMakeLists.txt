dxilc_module(flow ir)
