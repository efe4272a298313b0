dxilc_test(sema test_support)
