dxilc_module(embed driver)
