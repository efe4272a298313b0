#include "lower/stages/stages.h"

#include "lower/stages/compute.h"

namespace dxilc::lower {

void lowerEntryPoints(const Unit& unit) {
  const sema::Function* entry = unit.program.entryPoint;
  if (unit.module.target.stage != Stage::Compute)
    unit.diagnostics.fatal(entry ? entry->loc : SourceLoc::None, "only compute shaders are supported");
  lowerComputeShader(unit, *entry);
}

bool isRealCall(const Context& context, const sema::Function& function) {
  return context.target().stage == Stage::Library && !function.body;
}

Operand emitCall(Context& context, const sema::Function& function, std::span<const Operand>) {
  context.fail("calls of external functions, such as '{}', are not supported", function.name);
}

} // namespace dxilc::lower
