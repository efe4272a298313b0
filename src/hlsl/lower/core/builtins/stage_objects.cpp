// Patches, output streams and the counts of a mesh.

#include "hlsl/lower/core/stage_objects.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/builtins/call.h"

namespace dxilc::lower::builtins {
namespace {

const StageObjects& stageObjectsOf(const Call& call) {
  static const StageObjects none;
  return call.context.stageObjects ? *call.context.stageObjects : none;
}

[[noreturn]] void refuseStrayObject(const Call& call) {
  call.context.fail("this '{}' is not a parameter of the entry point", sema::spell(call.type(0)));
}

BuiltinResult controlPointAt(Call& call) {
  const StageObjects& objects = stageObjectsOf(call);
  const Place* patch = call.type(0)->is(sema::ObjectKind::InputPatch) ? objects.inputPatch : objects.outputPatch;
  if (!patch || patch->type->element->plain != call.type(0)->element->plain)
    refuseStrayObject(call);
  return patch->element(call.context, convert(call.context, call[1][0], call.scalar(1), Scalar::UInt));
}

/// Where several streams have the object's type, its value chooses among them.
BuiltinResult onStream(Call& call) {
  ir::Builder& builder = call.builder;
  const auto& streams = stageObjectsOf(call).streams;
  const auto fits = [&](const StageObjects::Stream& stream) { return stream.type->plain == call.type(0)->plain; };
  auto left = std::ranges::count_if(streams, fits);
  if (left == 0)
    refuseStrayObject(call);
  call.evaluateUpTo(call.count());
  const ir::Region done = builder.beginBlock();
  for (size_t i = 0; i < streams.size(); ++i) {
    if (!fits(streams[i]))
      continue;
    const auto position = static_cast<u8>(i);
    builder.beginIf(--left == 0 ? builder.boolean(true)
                                : builder.compare(ir::Predicate::Eq, call[0][0], builder.int32(position)));
    if (call.rule.op == Op::EmitStream)
      store(call.context, streams[i].vertex, call[1]);
    builder.dxil(call.rule.op, {}, {builder.int8(position)});
    builder.exit(done);
    builder.end();
  }
  builder.end();
  return {};
}

} // namespace

Rule stageObjectRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::ControlPointAt: return {controlPointAt};
  case Builtin::StreamAppend: return {onStream, Op::EmitStream};
  case Builtin::StreamRestartStrip: return {onStream, Op::CutStream};
  case Builtin::SetMeshOutputCounts: return {direct, Op::SetMeshOutputCounts};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
