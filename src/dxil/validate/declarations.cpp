#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

void markUsed(Context& context, ValueId value) {
  if (kindOf(value) == ValueKind::Constant)
    context.constants[indexOf(value)].used = true;
  else if (kindOf(value) == ValueKind::Variable)
    context.variables[indexOf(value)].used = true;
  else if (kindOf(value) == ValueKind::Function)
    context.factsOf(value).used = true;
}

/// Adds the uses that go through constants to those that instructions make.
void spreadUses(Context& context) {
  for (const dxil::Variable& variable : context.module.variables)
    markUsed(context, variable.initializer);
  for (const VariableFacts& variable : context.variables)
    if (variable.resource && kindOf(variable.resource->symbol) == ValueKind::Constant)
      markUsed(context, variable.resource->symbol);
  for (u32 index = context.module.constantCount(); index-- > 0;)
    if (context.constants[index].used)
      for (const ValueId operand : context.module.constant(makeValue(ValueKind::Constant, index)).operands)
        markUsed(context, operand);
}

void checkVariable(Context& context, const dxil::Variable& variable, const VariableFacts& facts) {
  const bool isMemory =
      variable.addressSpace == dxil::address_space::groupShared ||
      (variable.addressSpace == dxil::address_space::local && variable.linkage == dxil::Linkage::Internal);
  if ((isMemory || facts.resource) && !facts.used)
    context.fail(Rule::DeclUsedInternal, {variable.loc}, "the variable '{}' is never used", variable.name);
  if (isMemory) {
    checkMemoryType(context, variable.valueType, {variable.loc});
    warnOfMemoryHazards(context, variable.valueType, {variable.loc});
  }
}

void checkExternalFunction(Context& context, const dxil::Function& function, const FunctionFacts& facts) {
  if (context.shader.dxilVersion.atLeast(1, 6) &&
      (function.name == "llvm.lifetime.start" || function.name == "llvm.lifetime.end"))
    return;
  const bool isOperation = function.isDxilOp && !context.module[function.valueType].members.empty();
  if (!isOperation && !context.shader.isLibrary())
    context.fail(Rule::DeclDxilFnExtern, {function.loc}, "the function '{}' has no body, and is not a DXIL operation",
                 function.name);
  else if (!facts.used)
    context.fail(Rule::DeclUsedExternalFunction, {function.loc}, "the function '{}' is declared but never called",
                 function.name);
}

/// A payload, and for a hit its attributes.
u32 structParameterCount(Stage stage) {
  if (stage == Stage::AnyHit || stage == Stage::ClosestHit)
    return 2;
  return stage == Stage::Miss || stage == Stage::Callable ? 1 : 0;
}

void checkShaderPrototype(Context& context, const dxil::Function& function, Stage stage) {
  const dxil::Type& signature = context.module[function.valueType];
  const size_t given = signature.members.size();
  const size_t needed = structParameterCount(stage);
  if (signature.element != TypeId::Void)
    context.fail(Rule::DeclShaderReturnVoid, {function.loc}, "the shader '{}' must return void", function.name);
  if (given != needed)
    context.fail(given < needed ? Rule::DeclShaderMissingArg
                 : needed       ? Rule::DeclExtraArgs
                                : Rule::FlowFunctionCall,
                 {function.loc}, "the {} shader '{}' has {} parameters, but must have {}", stageName(stage),
                 function.name, given, needed);
  for (size_t position = 0; position < std::min(given, needed); ++position) {
    const Rule rule = position == 1              ? Rule::DeclAttrStruct
                      : stage == Stage::Callable ? Rule::DeclParamStruct
                                                 : Rule::DeclPayloadStruct;
    if (context.module[context.pointeeOrSelf(signature.members[position])].kind != TypeKind::Struct)
      context.fail(rule, {function.loc}, "parameter {} of the {} shader '{}' must be a struct", position,
                   stageName(stage), function.name);
  }
}

void checkParameterTypes(Context& context, const dxil::Function& function) {
  const dxil::Type& signature = context.module[function.valueType];
  const auto holdsObject = [&](TypeId type) { return context.factsOf(context.pointeeOrSelf(type)).holdsObject; };
  const auto isStruct = [&](TypeId type) {
    return context.module[context.module.withoutArrays(context.pointeeOrSelf(type))].kind == TypeKind::Struct;
  };
  if (holdsObject(signature.element) || std::ranges::any_of(signature.members, holdsObject))
    context.fail(Rule::DeclResourceInFnSig, {function.loc},
                 "the function '{}' is not inlined, so it cannot take or return a resource", function.name);
  if (!context.shader.isLibrary() && !function.isDeclaration() && std::ranges::any_of(signature.members, isStruct))
    context.fail(Rule::DeclFnFlattenParam, {function.loc},
                 "the function '{}' is not inlined, so outside a library it cannot take a struct", function.name);
}

void checkTextAttributes(Context& context, const dxil::Function& function) {
  for (const dxil::Attribute& attribute : context.module[function.attributes]) {
    if (attribute.kind != dxil::AttributeKind::Text || attribute.slot != dxil::Attribute::ofFunction)
      continue;
    const bool isDenormMode = attribute.key == "fp32-denorm-mode" &&
                              (attribute.text == "any" || attribute.text == "ftz" || attribute.text == "preserve");
    if (!isDenormMode && attribute.key != "waveops-include-helper-lanes")
      context.fail(Rule::DeclFnAttribute, {function.loc},
                   R"('{}' has the attribute "{}"="{}", which DXIL does not know)", function.name, attribute.key,
                   attribute.text);
  }
}

void checkFunction(Context& context, const dxil::Function& function, const FunctionFacts& facts) {
  if (function.isDeclaration()) {
    checkExternalFunction(context, function, facts);
    if (function.isDxilOp || function.name.starts_with("llvm."))
      return;
  } else if (facts.entry != noIndex || !facts.hullEntries.empty()) {
    checkShaderPrototype(context, function, facts.stage);
  }
  checkParameterTypes(context, function);
  if (!context.shader.isLibrary())
    checkTextAttributes(context, function);
}

} // namespace

void checkDeclarations(Context& context) {
  if (!context.variables.empty())
    spreadUses(context);
  for (size_t index = 0; index < context.variables.size(); ++index)
    checkVariable(context, context.module.variables[index], context.variables[index]);
  for (size_t index = 0; index < context.functions.size(); ++index)
    checkFunction(context, context.module.functions[index], context.functions[index]);
}

} // namespace dxilc::validate
