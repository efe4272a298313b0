dxilc_module(exec container)
