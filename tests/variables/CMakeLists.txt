dxilc_test(variables test_support trace)
