dxilc_module(generator test_support)
