#include "hlsl/lower/d3d/stages/shader.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/builtins/builtins.h"
#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/d3d/library/mangling.h"
#include "hlsl/lower/d3d/record_memory.h"
#include "hlsl/lower/d3d/stages/attributes.h"
#include "hlsl/lower/d3d/stages/parameters.h"
#include "hlsl/lower/d3d/stages/signature_memory.h"

namespace dxilc::lower::d3d {
namespace {

/// DispatchMesh takes a groupshared payload by its address, so any that could be one keeps its shape.
void declareSharedPayloads(Context& context) {
  for (const sema::Variable* variable : context.program.globals) {
    const Type* type = variable->type;
    if (variable->storage != sema::Storage::GroupShared || !type->is(TypeKind::Struct) || type->hasObjects())
      continue;
    const NodeScope scope(context, variable->loc);
    const ir::ObjectId object =
        makeRecord(context, type, ir::Storage::Groupshared, VectorForm::Array, variable->global->qualifiedName);
    context.globals.provide(*variable, placeOfRecord(context, type, object));
  }
}

/// What has been written to SV_Position.
std::array<Value, 4> writtenPosition(Context& context, const ops::Signatures& signatures) {
  const auto position = std::ranges::find(signatures.output, ops::SemanticKind::Position, &ops::SignatureElement::kind);
  if (position == signatures.output.end() || position->columns != 4 || position->type != ops::ComponentType::F32)
    context.fail("[clipplanes] needs a 'float4' output with the semantic 'SV_Position'");
  const Value element = context.builder.int32(static_cast<u32>(position - signatures.output.begin()));
  const ir::Body& body = context.builder.body();
  std::array<Value, 4> components;
  components.fill(context.builder.undef(ir::Scalar::F32));
  for (const ir::Inst& inst : body.insts)
    if (inst.op == Op::StoreOutput && body.operand(inst, 0) == element)
      components[context.bitsOf(body.operand(inst, 2)).value_or(0)] = body.operand(inst, 3);
  return components;
}

/// Each plane adds a clip distance: its dot product with the position.
void writeClipDistances(Context& context, Parameters& parameters, const ops::Signatures& signatures,
                        const sema::Attribute& planes) {
  constexpr std::string_view semantics[] = {"SV_ClipDistance0", "SV_ClipDistance1", "SV_ClipDistance2",
                                            "SV_ClipDistance3", "SV_ClipDistance4", "SV_ClipDistance5"};
  for (size_t i = 0; i < planes.arguments.size(); ++i) {
    const sema::Expr* plane = planes.arguments[i].expr;
    if (!plane->type->is(TypeKind::Vector) || plane->type->columns != 4)
      context.diagnostics.fatal(plane->loc, "a clip plane must be a 'float4'");
    const std::array<Value, 4> position = writtenPosition(context, signatures);
    const Values normal = convert(context, evaluate(context, plane), plane->type->scalar, Scalar::Float);
    const Values operands = context.generate(8, [&](u32 at) { return at < 4 ? position[at] : normal[at - 4]; });
    store(context, parameters.addOutput({context.types.scalar(Scalar::Float), semantics[i]}),
          context.single(context.builder.dxil(Op::Dot4, ir::Scalar::F32, operands)));
  }
}

ir::FunctionId lowerShaderFunction(const Unit& unit, ir::EntryPoint& entry, const sema::Function& function,
                                   bool isPatchFunction) {
  const auto id = static_cast<ir::FunctionId>(unit.module.functions.size());
  unit.module.functions.push_back(
      {.name = isPatchFunction ? mangledName(unit, function) : function.name, .loc = function.loc});
  Context context(unit, unit.module.functions.back().body, entry.properties.stage);
  context.builder.setLocation(function.loc);
  Parameters parameters(context, entry, function, isPatchFunction);
  context.stageObjects = &parameters.objects();
  if (context.stage == Stage::Amplification)
    declareSharedPayloads(context);
  trackDiscards(context);
  context.globals.beginFunction(context, function);
  parameters.writeOutputs(expand(context, function, parameters.arguments()));
  const sema::Attribute* planes = sema::find(function.attributes, sema::AttributeKind::ClipPlanes);
  if (planes && context.stage == Stage::Vertex)
    writeClipDistances(context, parameters, entry.signatures, *planes);
  context.builder.ret();
  return id;
}

} // namespace

void lowerShader(const Unit& unit, const sema::Function& function, Stage stage) {
  ir::EntryPoint& entry = unit.module.entryPoints.emplace_back(describeEntryPoint(unit, function, stage));
  entry.function = lowerShaderFunction(unit, entry, function, false);
  if (stage == Stage::Hull)
    entry.patchConstantFunction = lowerShaderFunction(unit, entry, *function.patchConstantFunction, true);
}

Operand readThreadParameter(Context& context, const sema::Variable& parameter) {
  ops::Signatures none;
  const Port port = portOf(parameter, parameter.type, ops::SignaturePoint::ComputeIn);
  return placeOfPort(context, port, SignatureBuilder(context, none, false).declare(port), port.type, Op::LoadInput);
}

} // namespace dxilc::lower::d3d
