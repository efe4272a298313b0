# Every folder with a CMakeLists.txt is one target, made from the C++ files in and below it.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# One translation unit for each target builds several times faster, and lets a module's functions inline.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Folding must round as the GPU does, so the host may not fuse a multiply and an add.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# As on x86, so that every host compares and hashes text alike.
add_compile_options(-fsigned-char)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT WIN32)
  # So that the products leave out what they do not call.
  add_compile_options(-ffunction-sections -fdata-sections)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 reports accesses that cannot happen in std::string and in Boost's small_vector.
  add_compile_options(-Wno-stringop-overread -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(DXILC_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# A file named NAME_posix.cpp or NAME_windows.cpp is built for that system only.
set(other_system windows)
if(WIN32)
  set(other_system posix)
  set(CMAKE_SHARED_LIBRARY_PREFIX "")
  # The products need none of MinGW's own DLLs.
  add_link_options(-static)
endif()
set(drop_unused LINKER:--gc-sections)
if(APPLE)
  set(drop_unused LINKER:-dead_strip)
endif()

function(dxilc_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST dxilc_skipped_folders)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

function(dxilc_populate target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_${other_system}\\.cpp$")
  # Windows' headers define macros with common names, so those files stay out of the unit.
  file(GLOB apart *_windows.cpp)
  set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${sources})
  list(TRANSFORM ARGN PREPEND dxilc_ OUTPUT_VARIABLE modules)
  target_link_libraries(${target} PUBLIC ${modules})
endfunction()

# dxilc_module(NAME [MODULE...]): the library dxilc_NAME, which may use the listed modules.
function(dxilc_module name)
  add_library(dxilc_${name} STATIC)
  dxilc_populate(dxilc_${name} ${ARGN})
endfunction()

# dxilc_program(NAME [MODULE...]): the program bin/NAME, as the target NAME.
function(dxilc_program name)
  add_executable(${name})
  dxilc_populate(${name} ${ARGN})
  target_link_options(${name} PRIVATE ${drop_unused})
  if(DXILC_STATIC_PROGRAMS AND NOT APPLE)
    target_link_options(${name} PRIVATE -static)
  endif()
  if(WIN32)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools/start_windows.cpp)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/tools/start_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    # The default stack of 2 MiB, which new threads get too, is too small for deeply nested source.
    target_link_options(${name} PRIVATE -municode LINKER:--stack,16777216)
  endif()
endfunction()

# dxilc_export_only(TARGET): a shared library keeps just what the folder's exports.map needs, and shows only that.
function(dxilc_export_only target)
  target_link_options(${target} PRIVATE ${drop_unused})
  # Apple's linker takes no such file. It goes by the symbols' visibility.
  if(NOT APPLE)
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                        $<$<CONFIG:Release>:-s>)
  endif()
endfunction()

# dxilc_test(NAME [MODULE...]): the GoogleTest program NAME_test, run from its source folder.
# It links only the listed modules, so a module that reaches outside its layer fails to build.
function(dxilc_test name)
  add_executable(${name}_test)
  dxilc_populate(${name}_test ${ARGN})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
