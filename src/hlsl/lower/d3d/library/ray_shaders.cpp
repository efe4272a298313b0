#include "hlsl/lower/d3d/library/ray_shaders.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/entry_points.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/library/library.h"

namespace dxilc::lower::d3d {

void lowerRayShader(const Unit& unit, const sema::Shader& shader) {
  const sema::Function& function = *shader.function;
  ir::EntryPoint entry = describeEntryPoint(unit, shader);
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
