#include "hlsl/lower/d3d/stages/parameters.h"

#include "hlsl/lower/core/variables.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/record_memory.h"
#include "hlsl/lower/d3d/stages/signature_memory.h"

namespace dxilc::lower::d3d {

using sema::PortRole;

Parameters::Parameters(Context& context, SignatureBuilder& signatures, const sema::Function& function,
                       std::span<const sema::Port> ports)
    : context_(context), signatures_(signatures), arguments_(function.parameters.size()) {
  for (const sema::Port& port : ports) {
    if (port.parameter)
      arguments_[port.parameter->index] = bindParameter(port);
    else if (port.role == PortRole::ClipDistance)
      clipDistances_.push_back(connect(port, port.type));
    else
      result_ = connect(port, port.type);
  }
}

void Parameters::writeOutputs(const Operand& result) {
  if (result_)
    result.storeIn(context_, result_);
  for (const Output& output : outputs_)
    copy(context_, output.destination, output.variable);
}

const Place* Parameters::connect(const sema::Port& port, const Type* type) {
  return placeOfPort(context_, signatures_, port, type);
}

Operand Parameters::bindParameter(const sema::Port& port) {
  const sema::Variable& parameter = *port.parameter;
  switch (port.role) {
  case PortRole::Output: return bindOutput(port);
  case PortRole::Patch: return bindPatch(port);
  case PortRole::Stream: return bindStream(port);
  case PortRole::MeshIndices: return placeOfIndices(context_, parameter.type);
  case PortRole::MeshPayload: return bindPayload(parameter.type);
  default: break;
  }
  const Place* place = connect(port, parameter.type);
  const bool isWritten = port.role == PortRole::Primitive && parameter.direction != sema::Direction::In;
  return isWritten ? bind(context_, parameter, place) : place;
}

Operand Parameters::bindOutput(const sema::Port& port) {
  const Place* destination = connect(port, port.type);
  const Place* variable = makeLocal(context_, *port.parameter);
  if (const Place* input = arguments_[port.parameter->index].place)
    copy(context_, variable, input);
  outputs_.push_back({destination, variable});
  return variable;
}

Operand Parameters::bindPatch(const sema::Port& port) {
  const Type* type = port.parameter->type;
  (type->is(sema::ObjectKind::InputPatch) ? objects_.inputPatch : objects_.outputPatch) =
      connect(port, context_.types.array(port.type, type->count));
  return context_.single(context_.builder.int32(0));
}

Operand Parameters::bindStream(const sema::Port& port) {
  objects_.streams.push_back({port.parameter->type, connect(port, port.type)});
  const Place* variable = makeLocal(context_, *port.parameter);
  store(context_, variable, context_.single(context_.builder.int32(port.stream)));
  return variable;
}

Operand Parameters::bindPayload(const Type* type) {
  context_.module.entryPoints.back().properties.payloadSize = abiOf(context_).packed.of(type).size;
  Place* place = placeOfRecord(context_, type, makeRecord(context_, type, ir::Storage::MeshPayload, VectorForm::Array));
  place->isImmutable = true;
  return place;
}

} // namespace dxilc::lower::d3d
