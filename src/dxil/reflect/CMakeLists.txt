dxilc_module(reflect container)
