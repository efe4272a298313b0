# One WebAssembly module holds both the C API and the dxilc program. It is linked twice for the sake of its JavaScript,
# since the script that reads real files cannot run in a browser.

file(GLOB program_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/dxilc/*.cpp)
add_library(dxilc_program OBJECT ${program_sources})
target_link_libraries(dxilc_program PUBLIC dxilc_capi)

set(header ${PROJECT_SOURCE_DIR}/include/dxilc/dxilc.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} declarations REGEX "^DXILC_API")
string(REGEX MATCHALL "dxilc_[a-z_]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "(.+)\\(" "_\\1")
list(JOIN functions , functions)

foreach(script dxilc command)
  add_executable(${script})
  set_target_properties(${script} PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
  target_link_libraries(${script} PRIVATE dxilc_program)
  target_link_options(${script} PRIVATE -O1 -fwasm-exceptions -sEXPORTED_FUNCTIONS=_main,_malloc,_free,${functions}
                      -sEXPORTED_RUNTIME_METHODS=addFunction,callMain,ENV,FS,HEAPU8,HEAPU32,UTF8ToString -sINVOKE_RUN=0
                      -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB
                      -sINITIAL_MEMORY=32MB -sDYNAMIC_EXECUTION=0 LINKER:--stack-first)
endforeach()
target_link_options(dxilc PRIVATE -sENVIRONMENT=web,worker)
target_link_options(command PRIVATE -sENVIRONMENT=node -sNODERAWFS)

# At -O2 each link would run wasm-opt, with options that conda-forge's is too old for.
find_program(WASM_OPT wasm-opt REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/package/dxilc.wasm
  COMMAND ${CMAKE_COMMAND} -E compare_files dxilc.wasm command.wasm
  COMMAND ${CMAKE_COMMAND} -E make_directory ../package
  COMMAND ${WASM_OPT} -Os --zero-filled-memory --strip-debug ${features} dxilc.wasm -o ../package/dxilc.wasm
  WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  DEPENDS dxilc command)
add_custom_target(wasm ALL DEPENDS ${PROJECT_BINARY_DIR}/package/dxilc.wasm)
