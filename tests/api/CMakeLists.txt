# Links the shared libraries, so it can reach only what they export.
dxilc_test(api)
target_link_libraries(api_test PRIVATE dxilc::shared dxilc::dxcompiler)
target_include_directories(api_test PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(PROJECT_IS_TOP_LEVEL)
  add_test(NAME install COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                                -DTOOLCHAIN=${CMAKE_TOOLCHAIN_FILE} -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)
endif()

find_program(NINJA ninja)
if(NINJA)
  add_test(NAME add-shaders COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                                    -DDXILC=$<TARGET_FILE:dxilc> -P ${CMAKE_CURRENT_SOURCE_DIR}/add_shaders_test.cmake)
endif()
