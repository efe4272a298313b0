dxilc_test(ops ops)
