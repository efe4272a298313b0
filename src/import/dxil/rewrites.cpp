#include "import/dxil/instructions.h"
#include "ir/buffer_access.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace dxilc::dxil_import {
namespace {

/// A load or store of a raw or structured buffer, in as many operations as the target needs.
class SplitAccess {
public:
  explicit SplitAccess(const Operation& operation)
      : operation_(operation), context_(operation.context), builder_(context_.builder),
        splitsNumbers_(ir::Type(operation.scalar).width() == 64 && !ir::movesWideNumbers(context_.target())),
        word_(splitsNumbers_ ? Scalar::I32 : operation.scalar) {}

  bool isNeeded() const { return splitsNumbers_ || !context_.target().shaderModel.atLeast(6, 2); }
  /// Of an operation that has a mask.
  u32 maskedCount() const { return std::clamp<u32>(std::bit_width(constantFromEnd(1)), 1, ir::bufferAccessWidth); }

  /// Gives `slots` values, of which `count` are read, and then the status.
  Values load(u32 count, u32 slots) const {
    const u32 wordCount = count << splitsNumbers_;
    Memory::Parts words;
    Value status;
    for (u32 first = 0; first < wordCount; first += ir::bufferAccessWidth) {
      const u32 width = std::min(wordCount - first, ir::bufferAccessWidth);
      const Value tuple = accessAt(first).load(builder_, word_, width);
      for (u32 i = 0; i < width; ++i)
        words.push_back(builder_.extract(tuple, i, word_));
      status = builder_.extract(tuple, ir::bufferAccessWidth, Scalar::I32);
    }
    return context_.generate(slots + 1, [&](u32 i) {
      if (i >= count)
        return i == slots ? status : builder_.undef(operation_.scalar);
      return splitsNumbers_ ? join(words[size_t{2} * i], words[size_t{2} * i + 1]) : words[i];
    });
  }

  Values store(Values values) const {
    Memory::Parts words;
    for (const Value value : values)
      splitsNumbers_ ? split(value, words) : words.push_back(value);
    for (u32 first = 0; first < words.size(); first += ir::bufferAccessWidth)
      accessAt(first).store(
          builder_, asSpan(words).subspan(first, std::min<size_t>(words.size() - first, ir::bufferAccessWidth)));
    return {};
  }

private:
  u32 constantFromEnd(size_t position) const {
    return static_cast<u32>(builder_.constants()[operation_.operands.rbegin()[static_cast<i64>(position)][0]].bits);
  }

  ir::BufferAccess accessAt(u32 word) const {
    const u32 bytes = word * std::max(ir::Type(word_).width() / 8, context_.target().native16Bit ? 2U : 4U);
    const std::span<const Values> operands = operation_.operands;
    ir::BufferAccess access{
        operands[0][0], {operands[1][0], operands[2][0]}, std::gcd(std::max(constantFromEnd(0), 1U), bytes)};
    Value& offset = access.coordinates[builder_.constants().isUndef(access.coordinates[1]) ? 0 : 1];
    offset = addScaled(builder_, offset, builder_.int32(bytes), 1);
    return access;
  }

  Value join(Value low, Value high) const {
    if (operation_.scalar == Scalar::F64)
      return builder_.dxil(Op::MakeDouble, Scalar::F64, {low, high});
    low = builder_.cast(Op::ZExt, low, Scalar::I64);
    high = builder_.cast(Op::ZExt, high, Scalar::I64);
    return builder_.binary(Op::Or, low, builder_.binary(Op::Shl, high, builder_.constant(Scalar::I64, 32)));
  }

  void split(Value number, Memory::Parts& words) const {
    if (operation_.scalar == Scalar::F64) {
      const Value halves = builder_.dxil(Op::SplitDouble, Scalar::F64, {number});
      words.insert(words.end(), {builder_.extract(halves, 0, Scalar::I32), builder_.extract(halves, 1, Scalar::I32)});
      return;
    }
    const Value high = builder_.binary(Op::ShrU, number, builder_.constant(Scalar::I64, 32));
    words.insert(words.end(),
                 {builder_.cast(Op::Trunc, number, Scalar::I32), builder_.cast(Op::Trunc, high, Scalar::I32)});
  }

  const Operation& operation_;
  Context& context_;
  ir::Builder& builder_;
  const bool splitsNumbers_;
  const Scalar word_;
};

std::optional<Values> rewriteBufferAccess(const Operation& operation) {
  Context& context = operation.context;
  const SplitAccess access(operation);
  const bool hasMask = operation.op == Op::RawBufferLoad || operation.op == Op::RawBufferStore;
  if (hasMask ? !access.isNeeded() : context.isNative(operation.lanes))
    return std::nullopt;
  switch (operation.op) {
  case Op::RawBufferLoad: return access.load(access.maskedCount(), ir::bufferAccessWidth);
  case Op::RawBufferVectorLoad: return access.load(operation.lanes, operation.lanes);
  case Op::RawBufferVectorStore: return access.store(operation.operands[3]);
  default:
    return access.store(context.generate(access.maskedCount(), [&](u32 i) { return operation.operands[3 + i][0]; }));
  }
}

Value combineLanes(ir::Builder& builder, Op op, Values lanes) {
  Value result = lanes[0];
  for (const Value lane : lanes.subspan(1))
    result = builder.binary(op, result, lane);
  return result;
}

Value dotOfLanes(const Operation& operation) {
  ir::Builder& builder = operation.context.builder;
  const Values left = operation.operands[0], right = operation.operands[1];
  if (left.size() >= 2 && left.size() <= 4) {
    Memory::Parts both(left.begin(), left.end());
    both.insert(both.end(), right.begin(), right.end());
    return builder.dxil(std::array{Op::Dot2, Op::Dot3, Op::Dot4}[left.size() - 2], operation.scalar, asSpan(both));
  }
  Value sum = builder.binary(Op::FMul, left[0], right[0]);
  for (size_t lane = 1; lane < left.size(); ++lane)
    sum = builder.dxil(Op::FMad, operation.scalar, {left[lane], right[lane], sum});
  return sum;
}

Values matchLanes(const Operation& operation) {
  ir::Builder& builder = operation.context.builder;
  const std::span<Value> mask = operation.context.allocate(4);
  for (const Value lane : operation.operands[0]) {
    const Value same = builder.dxil(Op::WaveMatch, operation.scalar, {lane});
    for (u32 i = 0; i < mask.size(); ++i) {
      const Value word = builder.extract(same, i, Scalar::I32);
      mask[i] = mask[i] ? builder.binary(Op::And, mask[i], word) : word;
    }
  }
  return mask;
}

Value voteByReading(const Operation& operation) {
  ir::Builder& builder = operation.context.builder;
  const Value own = builder.cast(Op::ZExt, operation.operands[0][0], Scalar::I32);
  const Values votes = operation.context.generate(4, [&](u32 i) {
    return i == 0 ? own : builder.dxil(Op::QuadOp, Scalar::I32, {own, builder.int8(static_cast<u8>(i - 1))});
  });
  const bool needsAll = operation.operands[1][0] == builder.int8(static_cast<u8>(ops::QuadVoteOp::All));
  return builder.compare(ir::Predicate::Ne, combineLanes(builder, needsAll ? Op::And : Op::Or, votes),
                         builder.int32(0));
}

/// A helper lane is a pixel that covers no sample or has been discarded.
Value findHelperLane(Context& context) {
  ir::Builder& builder = context.builder;
  if (context.wasDiscarded == ir::ObjectId::None)
    return builder.boolean(false);
  const Value coverage = builder.dxil(Op::Coverage, Scalar::I32);
  const Value isUncovered = builder.compare(ir::Predicate::Eq, coverage, builder.int32(0));
  return builder.binary(Op::Or, isUncovered, builder.load(context.wasDiscarded, builder.int32(0)));
}

void noteDiscard(Context& context, Value condition) {
  ir::Builder& builder = context.builder;
  if (const ir::ObjectId flag = context.wasDiscarded; flag != ir::ObjectId::None)
    builder.store(flag, builder.int32(0), builder.binary(Op::Or, builder.load(flag, builder.int32(0)), condition));
}

std::optional<Values> rewriteBarrier(const Operation& operation) {
  using ops::BarrierMode, ops::BarrierSemantic, ops::MemoryType;
  ir::Builder& builder = operation.context.builder;
  const u64 memory = builder.constants()[operation.operands[0][0]].bits;
  const u64 semantics = builder.constants()[operation.operands[1][0]].bits;
  if ((memory != MemoryType::All && memory >= MemoryType::NodeInput) || semantics >= BarrierSemantic::ReorderScope)
    return std::nullopt;
  const bool hasGroup = operation.context.target().stage >= Stage::Compute;
  u32 mode = semantics & BarrierSemantic::GroupSync ? BarrierMode::SyncThreadGroup : 0;
  if (memory & MemoryType::GroupShared && hasGroup)
    mode |= BarrierMode::GroupSharedFence;
  if (memory & MemoryType::Uav && semantics & (BarrierSemantic::DeviceScope | BarrierSemantic::GroupScope))
    mode |= semantics & BarrierSemantic::DeviceScope ? BarrierMode::UavFenceGlobal : BarrierMode::UavFenceThreadGroup;
  // The older operation cannot wait without a fence.
  if (mode == BarrierMode::SyncThreadGroup)
    mode |= BarrierMode::GroupSharedFence;
  if (mode != 0)
    builder.dxil(Op::Barrier, {}, {builder.int32(mode)});
  return Values();
}

} // namespace

std::optional<Values> rewriteOperation(const Operation& operation) {
  Context& context = operation.context;
  const Version model = context.target().shaderModel;
  switch (operation.op) {
  case Op::RawBufferLoad:
  case Op::RawBufferStore:
  case Op::RawBufferVectorLoad:
  case Op::RawBufferVectorStore: return rewriteBufferAccess(operation);
  case Op::VectorReduceAnd:
  case Op::VectorReduceOr:
  case Op::FDot:
    if (context.isNative(operation.lanes))
      break;
    return context.single(operation.op == Op::FDot
                              ? dotOfLanes(operation)
                              : combineLanes(context.builder, operation.op == Op::VectorReduceOr ? Op::Or : Op::And,
                                             operation.operands[0]));
  case Op::WaveMatch: return matchLanes(operation);
  case Op::QuadVote:
    return model.atLeast(6, 7) ? std::nullopt : std::optional(context.single(voteByReading(operation)));
  case Op::IsHelperLane:
    return model.atLeast(6, 6) ? std::nullopt : std::optional(context.single(findHelperLane(context)));
  case Op::Discard: noteDiscard(context, operation.operands[0][0]); break;
  case Op::BarrierByMemoryType: return model.atLeast(6, 8) ? std::nullopt : rewriteBarrier(operation);
  default: break;
  }
  return std::nullopt;
}

} // namespace dxilc::dxil_import
