# What a user of dxilc gets, whether it is installed, packaged or taken by FetchContent.

add_executable(dxilc::dxilc ALIAS dxilc)
include(cmake/shaders.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dxilc)

install(TARGETS dxilc dxilc-val dxilc-dis dxilc-as dxilc-lsp libdxilc_static libdxilc_shared EXPORT dxilc
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET dxilc-run)
  install(TARGETS dxilc-run EXPORT dxilc)
endif()
if(TARGET dxilc-llc)
  # It would make every package depend on LLVM.
  install(TARGETS dxilc-llc COMPONENT llc EXCLUDE_FROM_ALL)
endif()
# It has the name of DXC's library, and takes that one's place only for programs that ask for it.
set(dxc_folder ${CMAKE_INSTALL_LIBDIR}/dxilc)
install(TARGETS dxcompiler EXPORT dxilc LIBRARY DESTINATION ${dxc_folder})
if(WIN32)
  install(PROGRAMS $<TARGET_FILE_DIR:dxcompiler>/dxil.dll TYPE BIN)
else()
  # With these, the folder is a prefix in which other projects' builds find all that they expect of DXC.
  file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_LIBDIR}/dxilc/bin ${CMAKE_INSTALL_FULL_BINDIR}/dxilc)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/as-dxc/bin)
  file(CREATE_LINK ${program} ${PROJECT_BINARY_DIR}/as-dxc/bin/dxc SYMBOLIC)
  file(CREATE_LINK libdxcompiler${CMAKE_SHARED_LIBRARY_SUFFIX}
       ${PROJECT_BINARY_DIR}/as-dxc/libdxil${CMAKE_SHARED_LIBRARY_SUFFIX} SYMBOLIC)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/as-dxc/ ${PROJECT_BINARY_DIR}/include DESTINATION ${dxc_folder})
endif()
install(DIRECTORY include/dxilc TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC)

install(EXPORT dxilc NAMESPACE dxilc:: FILE dxilc-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(dxilc-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/dxilc-config.cmake cmake/shaders.cmake ${PROJECT_BINARY_DIR}/dxilc-config-version.cmake
        DESTINATION ${package_folder})

# The paths count from the file itself, so that an unpacked archive works anywhere.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/dxilc.pc.in dxilc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/dxilc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR TGZ DEB)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(APPLE)
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The dxilc project")
set(CPACK_PACKAGE_VENDOR "The dxilc project")
set(CPACK_PACKAGE_DESCRIPTION "The compiler, its validator, disassembler and CPU runner, and its libraries.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
