#include "hlsl/lower/core/abi.h"

namespace dxilc::lower {

BuiltinResult lowerBuiltin(Context& context, const sema::BuiltinCallExpr& call) {
  using namespace builtins;
  static constexpr std::array families{arithmeticRule, resourceRule,        geometryRule,   bitRule,
                                       samplingRule,   synchronizationRule, waveRule,       pixelRule,
                                       rayRule,        tessellationRule,    stageObjectRule};
  Rule rule = context.abi.ruleFor(call.builtin);
  for (size_t i = 0; !rule.handler && i < families.size(); ++i)
    rule = families[i](call.builtin);
  if (!rule.handler)
    context.fail("'{}' is not supported in DXIL", sema::nameOf(call.builtin));
  builtins::Call lowering(context, call, rule);
  return rule.handler(lowering);
}

} // namespace dxilc::lower
