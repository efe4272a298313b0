dxilc_module(assembler dxil)
