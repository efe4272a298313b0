dxilc_module(emit ir container)
