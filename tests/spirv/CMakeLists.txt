dxilc_test(spirv test_support)
