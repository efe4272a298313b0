dxilc_test(syntax syntax)
