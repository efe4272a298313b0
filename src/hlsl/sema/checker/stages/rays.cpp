// Ray-tracing shaders, and the subobjects that bind them together.

#include "hlsl/sema/checker/stages/stages.h"

namespace dxilc::sema::stages {
namespace {

/// The payload comes first, and then the hit's attributes.
u32 parameterCountOf(Stage stage) {
  if (stage == Stage::AnyHit || stage == Stage::ClosestHit)
    return 2;
  return stage == Stage::Miss || stage == Stage::Callable ? 1 : 0;
}

} // namespace

void checkRayShader(const Context& cx, const Function& function) {
  constexpr std::string_view wanted[] = {"no parameters", "one parameter, an 'inout' struct",
                                         "two parameters, the payload and the hit's attributes"};
  const Stage stage = *function.stage;
  if (const Attribute* signature = sema::find(function.attributes, AttributeKind::RootSignature))
    cx.userDiagnostics.fatal(signature->loc, "a ray-tracing shader takes its root signature from a subobject");
  if (!function.returnType->is(TypeKind::Void))
    cx.userDiagnostics.fatal(function.loc, "{} shaders must return 'void'", stageName(stage));
  if (function.parameters.size() != parameterCountOf(stage))
    cx.userDiagnostics.fatal(function.loc, "{} shaders take {}", stageName(stage), wanted[parameterCountOf(stage)]);
  for (const Variable* parameter : function.parameters) {
    const bool isPayload = parameter == function.parameters.front();
    if (parameter->direction != (isPayload ? Direction::InOut : Direction::In))
      cx.userDiagnostics.fatal(parameter->loc, "'{}' must be an '{}' parameter", parameter->name,
                               isPayload ? "inout" : "in");
    if (!parameter->type->is(TypeKind::Struct) || parameter->type->hasObjects())
      cx.userDiagnostics.fatal(parameter->loc, "'{}' must be a struct that holds only numbers", parameter->name);
    if (parameter->type->leafCount() == 0)
      cx.userDiagnostics.fatal(function.loc, "'{}' cannot be an empty struct", parameter->name);
  }
  checkPayloadUses(cx, function);
}

void checkSubobjects(const Context& cx) {
  HashMap<std::string_view, bool> names;
  for (const Variable* variable : cx.program.globals) {
    if (variable->storage != Storage::Subobject)
      continue;
    if (!names.emplace(variable->name, true).second)
      cx.error(variable->loc, "the library has another subobject named '{}'", variable->name);
    // A procedural hit group needs its intersection shader, and any other subobject its first string.
    const Exprs fields = variable->initializer->as<ConstructExpr>().operands;
    const Expr* required = variable->type->is(ObjectKind::ProceduralPrimitiveHitGroup) ? fields.back() : fields.front();
    if (const auto* string = required->tryAs<StringExpr>();
        string && string->text.empty() && !variable->type->is(ObjectKind::TriangleHitGroup))
      cx.error(required->loc, "this string of '{}' cannot be empty", variable->name);
  }
}

} // namespace dxilc::sema::stages
