# Runs COMPILER, which adds to the counts in FOLDER, on the project's own shaders. One that fails only trains less:
# finding faults is the job of the tests, which need this build.

file(GLOB old_counts ${FOLDER}/*.gcda)
file(REMOVE ${FOLDER}/trained.dxil ${old_counts})

function(train source flags)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  execute_process(COMMAND ${COMPILER} ${flags} ${source} -Fo ${FOLDER}/trained.dxil TIMEOUT 30 OUTPUT_QUIET ERROR_QUIET)
endfunction()

set(vulkan "-spirv -fspv-target-env=vulkan1.3")
file(GLOB cases ${CMAKE_CURRENT_LIST_DIR}/../../tests/cases/*/*.test)
foreach(case IN LISTS cases)
  file(READ ${case} text)
  string(REGEX MATCH "%dxc_target ([^\n]*) -Fo" command "${text}")
  set(flags "${CMAKE_MATCH_1}")
  string(REGEX MATCH "--- source.hlsl\n(.*)\n//--- pipeline" source "${text}")
  file(WRITE ${FOLDER}/case.hlsl "${CMAKE_MATCH_1}")
  train(${FOLDER}/case.hlsl "${flags} -no-warnings")
  train(${FOLDER}/case.hlsl "${flags} -no-warnings ${vulkan}")
endforeach()

# The cases are many and small, so the engine's passes are repeated to weigh as much.
set(passes ${CMAKE_CURRENT_LIST_DIR}/passes.hlsl)
file(STRINGS ${passes} commands REGEX "^// TRAIN: ")
list(TRANSFORM commands REPLACE "^// TRAIN: " "")
foreach(round RANGE 4)
  foreach(flags IN LISTS commands)
    train(${passes} "${flags}")
  endforeach()
endforeach()

foreach(flags IN LISTS commands)
  train(${passes} "${flags} ${vulkan}")
endforeach()

# A batch reuses tokens and declarations, which a single compile does not.
set(batch "")
set(job 0)
foreach(flags IN LISTS commands commands commands)
  math(EXPR job "${job} + 1")
  string(APPEND batch "${flags} \"${passes}\" -Fo \"${FOLDER}/batch-${job}.dxil\"\n")
endforeach()
file(WRITE ${FOLDER}/batch "${batch}")
execute_process(COMMAND ${COMPILER} --batch ${FOLDER}/batch -j 1 TIMEOUT 60)
file(TOUCH ${FOLDER}/trained.dxil)
