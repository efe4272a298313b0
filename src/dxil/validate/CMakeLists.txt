dxilc_module(validate container)
