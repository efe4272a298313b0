dxilc_module(spirv_emit opt)
