# dxilc_add_shaders(<target> PROFILE <profile> SOURCES <file>... [ENTRY <name>] [OUTPUT_DIRECTORY <folder>]
#                   [DEFINES <macro>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <option>...])
#
# Adds a target that compiles each source NAME.hlsl to NAME.dxil, again whenever it or one of its headers changes.
# The default folder is <target>.shaders in the current build folder. The target's DXILC_OUTPUTS lists the files.
function(dxilc_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROFILE;ENTRY;OUTPUT_DIRECTORY"
                        "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(NOT arg_PROFILE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: dxilc_add_shaders(<target> PROFILE <profile> SOURCES <file>... [...])")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target}.shaders)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

  set(options -T ${arg_PROFILE} ${arg_OPTIONS})
  if(arg_ENTRY)
    list(APPEND options -E ${arg_ENTRY})
  endif()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND options -D ${define})
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND options -I ${folder})
  endforeach()

  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    set(output ${arg_OUTPUT_DIRECTORY}/${name}.dxil)
    if(output IN_LIST outputs)
      message(FATAL_ERROR "dxilc_add_shaders: two sources of ${target} would both write ${output}")
    endif()
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${arg_OUTPUT_DIRECTORY}
      COMMAND dxilc::dxilc ${options} ${source} -Fo ${output} -MF ${output}.d
      DEPENDS dxilc::dxilc ${source}
      DEPFILE ${output}.d
      COMMENT "Compiling ${name} for ${arg_PROFILE}"
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES DXILC_OUTPUTS "${outputs}")
endfunction()
