dxilc_module(container dxil)
