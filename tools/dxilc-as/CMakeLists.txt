dxilc_program(dxilc-as driver)
