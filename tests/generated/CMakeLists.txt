dxilc_test(generated generator)

# The programs of names need two judges, since each has faults of its own.
find_program(DXILC_CLANGXX clang++)
find_program(DXILC_GXX g++)
if(DXILC_CLANGXX AND DXILC_GXX AND NOT CMAKE_CROSSCOMPILING)
  target_compile_definitions(generated_test PRIVATE DXILC_CLANGXX="${DXILC_CLANGXX}" DXILC_GXX="${DXILC_GXX}")
endif()
