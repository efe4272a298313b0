#include "hlsl/lower/d3d/library/library_builtins.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/d3d/library/library.h"
#include "hlsl/lower/d3d/library/nodes.h"

namespace dxilc::lower::d3d {
namespace {

/// What the struct is that an operation takes last, by its address.
enum class Passed : u8 { Payload, CallableData, AttributesIn, AttributesOut };
enum class Granularity : u8 { Group, Thread };

Library& libraryOf(const Call& call) {
  if (call.context.target().stage != Stage::Library)
    call.context.fail("'{}' is only available in libraries", call.name());
  return abiOf(call.context).library;
}

Values resultOf(Call& call, Value value) {
  return call.resultType()->is(TypeKind::Void) ? Values() : call.context.single(value);
}

/// The struct passes through a temporary, so that the variable itself can stay in registers.
BuiltinResult withRecord(Call& call) {
  Context& context = call.context;
  Library& library = libraryOf(call);
  call.requireOperation();
  const auto transfer = static_cast<Passed>(call.rule.mode);
  const u32 last = call.count() - 1;
  const Place* argument = call.place(last);
  Operands operands;
  call.appendArguments(operands);

  const ir::ObjectId object = library.makeTemporary(context, argument->type);
  const Place* temporary = placeOfPassed(context, argument->type, object);
  if (transfer == Passed::Payload)
    library.notePayload(context, call.expression(last)->type);
  if (transfer != Passed::AttributesOut)
    copy(context, temporary, argument);
  operands.push_back(Value::ofObject(object));
  const Value result = call.builder.dxil(call.rule.op, {}, asSpan(operands));
  if (transfer != Passed::AttributesIn)
    copy(context, argument, temporary);
  return resultOf(call, result);
}

BuiltinResult endAnyHit(Call& call) {
  call.builder.dxil(call.rule.op, {});
  call.builder.unreachable();
  return {};
}

Value indexOf(Call& call) {
  return call.count() > 1 ? convert(call.context, call[1][0], call.scalar(1), Scalar::UInt) : call.builder.int32(0);
}

BuiltinResult recordAt(Call& call) {
  const Type* record = call.type(0)->element;
  const std::array prefix{call[0][0], indexOf(call)};
  return placeOfRecord(call.context, record, libraryOf(call).nodeRecord(call.context, record), prefix);
}

BuiltinResult nodeAt(Call& call) {
  const Value node = call.builder.dxil(Op::IndexNodeHandle, {}, {call[0][0], indexOf(call)});
  return call.context.single(annotateNodeHandle(call.context, node, call.resultType()));
}

BuiltinResult requestRecords(Call& call) {
  const Value isPerThread = call.builder.boolean(static_cast<Granularity>(call.rule.mode) == Granularity::Thread);
  const Value records = call.builder.dxil(call.rule.op, {}, {call[0][0], call[1][0], isPerThread});
  if (call.rule.op == Op::IncrementOutputCount)
    return {};
  return call.context.single(annotateNodeHandle(call.context, records, call.resultType()));
}

} // namespace

Rule libraryRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::TraceRay: return {withRecord, Op::TraceRay, Passed::Payload};
  case Builtin::CallShader: return {withRecord, Op::CallShader, Passed::CallableData};
  case Builtin::ReportHit: return {withRecord, Op::ReportHit, Passed::AttributesIn};
  case Builtin::IgnoreHit: return {endAnyHit, Op::IgnoreHit};
  case Builtin::AcceptHitAndEndSearch: return {endAnyHit, Op::AcceptHitAndEndSearch};
  case Builtin::HitTraceRay: return {withRecord, Op::HitObject_TraceRay, Passed::Payload};
  case Builtin::HitInvoke: return {withRecord, Op::HitObject_Invoke, Passed::Payload};
  case Builtin::HitFromRayQueryAs: return {withRecord, Op::HitObject_FromRayQueryWithAttrs, Passed::AttributesIn};
  case Builtin::HitAttributes: return {withRecord, Op::HitObject_Attributes, Passed::AttributesOut};

  case Builtin::GetRemainingRecursionLevels: return {builtins::direct, Op::GetRemainingRecursionLevels};
  case Builtin::RecordGet:
  case Builtin::RecordsGet:
  case Builtin::RecordAt: return {recordAt};
  case Builtin::InputCount: return {builtins::direct, Op::GetInputRecordCount};
  case Builtin::FinishedCrossGroupSharing: return {builtins::direct, Op::FinishedCrossGroupSharing};
  case Builtin::NodeAt: return {nodeAt};
  case Builtin::NodeIsValid: return {builtins::direct, Op::NodeOutputIsValid};
  case Builtin::GetThreadNodeOutputRecords: return {requestRecords, Op::AllocateNodeOutputRecords, Granularity::Thread};
  case Builtin::GetGroupNodeOutputRecords: return {requestRecords, Op::AllocateNodeOutputRecords, Granularity::Group};
  case Builtin::ThreadIncrementOutputCount: return {requestRecords, Op::IncrementOutputCount, Granularity::Thread};
  case Builtin::GroupIncrementOutputCount: return {requestRecords, Op::IncrementOutputCount, Granularity::Group};
  case Builtin::OutputComplete: return {builtins::direct, Op::OutputComplete};
  default: return {};
  }
}

} // namespace dxilc::lower::d3d
