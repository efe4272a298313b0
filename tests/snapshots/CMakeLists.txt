dxilc_test(snapshots test_support)
target_compile_definitions(snapshots_test PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
