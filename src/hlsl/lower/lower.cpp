#include "hlsl/lower/lower.h"

#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/d3d/resources.h"
#include "hlsl/lower/d3d/stages/stages.h"

namespace dxilc::lower {

void lower(sema::Program& program, const Options& options, ir::Module& module, Diagnostics& diagnostics) {
  Arena arena;
  Shapes shapes(arena, program.types);
  Layouts layouts(program, module.target.native16Bit, shapes, arena);
  Resources resources(program, module, shapes, layouts);
  ConstantTables tables;
  Globals globals(program);
  lowerEntryPoints({program, options, module, diagnostics, arena, shapes, layouts, resources, tables, globals});
  if (diagnostics.hasErrors())
    throw CompileAborted{};
}

} // namespace dxilc::lower
