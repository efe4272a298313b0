dxilc_test(properties test_support)
