dxilc_module(driver syntax sema lower opt emit validate listing)
set_source_files_properties(option_table.cpp PROPERTIES COMPILE_DEFINITIONS DXILC_VERSION="${PROJECT_VERSION}")

# A phase that is not in the build is an error. Each of these objects is linked only if nothing else defines it.
add_library(dxilc_absent STATIC)
target_link_libraries(dxilc_absent PRIVATE dxilc_base)
function(dxilc_absent name header signature)
  file(CONFIGURE OUTPUT absent_${name}.cpp CONTENT "#include \"${header}\"\n#include <stdexcept>\n#pragma GCC diagnostic ignored \"-Wunused-parameter\"
namespace dxilc { ${signature} { throw std::runtime_error(\"${name} is not in this build\"); } }\n")
  target_sources(dxilc_absent PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/absent_${name}.cpp)
endfunction()
dxilc_absent(classify sema/check.h "syntax::BuiltinName sema::classifyBuiltinName(std::string_view, Language)")
dxilc_absent(check sema/check.h "std::unique_ptr<sema::Program> sema::check(const syntax::TranslationUnit&, const Options&, SymbolTable&, Diagnostics&)")
dxilc_absent(attribute sema/tree.h "const sema::Attribute* sema::find(std::span<const Attribute>, AttributeKind)")
target_link_libraries(dxilc_driver PUBLIC dxilc_absent)
