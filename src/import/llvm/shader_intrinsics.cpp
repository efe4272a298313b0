// The intrinsics of threads, waves, resources and signatures.

#include "import/llvm/buffer.h"
#include "import/llvm/intrinsics.h"
#include "import/llvm/signatures.h"
#include "import/llvm/unsupported.h"

#include <bit>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicsDirectX.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 hasOffset = 1;

/// One operation with the call's own arguments. `mode` is its overload.
Values sameOperands(const Call& call) {
  const Values operands = call.context.concatenate(call.source.arg_size(), [&](u32 i) { return call.argument(i); });
  return call.context.single(call.context.operation(call.op, static_cast<Scalar>(call.mode), operands));
}

Rule direct(Op op, Scalar overload = Scalar::Void) { return {sameOperands, op, static_cast<u32>(overload)}; }

/// DXIL takes only a constant component, and LLVM may have merged calls.
Values threadComponent(const Call& call) {
  ir::Builder& builder = call.context.builder;
  const Value component = call.argument(0)[0];
  Value result;
  for (u32 i = 0; i < 3; ++i) {
    const Value isThis = builder.compare(Predicate::Eq, component, builder.int32(i));
    if (isThis == builder.boolean(false))
      continue;
    const Value id = call.context.operation(call.op, Scalar::I32, {builder.int32(i)});
    result = result ? builder.select(isThis, id, result) : id;
  }
  if (!result)
    fail("a thread's ID has three components");
  return call.context.single(result);
}

Values groupBarrier(const Call& call) {
  const u32 mode = ops::BarrierMode::SyncThreadGroup | ops::BarrierMode::GroupSharedFence;
  call.context.operation(Op::Barrier, {}, {call.context.builder.int32(mode)});
  return {};
}

Values ballot(const Call& call) {
  const Value words = call.context.operation(Op::WaveActiveBallot, {}, call.argument(0));
  return call.context.generate(4, [&](u32 i) { return call.context.builder.extract(words, i, Scalar::I32); });
}

Values readLane(const Call& call) {
  const Values parts = call.argument(0);
  const Value lane = call.argument(1)[0];
  return call.context.generate(parts.size(), [&](u32 i) {
    return call.context.operation(Op::WaveReadLaneAt, call.context.builder.typeOf(parts[i]), {parts[i], lane});
  });
}

template <ops::WaveOp Reduction, ops::Signedness Sign> Values reduceWave(const Call& call) {
  Context& context = call.context;
  const auto reduce = [&](Value value) {
    return context.operation(
        Op::WaveActiveOp, context.builder.typeOf(value),
        {value, context.builder.int8(static_cast<u8>(Reduction)), context.builder.int8(static_cast<u8>(Sign))});
  };
  return call.eachLane([&](u32 lane) {
    if (call.source.getType()->isFPOrFPVectorTy())
      return context.single(reduce(call.real(0, lane).value()));
    const Integer x = call.integer(0, lane);
    if (!call.source.getType()->isIntOrIntVectorTy() || x.isWide())
      fail("a wave cannot reduce values of this type");
    const Value operand = Sign == ops::Signedness::Signed ? context.integers.signExtended(x) : x.value();
    return context.integers.masked(x.width, reduce(operand)).parts;
  });
}

Value wordAt(const Call& call, u32 position, u32 lane) {
  return call.context.integers.resize(call.integer(position, lane), 32).value();
}

Values unpackHalves(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    return call.context.operation(Op::LegacyF16ToF32, {}, {wordAt(call, 0, lane)});
  });
}

Values joinDoubles(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    return call.context.operation(Op::MakeDouble, Scalar::F64, {wordAt(call, 0, lane), wordAt(call, 1, lane)});
  });
}

Values splitDoubles(const Call& call) {
  Context& context = call.context;
  const Values x = call.argument(0);
  if (call.resultWidth() != 32)
    fail("the halves of a double have 32 bits");
  const Values pairs =
      context.generate(x.size(), [&](u32 i) { return context.operation(Op::SplitDouble, Scalar::F64, {x[i]}); });
  return context.generate(
      x.size() * 2, [&](u32 i) { return context.builder.extract(pairs[i % x.size()], i >= x.size(), Scalar::I32); });
}

Values bindHandle(const Call& call) {
  ir::Builder& builder = call.context.builder;
  Value range = builder.undef(Scalar::I32);
  bool isIndexed = false;
  for (const Resources::Candidate& candidate : call.context.resources.candidatesOf(call.source)) {
    const auto matches = [&](u32 i) {
      return builder.compare(Predicate::Eq, call.argument(i)[0], builder.int32(candidate.key[i]));
    };
    const Value first = matches(0);
    range = builder.select(builder.binary(Op::And, first, matches(1)), builder.int32(candidate.range), range);
    isIndexed |= !builder.module().resources[candidate.range].dimensions.empty();
  }
  return call.context.arena.copy(std::array{range, isIndexed ? call.argument(3)[0] : builder.int32(0)});
}

Values markNonUniform(const Call& call) {
  return call.context.single(call.context.builder.make(Op::NonUniform, Scalar::I32, 0, call.argument(0)));
}

llvm::Type* handleTypeOf(const Call& call) { return call.source.getArgOperand(0)->getType(); }

Value handleOperand(const Call& call) {
  BufferType::of(handleTypeOf(call));
  const Values parts = call.argument(0);
  return call.context.builder.handle(parts[0], parts[1]);
}

/// The place that a handle and an index name.
Address elementAddress(const Call& call, u32 root = 0) {
  ir::Builder& builder = call.context.builder;
  const Values handle = call.argument(0);
  return {builder.int32(root), handle[0], handle[1], call.argument(1)[0], builder.int32(0)};
}

Values elementPointer(const Call& call) {
  return call.context.arena.copy(elementAddress(call, call.context.pointers.originOf(&call.source).roots[0]).parts());
}

/// For the intrinsics that move a value. A raw one also has an offset, which only a structured buffer uses.
Buffer bufferOf(const Call& call, Leaves leaves) {
  Address address = elementAddress(call);
  if (call.mode == hasOffset && BufferType::of(handleTypeOf(call)).kind == ops::ResourceKind::StructuredBuffer) {
    address = address.plusBytes(call.context.builder, call.argument(2)[0]);
  }
  address.alignment = leaves.empty() ? 1 : std::bit_floor(leaves[0].size());
  return {call.context, handleTypeOf(call), address};
}

Values loadWithStatus(const Call& call) {
  const Shape& shape = call.context.shapes.of(call.source.getType()->getStructElementType(0));
  Buffer buffer = bufferOf(call, shape.stored);
  const Values parts = call.context.integers.reinterpret(shape.stored, buffer.read(shape.stored), shape.leaves);
  return call.join(parts, call.context.single(buffer.wasMapped()));
}

Values storeToBuffer(const Call& call) {
  const u32 last = call.source.arg_size() - 1;
  const Shape& shape = call.context.shapes.of(call.source.getArgOperand(last)->getType());
  const Values parts = call.context.integers.reinterpret(shape.leaves, call.argument(last), shape.stored);
  bufferOf(call, shape.stored).write(shape.stored, parts);
  return {};
}

Values loadConstantRow(const Call& call) {
  Address row = elementAddress(call);
  std::swap(row.element, row.steps);
  row.stride = 16;
  if (BufferType::of(handleTypeOf(call)).kind != ops::ResourceKind::CBuffer)
    fail("the handle is not that of a constant buffer");
  return Buffer(call.context, handleTypeOf(call), row).read(call.context.shapes.of(call.source.getType()).leaves);
}

Values updateCounter(const Call& call) {
  const Value step = call.context.builder.int8(static_cast<u8>(call.constant(1)));
  return call.context.single(call.context.operation(Op::BufferUpdateCounter, {}, {handleOperand(call), step}));
}

Values bufferLength(const Call& call) {
  ir::Builder& builder = call.context.builder;
  const Value sizes = call.context.operation(Op::GetDimensions, {}, {handleOperand(call), builder.undef(Scalar::I32)});
  return call.context.single(builder.extract(sizes, 0, Scalar::I32));
}

} // namespace

Rule shaderRule(u32 intrinsic) {
  using namespace llvm::Intrinsic;
  using enum ops::WaveOp;
  using enum ops::Signedness;
  switch (intrinsic) {
  case dx_thread_id: return {threadComponent, Op::ThreadId};
  case dx_group_id: return {threadComponent, Op::GroupId};
  case dx_thread_id_in_group: return {threadComponent, Op::ThreadIdInGroup};
  case dx_flattened_thread_id_in_group: return direct(Op::FlattenedThreadIdInGroup, Scalar::I32);
  case dx_group_memory_barrier_with_group_sync: return {groupBarrier};
  case dx_discard: return direct(Op::Discard);
  case dx_dot2add: return direct(Op::Dot2AddHalf, Scalar::F32);
  case dx_dot4add_i8packed: return direct(Op::Dot4AddI8Packed, Scalar::I32);
  case dx_dot4add_u8packed: return direct(Op::Dot4AddU8Packed, Scalar::I32);
  case dx_legacyf16tof32: return {unpackHalves};
  case dx_asdouble: return {joinDoubles};
  case dx_splitdouble: return {splitDoubles};
  case dx_wave_active_countbits: return direct(Op::WaveAllBitCount);
  case dx_wave_all: return direct(Op::WaveAllTrue);
  case dx_wave_any: return direct(Op::WaveAnyTrue);
  case dx_wave_get_lane_count: return direct(Op::WaveGetLaneCount);
  case dx_wave_getlaneindex: return direct(Op::WaveGetLaneIndex);
  case dx_wave_is_first_lane: return direct(Op::WaveIsFirstLane);
  case dx_wave_ballot: return {ballot};
  case dx_wave_readlane: return {readLane};
  case dx_wave_reduce_sum: return {reduceWave<Sum, Signed>};
  case dx_wave_reduce_usum: return {reduceWave<Sum, Unsigned>};
  case dx_wave_reduce_min: return {reduceWave<Min, Signed>};
  case dx_wave_reduce_umin: return {reduceWave<Min, Unsigned>};
  case dx_wave_reduce_max: return {reduceWave<Max, Signed>};
  case dx_wave_reduce_umax: return {reduceWave<Max, Unsigned>};
  case dx_resource_handlefrombinding:
  case dx_resource_handlefromimplicitbinding: return {bindHandle};
  case dx_resource_nonuniformindex: return {markNonUniform};
  case dx_resource_getpointer: return {elementPointer};
  case dx_resource_load_typedbuffer: return {loadWithStatus};
  case dx_resource_load_rawbuffer: return {loadWithStatus, Op::Nop, hasOffset};
  case dx_resource_store_typedbuffer: return {storeToBuffer};
  case dx_resource_store_rawbuffer: return {storeToBuffer, Op::Nop, hasOffset};
  case dx_resource_load_cbufferrow_2:
  case dx_resource_load_cbufferrow_4:
  case dx_resource_load_cbufferrow_8: return {loadConstantRow};
  case dx_resource_updatecounter: return {updateCounter};
  case dx_resource_getdimensions_x: return {bufferLength};
  case dx_load_input: return {loadInput};
  case dx_store_output: return {storeOutput};
  default: return {};
  }
}

} // namespace dxilc::llvm_import
