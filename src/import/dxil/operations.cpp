#include "import/dxil/instructions.h"
#include "ops/signature_access.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

TypeId overloadOf(const Site& call, const ops::OpInfo& info) {
  if (info.overloads.scalars == 0 && info.overloads.vectorElements == 0)
    return TypeId::Void;
  for (size_t position = 0; position < info.parameters.size(); ++position)
    if (info.parameters[position].type == ops::Type::Overload)
      return call.typeOf(position);
  const dxil::Type& result = call.context.source[call.instruction.type];
  if (info.result == ops::Type::NineLanes)
    return result.element;
  return result.kind == TypeKind::Struct ? result.members.front() : call.instruction.type;
}

Values operandFor(const Site& call, Op op, size_t position) {
  Context& context = call.context;
  ir::Builder& builder = call.builder;
  const ops::OpInfo& info = ops::info(opcodeOf(op));
  const TypeId type = call.typeOf(position);
  if (op == Op::DispatchMesh && position == 3)
    return context.single(payloadOperand(call, position));
  if (info.parameters[position].type == ops::Type::Shared)
    return context.single(sharedOperand(call, position));
  const Values parts = call.operand(position);
  if (info.parameters[position].type == ops::Type::Matrix)
    return parts;
  if (info.parameters[position].type == ops::Type::Handle)
    return context.single(builder.handle(parts[0], parts[1]));
  if (!context.source[context.source.scalarType(type)].isScalar())
    fail("the operation {} is not supported in a shader of this stage", info.name);
  if (info.parameters[position].mustBeConstant && !builder.constants().bitsOf(parts[0]))
    fail("operand '{}' of {} must be a constant", info.parameters[position].name, info.name);
  // Validators refuse most operands that are undefined, and seeing further than the first compiler must not make one.
  const auto isUndefined = [&](Value part) { return builder.constants().isUndef(part); };
  if (context.source.isUndef(call.operands[position]) || std::ranges::none_of(parts, isUndefined))
    return parts;
  return context.generate(
      parts.size(), [&](u32 i) { return isUndefined(parts[i]) ? builder.zero(builder.typeOf(parts[i])) : parts[i]; });
}

void checkElement(const Site& call, ops::SignatureKind signature) {
  const std::vector<ops::SignatureElement>& elements = elementsOf(call.context.entry.signatures, signature);
  const u64 id = call.context.source.integerValue(call.operands[0]).value_or(~0U);
  const u64 column = call.context.source.integerValue(call.operands[2]).value_or(~0U);
  if (id >= elements.size() || column + std::max<i8>(elements[id].startColumn, 0) >= 4)
    fail("the signature has no such element or column");
}

/// A tuple cannot leave a region, so it is taken apart at once.
Values fieldsOf(Context& context, Value tuple, TypeId type) {
  Memory::Parts parts;
  const std::span<const TypeId> members = context.source[type].members;
  for (u32 position = 0; position < members.size(); ++position) {
    const ir::Type member = context.shapes.typeOf(members[position]);
    const Value field = context.builder.extract(tuple, position, member);
    for (const Value part : member.lanes() != 0 ? context.unpack(field) : Values(&field, 1))
      parts.push_back(part);
  }
  return context.copy(asSpan(parts));
}

/// One instruction, in which each vector is native.
Values callWhole(const Site& call, const Operation& operation) {
  Context& context = call.context;
  const ops::OpInfo& info = ops::info(opcodeOf(operation.op));
  Memory::Parts operands;
  for (const Values operand : operation.operands) {
    const bool isVector = operand.size() > 1 || info.parameters[operands.size()].type == ops::Type::Vector;
    operands.push_back(isVector ? context.pack(operand) : operand[0]);
  }
  const TypeId result = call.instruction.type;
  const ir::Type overload(operation.scalar, operation.lanes > 1 ? operation.lanes : 0);
  const ir::Type type = isOpen(info.result) ? context.shapes.typeOf(result) : ir::typeFrom(info.result, overload);
  const Value made = call.builder.make(operation.op, type, overload.bits(), asSpan(operands));
  if (type == Scalar::Tuple)
    return fieldsOf(context, made, result);
  if (type == Scalar::Void)
    return {};
  if (isHandle(info.result))
    fail("the operation {} is not supported in a shader of this stage", info.name);
  return type.width() != 0 && type.lanes() != 0 ? context.unpack(made) : context.single(made);
}

} // namespace

Values translateOperation(const Site& site) {
  Context& context = site.context;
  const std::optional<ops::Opcode> opcode =
      ops::opcodeFrom(context.source.dxilOpcode(site.frame.routine.function, site.instruction));
  if (!opcode)
    fail("the call names no DXIL operation");
  const auto op = static_cast<Op>(*opcode);
  const ops::OpInfo& info = ops::info(*opcode);
  const Site call{site.frame, site.instruction, site.operands.subspan(1)};
  if (const std::optional<Values> handle = translateHandle(call, op))
    return *handle;
  if (op == Op::GetMeshPayload)
    return context.meshPayload(context.source[site.instruction.type].element);

  if (const std::optional<ops::SignatureKind> signature = ops::signatureAccessedBy(*opcode))
    checkElement(call, *signature);

  SmallVector<Values, 20> operands;
  for (size_t position = 0; position < call.operands.size(); ++position)
    operands.push_back(operandFor(call, op, position));
  const TypeId overload = overloadOf(call, info);
  const Operation operation{context, op, overload == TypeId::Void ? Scalar::Void : context.shapes.scalarOf(overload),
                            std::max(context.shapes.of(overload).parts, 1U), asSpan(operands)};
  if (const std::optional<Values> rewritten = rewriteOperation(operation))
    return *rewritten;
  if (operation.lanes == 1 || context.isNative(operation.lanes))
    return callWhole(call, operation);
  return lanewise(context, operation.lanes, operation.operands,
                  [&](Values values, u32) { return context.builder.dxil(op, operation.scalar, values); });
}

} // namespace dxilc::dxil_import
