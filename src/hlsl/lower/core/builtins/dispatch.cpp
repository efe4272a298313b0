#include "hlsl/lower/core/abi.h"

namespace dxilc::lower {

builtins::Rule builtins::sharedRuleFor(Builtin builtin) {
  static constexpr std::array families{arithmeticRule, resourceRule,        geometryRule,    bitRule,
                                       samplingRule,   synchronizationRule, waveRule,        pixelRule,
                                       rayRule,        tessellationRule,    stageObjectRule, linearAlgebraRule};
  for (const auto family : families)
    if (const Rule rule = family(builtin); rule.handler)
      return rule;
  return {unsupported};
}

BuiltinResult builtins::unsupported(Call& call) {
  call.context.fail("'{}' is not supported in {}", call.name(), call.context.target().isVulkan() ? "SPIR-V" : "DXIL");
}

BuiltinResult lowerBuiltin(Context& context, const sema::BuiltinCallExpr& call) {
  const builtins::Rule own = context.abi.ruleFor(call.builtin);
  builtins::Call lowering(context, call, own.handler ? own : builtins::sharedRuleFor(call.builtin));
  if (isPreview(call.builtin)) {
    lowering.requireModel(previewShaderModel.minor);
    if (context.target().isVulkan() && !own.handler)
      return unsupported(lowering);
  }
  return lowering.rule.handler(lowering);
}

} // namespace dxilc::lower
