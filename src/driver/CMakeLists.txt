dxilc_module(driver syntax sema lower opt emit validate listing reflect)
set_source_files_properties(option_table.cpp PROPERTIES COMPILE_DEFINITIONS DXILC_VERSION="${PROJECT_VERSION}")
