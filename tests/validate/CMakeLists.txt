dxilc_test(validate samples)
