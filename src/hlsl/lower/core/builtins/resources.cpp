// The methods and subscripts of buffers and textures that take no sampler.

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/expressions.h"
#include "hlsl/sema/builtins/receivers.h"

namespace dxilc::lower::builtins {
namespace {

using sema::builtins::Receiver;

Receiver receiverOf(const Call& call) { return sema::builtins::receiverOf(call.type(0)->object); }

/// A texel or an element of the call's object.
ResourcePart elementAt(Call& call, Values coordinates, Value level = {}, Values offsets = {}) {
  return {call.type(0), call[0], call.type(0)->element, coordinates, level, offsets};
}

/// Gives the part's place. If the call has a status argument, it reads the place at once.
BuiltinResult loadWithStatus(Call& call, ResourcePart part, u32 statusArgument) {
  const Place* statusPlace = call.optionalPlace(statusArgument);
  if (!statusPlace)
    return call.context.abi.placeOf(call.context, part);
  Value status;
  part.status = &status;
  const Values values = call.context.abi.placeOf(call.context, part)->load(call.context);
  if (status)
    call.giveStatus(statusPlace, status);
  return values;
}

Values optionalOffsets(Call& call, u32 argument) { return argument < call.count() ? call[argument] : Values(); }

/// The first level or sample, for the resources that have them.
Value firstLevel(Call& call, u32 receivers) {
  return (receiverOf(call).group & receivers) != 0 ? call.builder.int32(0) : Value();
}

BuiltinResult indexTexel(Call& call) {
  using namespace sema::builtins;
  const Values coordinates = call[1];
  return loadWithStatus(call, elementAt(call, coordinates, firstLevel(call, Mipped | Multisampled | RWMultisampled)),
                        2);
}

BuiltinResult indexTexelOfLevel(Call& call) { return loadWithStatus(call, elementAt(call, call[2], call[1][0]), 3); }

BuiltinResult loadFromLevel(Call& call) {
  const Values location = call[1];
  return loadWithStatus(
      call, elementAt(call, location.first(location.size() - 1), location.back(), optionalOffsets(call, 2)), 3);
}

BuiltinResult loadSample(Call& call) {
  return loadWithStatus(call, elementAt(call, call[1], call[2][0], optionalOffsets(call, 3)), 4);
}

BuiltinResult loadWritableSample(Call& call) { return loadWithStatus(call, elementAt(call, call[1], call[2][0]), 3); }
BuiltinResult indexElement(Call& call) { return loadWithStatus(call, elementAt(call, call[1]), 2); }

BuiltinResult loadBytes(Call& call) {
  return loadWithStatus(call,
                        {.object = call.type(0),
                         .resource = call[0],
                         .type = call.resultType(),
                         .coordinates = call[1],
                         .use = Use::Read},
                        2);
}

BuiltinResult storeBytes(Call& call) {
  const Values values = call[2];
  store(call.context, call.context.abi.placeOf(call.context, {call.type(0), call[0], call.type(2), call[1]}), values);
  return {};
}

/// Gives the count before an increment, and after a decrement.
Value updateCounter(Call& call, int step) {
  return call.builder.dxil(Op::BufferUpdateCounter, {}, {call.handle(0), call.builder.int8(static_cast<u8>(step))});
}
template <int Step> BuiltinResult stepCounter(Call& call) { return call.context.single(updateCounter(call, Step)); }

const Place* countedElement(Call& call, int step) {
  return call.context.abi.placeOf(call.context, elementAt(call, call.context.single(updateCounter(call, step))));
}

BuiltinResult appendElement(Call& call) {
  const Values values = call[1];
  store(call.context, countedElement(call, 1), values);
  return {};
}

BuiltinResult consumeElement(Call& call) { return countedElement(call, -1); }

/// Gives the sizes to the arguments from `first` on. One more argument takes the number of levels or samples.
void giveDimensions(Call& call, Value level, u32 first) {
  const Value handle = call.handle(0);
  const Value dimensions =
      call.builder.dxil(Op::GetDimensions, {}, {handle, level ? level : call.builder.undef(ir::Scalar::I32)});
  const u32 sizes = receiverOf(call).sizes();
  const bool hasCount = call.builtin() == Builtin::LevelSize || call.builtin() == Builtin::MultisampledSize;
  for (u32 i = 0; i < sizes + hasCount; ++i)
    call.give(first + i, call.context.single(call.builder.extract(dimensions, i < sizes ? i : 3, ir::Scalar::I32)));
}

BuiltinResult dimensions(Call& call) {
  giveDimensions(call, firstLevel(call, sema::builtins::Mipped | sema::builtins::RWTexture), 1);
  if (call.builtin() == Builtin::StructuredSize)
    call.give(2, call.context.single(call.builder.int32(call.context.abi.strideOf(call.type(0)))));
  return {};
}

BuiltinResult levelDimensions(Call& call) {
  giveDimensions(call, call[1][0], 2);
  return {};
}

/// An element of a heap is only its index, until a cast gives it a type. The heap itself has no value.
BuiltinResult indexHeap(Call& call) { return evaluate(call.context, call.expression(1)); }

BuiltinResult markNonUniform(Call& call) {
  const Values index = call[0];
  return call.context.generate(index.size(), [&](u32 i) {
    return call.builder.make(Op::NonUniform, call.context.irType(call.scalar(0)), 0, {index[i]});
  });
}

/// The access has asked DXIL already: see Call::giveStatus.
BuiltinResult isFullyMapped(Call& call) { return convert(call.context, call[0], call.scalar(0), Scalar::Bool); }

} // namespace

Rule resourceRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::TexelAt:
  case Builtin::LoadTexel: return {indexTexel};
  case Builtin::TexelAtLevel:
  case Builtin::TexelAtSample: return {indexTexelOfLevel};
  case Builtin::LoadLevel: return {loadFromLevel};
  case Builtin::LoadSample: return {loadSample};
  case Builtin::LoadRWSample: return {loadWritableSample};
  case Builtin::ElementAt:
  case Builtin::LoadElement: return {indexElement};
  case Builtin::RawLoad:
  case Builtin::RawLoad2:
  case Builtin::RawLoad3:
  case Builtin::RawLoad4: return {loadBytes};
  case Builtin::RawStore:
  case Builtin::RawStore2:
  case Builtin::RawStore3:
  case Builtin::RawStore4: return {storeBytes};
  case Builtin::IncrementCounter: return {stepCounter<1>};
  case Builtin::DecrementCounter: return {stepCounter<-1>};
  case Builtin::AppendElement: return {appendElement};
  case Builtin::ConsumeElement: return {consumeElement};
  case Builtin::TextureSize:
  case Builtin::MultisampledSize:
  case Builtin::BufferSize:
  case Builtin::StructuredSize: return {dimensions};
  case Builtin::LevelSize: return {levelDimensions};
  case Builtin::GetSamplePosition: return {direct, Op::Texture2DMSGetSamplePosition};
  case Builtin::HeapAt: return {indexHeap};
  case Builtin::NonUniformResourceIndex: return {markNonUniform};
  case Builtin::CheckAccessFullyMapped: return {isFullyMapped};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
