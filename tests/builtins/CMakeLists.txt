dxilc_test(builtins test_support)
