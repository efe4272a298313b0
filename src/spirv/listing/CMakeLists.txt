dxilc_module(spirv_listing ops)

# Khronos's grammar as lines of text, with only what a listing needs:
#   OpName opcode kind kind? kind*      an instruction
#   #Category Kind                      starts the enumerants of a kind
#   Name value kind kind                an enumerant
function(condense_grammar file result)
  file(STRINGS ${SPIRV_HEADERS_INCLUDE_DIR}/spirv/unified1/${file} lines
       REGEX "\"(opname|opcode|category|kind|quantifier|enumerant|value)\"")
  string(REGEX MATCHALL "\"(opname|opcode|category|kind|quantifier|enumerant|value)\" *: *\"?[A-Za-z0-9_?*]+" text "${lines}")
  string(REGEX REPLACE ";?\"(opname|enumerant)\" *: *\"" "\n" text "${text}")
  string(REGEX REPLACE ";\"category\" *: *\"" "\n#" text "${text}")
  string(REGEX REPLACE ";\"quantifier\" *: *\"" "" text "${text}")
  string(REGEX REPLACE ";\"[a-z]+\" *: *\"?" " " text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

condense_grammar(spirv.core.grammar.json core)
condense_grammar(extinst.glsl.std.450.grammar.json glsl)
file(CONFIGURE OUTPUT grammar.inc CONTENT "R\"(@core@\n#ValueEnum GLSL.std.450@glsl@\n)\"\n" @ONLY)
target_include_directories(dxilc_spirv_listing SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
