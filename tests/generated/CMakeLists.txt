dxilc_test(generated test_support)
