# Builds shaders with dxilc_add_shaders, for two configurations of one build folder.
cmake_minimum_required(VERSION 3.25)
set(work "${BUILD}/tests/add shaders test")
file(REMOVE_RECURSE ${work})
set(shader [[
#if defined(CHECKED) != WANTS_CHECKS || RADIUS < 1
#error wrong macros
#endif
float4 main() : SV_Target { return RADIUS + FOLDER; }
]])
file(WRITE ${work}/sky/blur.hlsl "#define FOLDER 10\n${shader}")
file(WRITE ${work}/sea/deep/blur.hlsl "#define FOLDER 20\n${shader}")
file(WRITE ${work}/sea/foam.hlsl "#define FOLDER 30\n${shader}")
file(WRITE ${work}/CMakeLists.txt [[
cmake_minimum_required(VERSION 3.25)
project(shaders NONE)
add_executable(dxilc::dxilc IMPORTED)
set_target_properties(dxilc::dxilc PROPERTIES IMPORTED_LOCATION ${DXILC})
include(${SOURCE}/cmake/shaders.cmake)
set(common PROFILE ps_6_0 DEFINES $<$<CONFIG:Debug>:CHECKED> WANTS_CHECKS=$<CONFIG:Debug>)
dxilc_add_shaders(d3d ${common} SOURCES sky/blur.hlsl sea/deep/blur.hlsl sea/foam.hlsl
                  PERMUTATIONS RADIUS={1,2} FAST={,1} OPTIONS $<$<CONFIG:Debug>:-Od>)
dxilc_add_shaders(vulkan ${common} RADIUS=3 SOURCES sea/foam.hlsl SPIRV)
]])

execute_process(COMMAND ${CMAKE_COMMAND} -S ${work} -B ${work}/build -G "Ninja Multi-Config" -DSOURCE=${SOURCE}
                        -DDXILC=${DXILC} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
foreach(configuration Debug Release)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${work}/build --config ${configuration} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

function(expect path hex_start)
  file(READ ${work}/build/${path} start LIMIT 4 HEX)
  file(MD5 ${work}/build/${path} hash)
  if(NOT start STREQUAL hex_start OR hash IN_LIST hashes)
    message(FATAL_ERROR "${path} is of the wrong kind, or the same as another output")
  endif()
  set(hashes ${hashes} ${hash} PARENT_SCOPE)
endfunction()
foreach(name Debug/sky/blur.RADIUS-1 Release/sky/blur.RADIUS-1 Release/sky/blur.RADIUS-2.FAST-1
             Release/sea/deep/blur.RADIUS-1 Release/foam.RADIUS-2)
  expect(d3d.shaders/${name}.dxil 44584243)
endforeach()
expect(vulkan.shaders/Release/foam.spv 03022307)
