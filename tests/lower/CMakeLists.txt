dxilc_test(lower test_support)
