# Loads the library that it is given, so it links none.
add_executable(dxc-probe)
dxilc_populate(dxc-probe base)
target_include_directories(dxc-probe PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(dxc-probe PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(dxc-probe PRIVATE PROBE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(dxc-probe dxcompiler)
add_test(NAME dxc-probe COMMAND sh -c "\"$0\" \"$1\" | diff answers.txt -" $<TARGET_FILE:dxc-probe> $<TARGET_FILE:dxcompiler>
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
