dxilc_test(trace test_support trace fuzz_targets)
