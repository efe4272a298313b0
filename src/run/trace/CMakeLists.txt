dxilc_module(trace exec)
