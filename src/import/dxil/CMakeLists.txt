dxilc_module(dxil_import flow validate)
