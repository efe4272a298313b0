dxilc_test(dxil dxil)
