dxilc_test(rules opt)
