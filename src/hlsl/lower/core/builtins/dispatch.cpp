#include "hlsl/lower/core/builtins/call.h"
#include "hlsl/lower/d3d/library/library_builtins.h"
#include "hlsl/lower/d3d/stages/stage_builtins.h"

namespace dxilc::lower {

BuiltinResult lowerBuiltin(Context& context, const sema::BuiltinCallExpr& call) {
  using namespace builtins;
  static constexpr std::array families{arithmeticRule, resourceRule,        geometryRule, bitRule,
                                       samplingRule,   synchronizationRule, waveRule,     pixelRule,
                                       rayRule,        tessellationRule,    stageRule,    libraryRule};
  for (const auto ruleFor : families) {
    if (const Rule rule = ruleFor(call.builtin); rule.handler) {
      builtins::Call lowering(context, call, rule);
      return rule.handler(lowering);
    }
  }
  context.fail("'{}' is not supported in DXIL", sema::nameOf(call.builtin));
}

} // namespace dxilc::lower
