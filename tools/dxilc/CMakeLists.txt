dxilc_program(dxilc driver)
