dxilc_test(libraries test_support)
