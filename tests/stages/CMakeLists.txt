dxilc_test(stages test_support)
