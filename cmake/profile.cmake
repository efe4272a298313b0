# Profile-guided optimisation with GCC. The compiler's modules are built once to count their branches, run on the
# project's own shaders, and built again with the counts.

set(profile_by_default OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_UNITY_BUILD
   AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CROSSCOMPILING)
  set(profile_by_default ON)
endif()
option(DXILC_PROFILE_GUIDED "Build twice, the second time with a profile of the first" ${profile_by_default})
if(NOT DXILC_PROFILE_GUIDED)
  return()
endif()

# GCC finds a function's counts only if both builds have the same source file and the same -dumpdir.
set(profile_folder ${PROJECT_BINARY_DIR}/profile)
set(counts "SHELL:-dumpdir ${profile_folder}/")

get_target_property(main_sources dxilc SOURCES)
add_executable(dxilc_counting EXCLUDE_FROM_ALL ${main_sources})
set_target_properties(dxilc_counting PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${profile_folder} UNITY_BUILD OFF)
target_include_directories(dxilc_counting PRIVATE $<TARGET_PROPERTY:dxilc,INCLUDE_DIRECTORIES>)
target_compile_options(dxilc_counting PRIVATE -fprofile-generate -fPIC ${counts})
target_link_options(dxilc_counting PRIVATE -fprofile-generate)

add_custom_command(
  OUTPUT ${profile_folder}/trained.dxil
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=$<TARGET_FILE:dxilc_counting> -DFOLDER=${profile_folder}
          -P ${CMAKE_CURRENT_LIST_DIR}/training/train.cmake
  DEPENDS dxilc_counting
  COMMENT "Training on the project's shaders")
add_custom_target(dxilc_profile DEPENDS ${profile_folder}/trained.dxil)

function(dxilc_use_profile module)
  set(unit ${profile_folder}/${module}.cpp)
  get_target_property(sources ${module} SOURCES)
  if(sources STREQUAL unit)
    return()
  endif()
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
  string(JOIN "" text ${lines})
  file(CONFIGURE OUTPUT ${unit} CONTENT "${text}" @ONLY)
  set_target_properties(${module} PROPERTIES SOURCES ${unit} UNITY_BUILD OFF)
  target_compile_options(${module} PRIVATE -fprofile-use -Wno-missing-profile ${counts})
  add_dependencies(${module} dxilc_profile)
  target_sources(dxilc_counting PRIVATE ${unit})
  set_source_files_properties(${unit} PROPERTIES COMPILE_DEFINITIONS $<TARGET_PROPERTY:${module},COMPILE_DEFINITIONS>
                                                 INCLUDE_DIRECTORIES $<TARGET_PROPERTY:${module},BINARY_DIR>)
  get_property(uses TARGET ${module} PROPERTY LINK_LIBRARIES)
  foreach(used IN LISTS uses)
    dxilc_use_profile(${used})
  endforeach()
endfunction()
dxilc_use_profile(dxilc_driver)
