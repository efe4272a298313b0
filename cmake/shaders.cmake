# Sets `result` to the name of a source's output, without an extension. It is the source's own name, with as many of its
# folders as part it from other sources of that name.
function(_dxilc_name_of_shader result source sources)
  cmake_path(GET source STEM LAST_ONLY name)
  cmake_path(GET source PARENT_PATH folder)
  set(common ${folder})
  foreach(other IN LISTS sources)
    cmake_path(GET other STEM LAST_ONLY other_name)
    while(other_name STREQUAL name)
      cmake_path(IS_PREFIX common ${other} is_within)
      cmake_path(GET common PARENT_PATH parent)
      if(is_within OR parent STREQUAL common)
        break()
      endif()
      set(common ${parent})
    endwhile()
  endforeach()
  cmake_path(APPEND folder ${name})
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${common} OUTPUT_VARIABLE name)
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# Adds a command for each permutation of the sets, with a macro of each in its options and in its output's name.
function(_dxilc_add_permutations source stem options sets)
  if(sets)
    list(POP_FRONT sets set)
    if(NOT set MATCHES "^([A-Za-z0-9_]+)={([-A-Za-z0-9_.,]*)}$")
      message(FATAL_ERROR "dxilc_add_shaders: '${set}' is not of the form NAME={VALUE,VALUE...}")
    endif()
    set(macro ${CMAKE_MATCH_1})
    string(REPLACE "," ";" values "${CMAKE_MATCH_2}")
    foreach(value IN LISTS values)
      if(value STREQUAL "")
        _dxilc_add_permutations(${source} ${stem} "${options}" "${sets}")
      else()
        _dxilc_add_permutations(${source} ${stem}.${macro}-${value} "${options};-D${macro}=${value}" "${sets}")
      endif()
    endforeach()
    set(outputs "${outputs}" PARENT_SCOPE)
    return()
  endif()

  set(output ${stem}${extension})
  if(output IN_LIST outputs)
    message(FATAL_ERROR "dxilc_add_shaders: two sources of ${target} would both write ${output}")
  endif()
  cmake_path(GET stem PARENT_PATH folder)
  cmake_path(GET stem FILENAME name)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND dxilc::dxilc "${options}" ${source} -Fo ${output} -MF ${output}.d
    DEPENDS dxilc::dxilc ${source}
    DEPFILE ${output}.d
    COMMENT "Compiling ${name} for ${arg_PROFILE}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(outputs ${outputs} ${output} PARENT_SCOPE)
endfunction()

# dxilc_add_shaders(<target> PROFILE <profile> SOURCES <file>... [SPIRV] [ENTRY <name>] [OUTPUT_DIRECTORY <folder>]
#                   [DEFINES <macro>...] [PERMUTATIONS <macro>={<value>,...}...] [INCLUDE_DIRECTORIES <folder>...]
#                   [OPTIONS <option>...])
#
# Adds a target that compiles each source NAME.hlsl to NAME.dxil or NAME.spv, again whenever it or one of its headers
# changes. The default folder is <target>.shaders in the current build folder, with a folder in it for each configuration
# of a generator that has several. The target's DXILC_OUTPUTS lists the files.
function(dxilc_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SPIRV" "PROFILE;ENTRY;OUTPUT_DIRECTORY"
                        "SOURCES;DEFINES;PERMUTATIONS;INCLUDE_DIRECTORIES;OPTIONS")
  if(NOT arg_PROFILE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: dxilc_add_shaders(<target> PROFILE <profile> SOURCES <file>... [...])")
  endif()
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(NOT arg_OUTPUT_DIRECTORY AND has_configurations)
    set(arg_OUTPUT_DIRECTORY ${target}.shaders/$<CONFIG>)
  elseif(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target}.shaders)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

  set(options -T ${arg_PROFILE} ${arg_OPTIONS})
  set(extension .dxil)
  if(arg_SPIRV)
    list(APPEND options -spirv)
    set(extension .spv)
  endif()
  if(arg_ENTRY)
    list(APPEND options -E ${arg_ENTRY})
  endif()
  foreach(define IN LISTS arg_DEFINES)
    if(define MATCHES "^\\$<")
      # It may come to nothing, or to several.
      list(APPEND options "$<$<BOOL:${define}>:-D$<JOIN:${define},$<SEMICOLON>-D>>")
    else()
      list(APPEND options -D ${define})
    endif()
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND options -I ${folder})
  endforeach()

  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources ${source})
  endforeach()
  set(outputs "")
  foreach(source IN LISTS sources)
    _dxilc_name_of_shader(name ${source} "${sources}")
    _dxilc_add_permutations(${source} ${arg_OUTPUT_DIRECTORY}/${name} "${options}" "${arg_PERMUTATIONS}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES DXILC_OUTPUTS "${outputs}")
endfunction()
