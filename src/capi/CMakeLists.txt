dxilc_module(capi embed)
target_include_directories(dxilc_capi PRIVATE ${PROJECT_SOURCE_DIR}/include)

# Gives both libraries the object files of a module and of all that it uses.
function(dxilc_bundle_module module)
  get_target_property(bundled ${module} DXILC_BUNDLED)
  if(bundled)
    return()
  endif()
  set_target_properties(${module} PROPERTIES DXILC_BUNDLED ON)
  target_sources(libdxilc_static PRIVATE $<TARGET_OBJECTS:${module}>)
  target_sources(libdxilc_shared PRIVATE $<TARGET_OBJECTS:${module}>)
  get_property(uses TARGET ${module} PROPERTY LINK_LIBRARIES)
  foreach(used IN LISTS uses)
    dxilc_bundle_module(${used})
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL dxilc_bundle_module dxilc_capi)

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(libdxilc_${kind} ${type})
  add_library(dxilc::${kind} ALIAS libdxilc_${kind})
  set_target_properties(libdxilc_${kind} PROPERTIES OUTPUT_NAME dxilc EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
  target_include_directories(libdxilc_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()

# A program in C does not link these by itself.
target_link_libraries(libdxilc_static INTERFACE stdc++ m)
set_target_properties(libdxilc_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(libdxilc_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--gc-sections)
