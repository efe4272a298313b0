dxilc_program(dxilc-lsp lsp)
