if(TARGET dxilc_llc)
  # LLVM is a shared library.
  set(DXILC_STATIC_PROGRAMS OFF)
  dxilc_program(dxilc-llc llc files)
endif()
