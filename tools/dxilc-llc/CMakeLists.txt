if(TARGET dxilc_llvm_tool)
  # LLVM is a shared library.
  set(DXILC_STATIC_PROGRAMS OFF)
  dxilc_program(dxilc-llc llvm_tool files)
endif()
