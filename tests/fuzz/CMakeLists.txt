option(DXILC_BUILD_FUZZERS "Link the fuzz targets with libFuzzer, as the preset fuzz does" OFF)

add_subdirectory(targets)
add_subdirectory(seeds)

if(DXILC_BUILD_FUZZERS)
  foreach(target source compile root_signature container assembly)
    add_executable(fuzz_${target} libfuzzer.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=${target}_target)
    target_link_libraries(fuzz_${target} PRIVATE dxilc_fuzz_targets)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
  target_compile_definitions(fuzz_compile PRIVATE FUZZ_CROSSES)
else()
  # Only compiled, so that the linter sees it.
  add_library(fuzz_entry OBJECT libfuzzer.cpp)
  target_compile_definitions(fuzz_entry PRIVATE FUZZ_TARGET=compile_target FUZZ_CROSSES)
  target_link_libraries(fuzz_entry PRIVATE dxilc_fuzz_targets)
endif()
