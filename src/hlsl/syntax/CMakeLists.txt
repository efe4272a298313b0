dxilc_module(syntax preprocess)
