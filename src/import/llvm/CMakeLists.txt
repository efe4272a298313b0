# LLVM is optional. Without it there is no dxilc_llvm_import, and the folders that use that skip their targets.
option(DXILC_BUILD_LLC "Build dxilc-llc, if LLVM 22 is found" ON)
set(DXILC_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "The folder that holds LLVM 22's include and lib")
find_path(DXILC_LLVM_HEADERS llvm/IR/IntrinsicsDirectX.h PATHS ${DXILC_LLVM_ROOT}/include NO_DEFAULT_PATH)
find_library(DXILC_LLVM_LIBRARY LLVM-22 PATHS ${DXILC_LLVM_ROOT}/lib NO_DEFAULT_PATH)
if(NOT (DXILC_BUILD_LLC AND DXILC_LLVM_HEADERS AND DXILC_LLVM_LIBRARY))
  message(STATUS "Not building dxilc-llc, which needs LLVM 22")
  return()
endif()

dxilc_module(llvm_import flow)
target_include_directories(dxilc_llvm_import SYSTEM PRIVATE ${DXILC_LLVM_HEADERS})
target_link_libraries(dxilc_llvm_import PRIVATE ${DXILC_LLVM_LIBRARY})
# LLVM's headers take longer to compile than the module itself, so every kind of build reads them once.
set_target_properties(dxilc_llvm_import PROPERTIES UNITY_BUILD ON)
