dxilc_module(embed driver reflect)
if(EMSCRIPTEN)
  set_source_files_properties(deep_stack.cpp fiber_posix.cpp PROPERTIES HEADER_FILE_ONLY ON)
elseif(APPLE)
  # For ucontext.h, which has no successor.
  target_compile_definitions(dxilc_embed PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
  target_compile_options(dxilc_embed PRIVATE -Wno-deprecated-declarations)
endif()
