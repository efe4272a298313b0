#include "hlsl/lower/d3d/library/ray_shaders.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/library/library.h"
#include "hlsl/lower/d3d/library/payload_access.h"
#include "hlsl/lower/d3d/stages/attributes.h"

namespace dxilc::lower::d3d {
namespace {

/// The payload comes first, and then the hit's attributes.
u32 parameterCountOf(Stage stage) {
  if (stage == Stage::AnyHit || stage == Stage::ClosestHit)
    return 2;
  return stage == Stage::Miss || stage == Stage::Callable ? 1 : 0;
}

} // namespace

void checkRayShader(const Unit& unit, const sema::Function& function) {
  constexpr std::string_view wanted[] = {"no parameters", "one parameter, an 'inout' struct",
                                         "two parameters, the payload and the hit's attributes"};
  const Stage stage = *function.stage;
  if (const sema::Attribute* signature = sema::find(function.attributes, sema::AttributeKind::RootSignature))
    unit.diagnostics.fatal(signature->loc, "a ray-tracing shader takes its root signature from a subobject");
  if (!function.returnType->is(TypeKind::Void))
    unit.diagnostics.fatal(function.loc, "{} shaders must return 'void'", stageName(stage));
  if (function.parameters.size() != parameterCountOf(stage))
    unit.diagnostics.fatal(function.loc, "{} shaders take {}", stageName(stage), wanted[parameterCountOf(stage)]);
  for (const sema::Variable* parameter : function.parameters) {
    const bool isPayload = parameter == function.parameters.front();
    if (parameter->direction != (isPayload ? sema::Direction::InOut : sema::Direction::In))
      unit.diagnostics.fatal(parameter->loc, "'{}' must be an '{}' parameter", parameter->name,
                             isPayload ? "inout" : "in");
    if (!parameter->type->is(TypeKind::Struct) || parameter->type->hasObjects())
      unit.diagnostics.fatal(parameter->loc, "'{}' must be a struct that holds only numbers", parameter->name);
    if (unit.shapes.slots(parameter->type) == 0)
      unit.diagnostics.fatal(function.loc, "'{}' cannot be an empty struct", parameter->name);
  }
  checkPayloadAccess(unit, function);
}

void lowerRayShader(const Unit& unit, const sema::Function& function) {
  ir::EntryPoint entry = describeEntryPoint(unit, function, *function.stage);
  entry.function = static_cast<ir::FunctionId>(unit.module.functions.size());
  ir::Function& lowered = unit.module.functions.emplace_back(ir::Function{.name = function.name, .loc = function.loc});
  Context context(unit, lowered.body, *function.stage);
  context.builder.setLocation(function.loc);

  SmallVector<Operand, 2> arguments;
  for (const sema::Variable* parameter : function.parameters) {
    const bool isPayload = arguments.empty();
    const Type* type = parameter->type;
    (isPayload ? entry.properties.payloadSize : entry.properties.attributeSize) = abiOf(unit).packed.of(type).size;
    if (isPayload)
      abiOf(unit).library.notePayload(unit, type);
    const ir::ObjectId object =
        unit.module.add(abiOf(unit).library.describeRecord(unit, type, ir::Storage::Parameter, parameter->loc));
    lowered.parameters.push_back({.object = object});
    // With a root, a callee writes the payload itself, and so nothing is lost if it ends the shader.
    Place* place = placeOfPassed(context, type, object);
    place->root = parameter;
    place->isImmutable = !isPayload;
    arguments.push_back(place);
  }
  context.globals.beginFunction(context, function);
  expand(context, function, asSpan(arguments));
  context.builder.ret();
  unit.module.entryPoints.push_back(std::move(entry));
}

} // namespace dxilc::lower::d3d
