#include "hlsl/lower/d3d/stages/stage_builtins.h"

#include "hlsl/lower/core/input_tracing.h"
#include "hlsl/lower/d3d/record_memory.h"

namespace dxilc::lower::d3d {
namespace {

/// The operation takes an element, a row and a column, and then `where`.
Value reloadWith(ir::Builder& builder, Value load, Op op, Values where) {
  const ir::Inst inst = builder.body()[load];
  if (inst.op != Op::LoadInput)
    return {};
  const Values address = builder.body().operandsOf(inst).first(3);
  Operands operands(address.begin(), address.end());
  operands.insert(operands.end(), where.begin(), where.end());
  return builder.dxil(op, inst.type, asSpan(operands));
}

BuiltinResult evaluateAttribute(Call& call) {
  const Op op = call.rule.op;
  if (op != Op::AttributeAtVertex && !sema::isFloat(call.scalar(0)))
    call.context.fail("'{}' needs a floating-point input", call.name());
  Operands extra;
  call.appendArguments(extra, 1);
  const Values input = call[0];
  return call.context.generate(input.size(), [&](u32 i) {
    const auto read = [&](Values where) {
      const Value value =
          rereadInput(call.context, input[i], [&](Value load) { return reloadWith(call.builder, load, op, where); });
      if (!value)
        call.context.fail("'{}' needs an input of the shader, as it was received", call.name());
      return value;
    };
    if (op != Op::AttributeAtVertex)
      return read(asSpan(extra));
    ir::Builder& builder = call.builder;
    const auto readAt = [&](Value vertex) { return read({&vertex, 1}); };
    if (extra[0].isConstant())
      return readAt(builder.cast(Op::Trunc, extra[0], ir::Scalar::I8));
    // DXIL takes only a constant vertex.
    Value chosen = readAt(builder.int8(0));
    for (u8 vertex = 1; vertex < 3; ++vertex) {
      const Value isWanted = builder.compare(ir::Predicate::Eq, extra[0], builder.int32(vertex));
      chosen = builder.select(isWanted, readAt(builder.int8(vertex)), chosen);
    }
    return chosen;
  });
}

bool isPartOfGroupshared(const sema::Expr* expr) {
  if (const auto* member = expr->tryAs<sema::MemberExpr>())
    return isPartOfGroupshared(member->base);
  if (const auto* element = expr->tryAs<sema::IndexExpr>())
    return isPartOfGroupshared(element->base);
  const auto* name = expr->tryAs<sema::VariableExpr>();
  return name && (name->variable->storage == sema::Storage::GroupShared ||
                  name->variable->modifiers.has(sema::Modifier::GroupShared));
}

/// A payload that is not a whole groupshared variable is copied, after the barrier that DispatchMesh implies.
BuiltinResult dispatchMesh(Call& call) {
  constexpr u32 groupsharedBarrierWithSync = 9;
  Context& context = call.context;
  const Place* payload = call.place(3);
  if (context.shapes.slots(payload->type) == 0)
    context.fail("the payload of 'DispatchMesh' cannot be empty");
  std::optional<ir::ObjectId> object = wholeRecordOf(payload);
  if (!object) {
    if (isPartOfGroupshared(call.expression(3)))
      call.builder.dxil(Op::Barrier, {}, {call.builder.int32(groupsharedBarrierWithSync)});
    object = makeRecord(context, payload->type, ir::Storage::Local, VectorForm::Array);
    copy(context, placeOfRecord(context, payload->type, *object), payload);
  }
  call.builder.dxil(Op::DispatchMesh, {}, {call[0][0], call[1][0], call[2][0], Value::ofObject(*object)});
  return {};
}

} // namespace

Rule stageRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::EvaluateAttributeAtSample: return {evaluateAttribute, Op::EvalSampleIndex};
  case Builtin::EvaluateAttributeCentroid: return {evaluateAttribute, Op::EvalCentroid};
  case Builtin::EvaluateAttributeSnapped: return {evaluateAttribute, Op::EvalSnapped};
  case Builtin::GetAttributeAtVertex: return {evaluateAttribute, Op::AttributeAtVertex};
  case Builtin::DispatchMesh: return {dispatchMesh};
  default: return {};
  }
}

} // namespace dxilc::lower::d3d
