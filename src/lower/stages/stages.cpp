#include "lower/stages/stages.h"

#include "lower/stages/shader.h"

namespace dxilc::lower {

void lowerEntryPoints(const Unit& unit) {
  const sema::Function* entry = unit.program.entryPoint;
  if (!entry)
    unit.diagnostics.fatal(SourceLoc::None, "libraries are not supported");
  lowerShader(unit, *entry, unit.module.target.stage);
}

bool isRealCall(const Context& context, const sema::Function& function) {
  return context.target().stage == Stage::Library && !function.body;
}

Operand emitCall(Context& context, const sema::Function& function, std::span<const Operand>) {
  context.fail("calls of external functions, such as '{}', are not supported", function.name);
}

} // namespace dxilc::lower
