dxilc_program(dxilc-run testfile files)
