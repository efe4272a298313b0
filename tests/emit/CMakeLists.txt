dxilc_test(emit emit)
