find_package(Vulkan REQUIRED)
dxilc_module(vulkan_device exec)
target_include_directories(dxilc_vulkan_device PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(dxilc_vulkan_device PRIVATE Vulkan::Vulkan)
