dxilc_test(generated generator)
