// The intrinsics that bind resources, and reach the elements of buffers.

#include "import/llvm/buffer.h"
#include "import/llvm/intrinsics.h"
#include "import/llvm/unsupported.h"

#include <bit>
#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 hasOffset = 1;

Values bindHandle(const Call& call) {
  ir::Builder& builder = call.context.builder;
  Value range = builder.undef(Scalar::I32);
  bool isIndexed = false;
  for (const Resources::Candidate& candidate : call.context.resources.candidatesOf(call.source)) {
    const auto matches = [&](u32 i) {
      return builder.compare(Predicate::Eq, call.scalar(i), builder.int32(candidate.key[i]));
    };
    const Value first = matches(0);
    range = builder.select(builder.binary(Op::And, first, matches(1)), builder.int32(candidate.range), range);
    isIndexed |= !builder.module().resources[candidate.range].dimensions.empty();
  }
  return call.context.arena.copy(std::array{range, isIndexed ? call.scalar(3) : builder.int32(0)});
}

Values markNonUniform(const Call& call) {
  return call.context.single(call.context.builder.make(Op::NonUniform, Scalar::I32, 0, call.argument(0)));
}

Values elementPointer(const Call& call) {
  if (!makesResourcePointer(call.source))
    fail("it must take a handle and give a pointer");
  Address address = call.elementAddress();
  address.root = call.context.builder.int32(call.context.pointers.originOf(&call.source).roots[0]);
  return call.context.arena.copy(address.parts());
}

/// For the intrinsics that move a value. A raw one also has an offset, which only a structured buffer uses.
Buffer bufferOf(const Call& call, Leaves leaves) {
  Address address = call.elementAddress();
  if (call.mode == hasOffset && ResourceType::of(call.typeOf(0)).kind == ops::ResourceKind::StructuredBuffer)
    address = address.plusBytes(call.context.builder, call.scalar(2));
  address.alignment = leaves.empty() ? 1 : std::bit_floor(leaves[0].size());
  return {call.context, call.typeOf(0), address};
}

Values loadWithStatus(const Call& call) {
  const Shape& shape = call.context.shapes.of(call.source.getType()->getStructElementType(0));
  Buffer buffer = bufferOf(call, shape.stored);
  const Values parts = call.context.integers.reinterpret(shape.stored, buffer.read(shape.stored), shape.leaves);
  return call.join(parts, call.context.single(buffer.wasMapped()));
}

Values storeToBuffer(const Call& call) {
  const u32 last = call.source.arg_size() - 1;
  const Shape& shape = call.context.shapes.of(call.typeOf(last));
  const Values parts = call.context.integers.reinterpret(shape.leaves, call.argument(last), shape.stored);
  bufferOf(call, shape.stored).write(shape.stored, parts);
  return {};
}

Values loadConstantRow(const Call& call) {
  if (ResourceType::of(call.typeOf(0)).kind != ops::ResourceKind::CBuffer)
    fail("the handle is not that of a constant buffer");
  Address row = call.elementAddress();
  std::swap(row.element[0], row.steps);
  row.stride = constantRowSize;
  return Buffer(call.context, call.typeOf(0), row).read(call.context.shapes.of(call.source.getType()).leaves);
}

Values updateCounter(const Call& call) {
  const Value step = call.context.builder.int8(static_cast<u8>(call.constant(1)));
  return call.context.single(call.context.operation(Op::BufferUpdateCounter, {}, {call.handle(0), step}));
}

constexpr NamedRule resourceRuleTable[]{
    {"resource.handlefrombinding", {bindHandle}},
    {"resource.handlefromimplicitbinding", {bindHandle}},
    {"resource.nonuniformindex", {markNonUniform}},
    {"resource.getpointer", {elementPointer}},
    {"resource.gettexelpointer", {elementPointer}},
    {"resource.load.typedbuffer", {loadWithStatus}},
    {"resource.load.rawbuffer", {loadWithStatus, Op::Nop, hasOffset}},
    {"resource.store.typedbuffer", {storeToBuffer}},
    {"resource.store.rawbuffer", {storeToBuffer, Op::Nop, hasOffset}},
    {"resource.load.cbufferrow.2", {loadConstantRow}},
    {"resource.load.cbufferrow.4", {loadConstantRow}},
    {"resource.load.cbufferrow.8", {loadConstantRow}},
    {"resource.updatecounter", {updateCounter}},
};

} // namespace

std::span<const NamedRule> resourceRules() { return resourceRuleTable; }

} // namespace dxilc::llvm_import
