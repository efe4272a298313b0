dxilc_test(preprocess preprocess)
