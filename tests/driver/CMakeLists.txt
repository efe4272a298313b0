dxilc_test(driver driver testfile)
add_dependencies(driver_test dxilc dxilc-as dxilc-dis dxilc-val dxilc-run)
set_source_files_properties(command_line_test.cpp PROPERTIES COMPILE_DEFINITIONS DXILC_PROGRAM="$<TARGET_FILE:dxilc>")
