dxilc_module(preprocess files)
