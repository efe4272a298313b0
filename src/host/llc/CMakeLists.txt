if(TARGET dxilc_llvm_import)
  dxilc_module(llc llvm_import driver)
endif()
