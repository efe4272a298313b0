dxilc_module(preprocess base)
