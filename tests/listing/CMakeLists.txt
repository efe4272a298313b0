dxilc_test(listing listing)
