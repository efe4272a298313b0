if(TARGET dxilc_llc)
  dxilc_test(llvm llc test_support)
  target_compile_definitions(llvm_test PRIVATE CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/cases")
endif()
