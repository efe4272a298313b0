dxilc_test(emit emit test_support)
