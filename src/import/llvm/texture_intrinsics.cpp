// The intrinsics that sample textures, load from them and measure them.

#include "import/llvm/intrinsics.h"
#include "import/llvm/texel.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

ResourceType textureOf(const Call& call) {
  const ResourceType type = ResourceType::of(call.typeOf(0));
  if (!ops::isTexture(type.kind))
    fail("the handle is not that of a texture");
  return type;
}

Values lanesAt(const Call& call, u32 position, u32 count) {
  const Values lanes = call.argument(position);
  if (lanes.size() < count)
    fail("operand {} must have {} lanes for this kind of texture", position + 1, count);
  return lanes.first(count);
}

/// The texture, the sampler and the coordinates, which every such operation starts with.
OperandList samplingOperands(const Call& call, u32 coordinateCount, u32 coordinateSlots) {
  if (ResourceType::of(call.typeOf(1)).kind != ops::ResourceKind::Sampler)
    fail("the second handle is not that of a sampler");
  OperandList operands(call.context.builder);
  operands.add(call.handle(0)).add(call.handle(1));
  operands.addPadded(lanesAt(call, 2, coordinateCount), coordinateSlots, Scalar::F32);
  return operands;
}

/// Samples or gathers. `mode` arguments come between the coordinates and the offsets, and a clamp may follow those.
Values sampleTexture(const Call& call) {
  const ops::ResourceKind kind = textureOf(call).kind;
  const bool gathers = call.op == Op::TextureGather || call.op == Op::TextureGatherCmp;
  const u32 offsetsPosition = 3 + call.mode;
  OperandList operands = samplingOperands(call, ops::coordinateCount(kind), 4);
  operands.addPadded(lanesAt(call, offsetsPosition, ops::offsetCount(kind)), gathers ? 2 : 3, Scalar::I32);
  if (call.op == Op::SampleGrad)
    for (const u32 position : {3, 4})
      operands.addPadded(lanesAt(call, position, ops::axisCount(kind)), 3, Scalar::F32);
  else if (call.op == Op::TextureGatherCmp)
    operands.add(call.scalar(4)).add(call.scalar(3));
  else if (call.mode == 1)
    operands.add(call.scalar(3));
  if (ops::info(ir::opcodeOf(call.op)).parameters.back().name == "clamp")
    operands.add(call.source.arg_size() > offsetsPosition + 1 ? call.scalar(offsetsPosition + 1)
                                                              : call.context.builder.undef(Scalar::F32));

  const Leaves lanes = call.context.shapes.of(call.source.getType()).leaves;
  if (lanes.empty() || lanes.size() > 4)
    fail("a texture gives from one to four numbers");
  const Scalar scalar = call.context.shapes.holderOf(lanes[0]);
  const Value texel = call.context.operation(call.op, scalar, operands.values());
  return call.context.generate(lanes.size(), [&](u32 i) { return call.context.builder.extract(texel, i, scalar); });
}

/// `mode` says whether it is clamped.
Values levelOfDetail(const Call& call) {
  OperandList operands = samplingOperands(call, ops::axisCount(textureOf(call).kind), 3);
  operands.add(call.context.builder.boolean(call.mode != 0));
  return call.context.single(call.context.operation(Op::CalculateLOD, Scalar::F32, operands.values()));
}

Values loadFromLevel(const Call& call) {
  const ResourceType type = textureOf(call);
  Texel texel(call.context, type, call.elementAddress());
  const Values offsets = lanesAt(call, 3, ops::offsetCount(type.kind));
  const bool isOffset = llvm::any_of(offsets, [&](Value offset) { return offset != call.context.builder.int32(0); });
  texel.setLevel(call.scalar(2), isOffset ? offsets : Values());
  return texel.read(call.context.shapes.of(call.source.getType()).leaves);
}

/// `mode` has a bit for each of DXIL's results that the intrinsic gives. The fourth is the number of levels.
Values dimensionsOf(const Call& call) {
  ir::Builder& builder = call.context.builder;
  const ResourceType type = ResourceType::of(call.typeOf(0));
  const Value level = !ops::isTexture(type.kind) || type.isWritable ? builder.undef(Scalar::I32)
                      : call.source.arg_size() > 1                  ? call.scalar(1)
                                                                    : builder.int32(0);
  const Value sizes = call.context.operation(Op::GetDimensions, {}, {call.handle(0), level});
  return call.context.concatenate(4, [&](u32 i) {
    return (call.mode >> i & 1) != 0 ? call.context.single(builder.extract(sizes, i, Scalar::I32)) : Values();
  });
}

constexpr NamedRule textureRuleTable[]{
    {"resource.sample", {sampleTexture, Op::Sample, 0}},
    {"resource.samplebias", {sampleTexture, Op::SampleBias, 1}},
    {"resource.samplecmp", {sampleTexture, Op::SampleCmp, 1}},
    {"resource.samplecmplevelzero", {sampleTexture, Op::SampleCmpLevelZero, 1}},
    {"resource.samplegrad", {sampleTexture, Op::SampleGrad, 2}},
    {"resource.samplelevel", {sampleTexture, Op::SampleLevel, 1}},
    {"resource.gather", {sampleTexture, Op::TextureGather, 1}},
    {"resource.gather.cmp", {sampleTexture, Op::TextureGatherCmp, 2}},
    {"resource.calculate.lod", {levelOfDetail, Op::Nop, 1}},
    {"resource.calculate.lod.unclamped", {levelOfDetail, Op::Nop, 0}},
    {"resource.load.level", {loadFromLevel}},
    {"resource.getdimensions.x", {dimensionsOf, Op::Nop, 0b0001}},
    {"resource.getdimensions.xy", {dimensionsOf, Op::Nop, 0b0011}},
    {"resource.getdimensions.levels.xy", {dimensionsOf, Op::Nop, 0b1011}},
};

} // namespace

std::span<const NamedRule> textureRules() { return textureRuleTable; }

} // namespace dxilc::llvm_import
