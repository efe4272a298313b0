dxilc_test(container container)
