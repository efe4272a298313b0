if(TARGET dxilc_llvm_import)
  dxilc_module(llvm_tool llvm_import driver)
endif()
