dxilc_module(index sema)
