dxilc_test(validate validate)
