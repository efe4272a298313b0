add_library(dxcompiler SHARED)
add_library(dxilc::dxcompiler ALIAS dxcompiler)
dxilc_populate(dxcompiler embed reflect)
set_target_properties(dxcompiler PROPERTIES INTERFACE_LINK_LIBRARIES "")
dxilc_export_only(dxcompiler)
if(WIN32)
  target_link_libraries(dxcompiler PRIVATE ole32 oleaut32)
  # Dawn and wgpu use DXC only if they can also load its validator's library, which exports the same function.
  add_custom_command(TARGET dxcompiler POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:dxcompiler> $<TARGET_FILE_DIR:dxcompiler>/dxil.dll)
else()
  include(public_header.cmake)
  write_public_header(${PROJECT_BINARY_DIR}/include/dxc/dxcapi.h)
endif()
