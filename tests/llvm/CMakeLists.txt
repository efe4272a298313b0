if(TARGET dxilc_llvm_tool)
  dxilc_test(llvm llvm_tool test_support)
  target_compile_definitions(llvm_test PRIVATE CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/cases")
endif()
