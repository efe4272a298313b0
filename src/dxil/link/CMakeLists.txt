dxilc_module(link container)
