dxilc_test(link test_support)
