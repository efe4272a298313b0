dxilc_test(snapshots driver validate files)
target_compile_definitions(snapshots_test PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
