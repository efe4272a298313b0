dxilc_test(files files)
