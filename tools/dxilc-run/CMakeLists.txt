dxilc_program(dxilc-run testfile trace files)
