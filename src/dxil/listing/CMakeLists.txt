dxilc_module(listing container)
