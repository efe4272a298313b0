#include "hlsl/lower/core/parameters.h"

#include "hlsl/lower/core/variables.h"

namespace dxilc::lower {

using sema::PortRole;

Parameters::Parameters(Context& context, Ports& pipeline, const sema::Function& function,
                       std::span<const sema::Port> ports)
    : context_(context), pipeline_(pipeline), arguments_(function.parameters.size()) {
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
  return pipeline_.connect(context_, port, type);
}

Operand Parameters::bindParameter(const sema::Port& port) {
  const sema::Variable& parameter = *port.parameter;
  switch (port.role) {
  case PortRole::Output: return bindOutput(port);
  case PortRole::Patch: return bindPatch(port);
  case PortRole::Stream: return bindStream(port);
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

} // namespace dxilc::lower
