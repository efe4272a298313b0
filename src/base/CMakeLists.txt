find_package(Boost 1.81 REQUIRED)
find_package(fmt 9 REQUIRED)
get_target_property(fmt_headers fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)

dxilc_module(base)
target_include_directories(dxilc_base PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(dxilc_base SYSTEM PUBLIC ${Boost_INCLUDE_DIRS} ${fmt_headers})
