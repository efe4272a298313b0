add_library(dxcompiler SHARED)
add_library(dxilc::dxcompiler ALIAS dxcompiler)
dxilc_populate(dxcompiler embed reflect)
set_target_properties(dxcompiler PROPERTIES INTERFACE_LINK_LIBRARIES "")
target_link_options(dxcompiler PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--gc-sections)
