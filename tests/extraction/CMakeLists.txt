dxilc_test(extraction files)
