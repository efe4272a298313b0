dxilc_test(opt test_support)
