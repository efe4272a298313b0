dxilc_module(opt ir)
