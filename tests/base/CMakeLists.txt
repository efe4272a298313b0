dxilc_test(base base)
