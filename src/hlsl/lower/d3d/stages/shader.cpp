#include "hlsl/lower/d3d/stages/shader.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/builtins/builtins.h"
#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/entry_points.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/core/parameters.h"
#include "hlsl/lower/d3d/library/mangling.h"
#include "hlsl/lower/d3d/record_memory.h"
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

class SignaturePorts final : public Ports {
public:
  explicit SignaturePorts(SignatureBuilder& signatures) : signatures_(signatures) {}

  const Place* connect(Context& context, const sema::Port& port, const Type* type) override {
    if (port.role == sema::PortRole::MeshIndices)
      return placeOfIndices(context, type);
    if (port.role != sema::PortRole::MeshPayload)
      return placeOfPort(context, signatures_, port, type);
    context.module.entryPoints.back().properties.payloadSize = abiOf(context).packed.of(type).size;
    Place* place = placeOfRecord(context, type, makeRecord(context, type, ir::Storage::MeshPayload, VectorForm::Array));
    place->isImmutable = true;
    return place;
  }

private:
  SignatureBuilder& signatures_;
};

/// What has been written to SV_Position.
std::array<Value, 4> writtenPosition(Context& context, const ops::Signatures& signatures) {
  const auto position = std::ranges::find(signatures.output, ops::SemanticKind::Position, &ops::SignatureElement::kind);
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
void writeClipDistances(Context& context, const sema::Function& function, std::span<const Place* const> distances) {
  const sema::Attribute* planes = sema::find(function.attributes, sema::AttributeKind::ClipPlanes);
  const std::array<Value, 4> position = writtenPosition(context, context.module.entryPoints.back().signatures);
  for (size_t i = 0; i < distances.size(); ++i) {
    const sema::Expr* plane = planes->arguments[i].expr;
    const Values normal = convert(context, evaluate(context, plane), plane->type->scalar, Scalar::Float);
    const Values operands = context.generate(8, [&](u32 at) { return at < 4 ? position[at] : normal[at - 4]; });
    store(context, distances[i], context.single(context.builder.dxil(Op::Dot4, ir::Scalar::F32, operands)));
  }
}

ir::FunctionId lowerShaderFunction(const Unit& unit, SignatureBuilder& signatures, const sema::Function& function,
                                   std::string_view name, std::span<const sema::Port> ports) {
  const auto id = static_cast<ir::FunctionId>(unit.module.functions.size());
  unit.module.functions.push_back({.name = name, .loc = function.loc});
  Context context(unit, unit.module.functions.back().body, unit.module.entryPoints.back().properties.stage);
  context.builder.setLocation(function.loc);
  SignaturePorts pipeline(signatures);
  Parameters parameters(context, pipeline, function, ports);
  context.stageObjects = &parameters.objects();
  if (context.stage == Stage::Amplification)
    declareSharedPayloads(context);
  trackDiscards(context);
  context.globals.beginFunction(context, function);
  parameters.writeOutputs(expand(context, function, parameters.arguments()));
  if (!parameters.clipDistances().empty())
    writeClipDistances(context, function, parameters.clipDistances());
  context.builder.ret();
  return id;
}

} // namespace

void lowerShader(const Unit& unit, const sema::Shader& shader) {
  const sema::Function& function = *shader.function;
  ir::EntryPoint& entry = unit.module.entryPoints.emplace_back(describeEntryPoint(unit, shader));
  SignatureBuilder signatures(shader, entry.signatures);
  entry.function = lowerShaderFunction(unit, signatures, function, function.name, shader.ports);
  if (const sema::Function* patch = function.patchConstantFunction)
    entry.patchConstantFunction =
        lowerShaderFunction(unit, signatures, *patch, mangledName(unit, *patch), shader.patchFunctionPorts);
}

} // namespace dxilc::lower::d3d
