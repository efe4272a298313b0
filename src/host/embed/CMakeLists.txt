dxilc_module(embed driver reflect)
