// Counters, subpass inputs, sample positions and buffer addresses.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/typed_memory.h"

namespace dxilc::lower::vulkan {

namespace {

BuiltinResult withCounter(Call& call) {
  abiOf(call.context).resources.useCounter(call.context, call.type(0), call[0][0]);
  return bySharedRule(call);
}

BuiltinResult loadSubpass(Call& call) {
  const Value zero = call.builder.int32(0);
  return call.context.abi.placeOf(call.context,
                                  {call.type(0), call[0], call.resultType(), call.context.list({zero, zero}),
                                   call.count() > 1 ? call[1][0] : Value()});
}

/// Vulkan cannot ask an image, so these are the standard positions, which Direct3D has too.
BuiltinResult standardSamplePosition(Call& call) {
  // In sixteenths of a pixel from its centre. The pattern of n samples starts at sample n.
  static constexpr std::array<i8, 64> offsets{0,  0,  0,  0,  4,  4,  -4, -4, -2, -6, 6,  -2, -6, 2, 2,  6,
                                              1,  -3, -1, 3,  5,  1,  -3, -5, -5, 5,  -7, -1, 3,  7, 7,  -7,
                                              1,  1,  -1, -3, -3, 2,  4,  -1, -5, -2, 2,  5,  5,  3, 3,  -5,
                                              -2, 6,  0,  -7, -4, -6, -6, 4,  -8, 0,  7,  -4, 6,  7, -7, -8};
  Context& context = call.context;
  const Value handle = call.handle(0);
  const builtins::Term sample(context, Scalar::UInt, call[1][0]);
  const Value dimensions = call.builder.dxil(Op::GetDimensions, {}, {handle, call.builder.undef(ir::Scalar::I32)});
  const builtins::Term count = sample.with(call.builder.extract(dimensions, 3, ir::Scalar::I32));
  const builtins::Term exists = sample < count, isStandard = count < 17;
  const Values positions =
      context.generate(offsets.size(), [&](u32 i) { return numberOf(context, Scalar::Float, offsets[i] / 16.0); });
  const Place* table =
      putInMemory(context, context.types.array(call.resultType(), offsets.size() / 2), positions, "samplePositions");
  const builtins::Term row = count + sample;
  return table->element(context, choose(exists & isStandard, row, sample.with(0.0)).value());
}

Value pointerFrom(Call& call, const Type* pointee) {
  const Values address = call[0];
  return Native(call.context, spv::Op::OpConvertUToPtr, abiOf(call.context).types.pointerTo(pointee))
      .value(address)
      .emit()[0];
}

BuiltinResult makePointer(Call& call) { return call.context.single(pointerFrom(call, call.resultType()->element)); }

BuiltinResult convertPointer(Call& call) {
  const Values pointer = call[0];
  const Declared type = spirvTypeOf(call, call.resultType());
  if (type == spirvTypeOf(call, call.type(0)))
    return pointer;
  return Native(call.context, static_cast<spv::Op>(call.rule.mode), type).value(pointer).emit();
}

BuiltinResult dereference(Call& call) {
  return placeAt(call.context, call.resultType(), call[0][0], call.type(0)->count);
}

const Place* placeAtAddress(Call& call, const Type* type, u32 alignmentArgument) {
  call.evaluateUpTo(call.count());
  const std::optional<u64> alignment =
      alignmentArgument < call.count() ? call.context.bitsOf(call[alignmentArgument][0]) : 4;
  if (!alignment || !std::has_single_bit(*alignment))
    call.context.fail("the alignment of '{}' must be a constant power of two", call.name());
  return placeAt(call.context, type, pointerFrom(call, type), static_cast<u32>(*alignment));
}

BuiltinResult loadAtAddress(Call& call) { return placeAtAddress(call, call.resultType(), 1); }

BuiltinResult storeAtAddress(Call& call) {
  const Place* place = placeAtAddress(call, call.type(1), 2);
  store(call.context, place, call[1]);
  return {};
}

} // namespace

Rule resourceRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::IncrementCounter:
  case Builtin::DecrementCounter:
  case Builtin::AppendElement:
  case Builtin::ConsumeElement: return {withCounter};
  case Builtin::SubpassLoad:
  case Builtin::SubpassLoadSample: return {loadSubpass};
  case Builtin::GetSamplePosition: return {standardSamplePosition};
  case Builtin::GatherRaw: return {builtins::unsupported};
  case Builtin::PointerAt: return {makePointer};
  case Builtin::AddressOf: return {convertPointer, Op::Nop, spv::Op::OpConvertPtrToU};
  case Builtin::PointerToBase:
  case Builtin::ReinterpretPointer: return {convertPointer, Op::Nop, spv::Op::OpBitcast};
  case Builtin::Pointee: return {dereference};
  case Builtin::LoadAtAddress: return {loadAtAddress};
  case Builtin::StoreAtAddress: return {storeAtAddress};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
