#include "hlsl/lower/d3d/stages/stages.h"

#include "hlsl/lower/d3d/library/functions.h"
#include "hlsl/lower/d3d/library/library.h"
#include "hlsl/lower/d3d/stages/shader.h"

namespace dxilc::lower {

void lowerEntryPoints(const Unit& unit) {
  if (const sema::Function* entry = unit.program.entryPoint)
    lowerShader(unit, *entry, unit.module.target.stage);
  else
    lowerLibrary(unit);
}

bool isRealCall(const Context& context, const sema::Function& function) {
  return context.library && (!function.body || isOutlined(function));
}

} // namespace dxilc::lower
