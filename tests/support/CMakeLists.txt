dxilc_module(test_support driver exec validate listing testfile files vulkan_device)
target_include_directories(dxilc_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
