// Intrinsics on integers of any width.

#include "import/llvm/intrinsics.h"
#include "import/llvm/unsupported.h"

#include <bit>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/IntrinsicsDirectX.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 withSign = 1;

/// A DXIL operation where one takes the width, and otherwise its expansion.
Integer combineIntegers(Integers& integers, Op op, Integer a, Integer b) {
  if (!ir::isDxil(op))
    return integers.binary(op, a, b);
  const bool isSigned = op == Op::IMin || op == Op::IMax;
  if (a.width == 1 || a.isWide()) {
    const Value isLess = integers.compare(isSigned ? Predicate::SLt : Predicate::ULt, a, b);
    return op == Op::IMin || op == Op::UMin ? integers.select(isLess, a, b) : integers.select(isLess, b, a);
  }
  const std::array operands{isSigned ? integers.signExtended(a) : a.value(),
                            isSigned ? integers.signExtended(b) : b.value()};
  return integers.masked(a.width, integers.builder().dxil(op, integers.holderOf(a.width), operands));
}

Integer multiplyAdd(Integers& integers, Op op, Integer a, Integer b, Integer sum) {
  if (a.width == 1 || a.isWide())
    return integers.binary(Op::Add, integers.binary(Op::Mul, a, b), sum);
  return integers.masked(a.width,
                         integers.builder().dxil(op, integers.holderOf(a.width), {a.value(), b.value(), sum.value()}));
}

template <Integer (*Formula)(const Call&, Integers&, u32)> Values integerLanes(const Call& call) {
  return call.eachLane([&](u32 lane) { return Formula(call, call.context.integers, lane).parts; });
}

Integer extreme(const Call& call, Integers& integers, u32 lane) {
  const Integer a = call.integer(0, lane);
  return combineIntegers(integers, call.op, a, call.integer(1, lane));
}

Integer clampInteger(const Call& call, Integers& integers, u32 lane) {
  const bool isSigned = call.mode == withSign;
  const Integer x = call.integer(0, lane), low = call.integer(1, lane), high = call.integer(2, lane);
  return combineIntegers(integers, isSigned ? Op::IMin : Op::UMin,
                         combineIntegers(integers, isSigned ? Op::IMax : Op::UMax, x, low), high);
}

Integer integerMad(const Call& call, Integers& integers, u32 lane) {
  const Integer a = call.integer(0, lane), b = call.integer(1, lane);
  return multiplyAdd(integers, call.op, a, b, call.integer(2, lane));
}

Integer magnitude(const Call& call, Integers& integers, u32 lane) {
  const Integer x = call.integer(0, lane);
  return combineIntegers(integers, Op::IMax, x, integers.binary(Op::Sub, integers.constant(x.width, 0), x));
}

Integer threeWay(const Call& call, Integers& integers, u32 lane) {
  const Integer a = call.integer(0, lane), b = call.integer(1, lane);
  const Predicate less = call.mode == withSign ? Predicate::SLt : Predicate::ULt;
  const Integer above = integers.resize(integers.of(1, integers.compare(less, b, a)), call.resultWidth());
  return integers.binary(Op::Sub, above, integers.resize(integers.of(1, integers.compare(less, a, b)), above.width));
}

/// Each shift stays below the width, even for a count of zero.
Integer funnelShift(const Call& call, Integers& integers, u32 lane) {
  const Integer high = call.integer(0, lane), low = call.integer(1, lane), given = call.integer(2, lane);
  const u32 width = high.width;
  const bool isLeft = call.op == Op::Shl;
  const Integer kept = isLeft ? high : low, entering = isLeft ? low : high;
  if (width == 1)
    return kept;
  const Integer last = integers.constant(width, width - 1);
  const Integer count = std::has_single_bit(width) ? integers.binary(Op::And, given, last)
                                                   : integers.binary(Op::RemU, given, integers.constant(width, width));
  const Op opposite = isLeft ? Op::ShrU : Op::Shl;
  const Integer moved = integers.binary(call.op, kept, count);
  if (const u64 known = integers.builder().constants().bitsOf(count.value()).value_or(0); known != 0)
    return integers.binary(Op::Or, moved, integers.shift(opposite, entering, width - static_cast<u32>(known)));
  const Integer rest = integers.binary(Op::Sub, last, count);
  return integers.binary(Op::Or, moved, integers.binary(opposite, integers.shift(opposite, entering, 1), rest));
}

struct Checked {
  Integer result;
  Value overflows;
};

Checked checked(Integers& integers, Op op, bool isSigned, Integer a, Integer b) {
  if (op == Op::Mul) {
    const Integer wideA = integers.resize(a, a.width * 2, isSigned);
    const Integer exact = integers.binary(op, wideA, integers.resize(b, wideA.width, isSigned));
    const Integer result = integers.resize(exact, a.width);
    return {result, integers.compare(Predicate::Ne, exact, integers.resize(result, exact.width, isSigned))};
  }
  const Integer result = integers.binary(op, a, b);
  if (op == Op::Shl)
    return {result, integers.compare(Predicate::Ne, a, integers.binary(isSigned ? Op::ShrS : Op::ShrU, result, b))};
  if (!isSigned)
    return {result,
            op == Op::Add ? integers.compare(Predicate::ULt, result, a) : integers.compare(Predicate::ULt, a, b)};
  // The result lies on the wrong side of the first operand.
  const Value moved = integers.compare(op == Op::Add ? Predicate::SLt : Predicate::SGt, result, a);
  return {result, integers.builder().binary(Op::Xor, moved, integers.isNegative(b))};
}

Values withOverflow(const Call& call) {
  const std::span<Value> overflows = call.context.arena.array<Value>(call.laneCount());
  const Values results = call.eachLane([&](u32 lane) {
    const Integer a = call.integer(0, lane);
    const Checked outcome = checked(call.context.integers, call.op, call.mode == withSign, a, call.integer(1, lane));
    overflows[lane] = outcome.overflows;
    return outcome.result.parts;
  });
  return call.join(results, overflows);
}

Integer saturating(const Call& call, Integers& integers, u32 lane) {
  const Integer a = call.integer(0, lane);
  const auto [result, overflows] = checked(integers, call.op, call.mode == withSign, a, call.integer(1, lane));
  if (call.mode != withSign)
    return integers.select(overflows, integers.constant(a.width, call.op == Op::Sub ? 0 : -1), result);
  const Integer lowest = integers.signBit(a.width);
  const Integer highest = integers.binary(Op::Xor, lowest, integers.constant(a.width, -1));
  return integers.select(overflows, integers.select(integers.isNegative(a), lowest, highest), result);
}

/// An i64 stays whole, since DXIL counts its bits in one operation.
Integers::Words countedWords(Integers& integers, Integer x) {
  return x.width == 64 ? Integers::Words{x.value()} : integers.wordsOf(x);
}

Value countIn(Integers& integers, Op op, Value word) {
  return integers.builder().dxil(op, integers.builder().typeOf(word), {word});
}

Integer countOnes(const Call& call, Integers& integers, u32 lane) {
  const Integer x = call.integer(0, lane);
  Value sum = integers.builder().int32(0);
  for (const Value word : countedWords(integers, x))
    sum = addScaled(integers.builder(), sum, countIn(integers, Op::Countbits, word), 1);
  return integers.resize(integers.of(32, sum), x.width);
}

/// DXIL gives all ones for a word of zero, which stays so under Or and loses to any other count.
Integer countZeros(const Call& call, Integers& integers, u32 lane) {
  ir::Builder& builder = integers.builder();
  const Integer x = call.integer(0, lane);
  Integers::Words words = countedWords(integers, x);
  const bool isLeading = call.op == Op::FirstbitHi;
  const u32 spare = isLeading ? alignUp(x.width, 32U) - x.width : 0;
  if (isLeading)
    std::reverse(words.begin(), words.end());
  Value count = call.constant(1) == 0 ? builder.int32(x.width + spare) : Value();
  for (u32 i = 0; i < words.size(); ++i) {
    const Value here = builder.binary(Op::Or, countIn(integers, call.op, words[i]), builder.int32(i * 32));
    count = count ? builder.dxil(Op::UMin, Scalar::I32, {here, count}) : here;
  }
  return integers.resize(integers.of(32, builder.binary(Op::Sub, count, builder.int32(spare))), x.width);
}

Integer firstBit(const Call& call, Integers& integers, u32 lane) {
  const Integer x = call.integer(0, lane);
  if (x.isWide() || ir::Type(integers.holderOf(x.width)).width() != x.width)
    fail("DXIL finds bits only in integers of its own widths");
  return integers.of(32, call.context.operation(call.op, integers.holderOf(x.width), {x.value()}));
}

Integer reverseBits(const Call& call, Integers& integers, u32 lane) {
  const Integer x = call.integer(0, lane);
  if (!x.isWide() && x.width != 1) {
    const ir::Type holder = integers.holderOf(x.width);
    const Integer reversed = integers.of(holder.width(), integers.builder().dxil(Op::Bfrev, holder, {x.value()}));
    return integers.resize(integers.shift(Op::ShrU, reversed, holder.width() - x.width), x.width);
  }
  Integers::Words words;
  for (const Value word : integers.wordsOf(x))
    words.insert(words.begin(), countIn(integers, Op::Bfrev, word));
  const Integers::Piece reversed{integers.fromWords(alignUp(x.width, 32U), words), 0};
  return integers.slice({&reversed, 1}, reversed.bits.width - x.width, x.width);
}

Integer swapBytes(const Call& call, Integers& integers, u32 lane) {
  const Integers::Piece whole{call.integer(0, lane), 0};
  const u32 width = whole.bits.width;
  SmallVector<Integers::Piece> bytes;
  for (u32 position = 0; position < width; position += 8)
    bytes.push_back({integers.slice({&whole, 1}, width - 8 - position, 8), position});
  return integers.slice(asSpan(bytes), 0, width);
}

Values reduceIntegers(const Call& call) {
  Integer result = call.integer(0);
  for (u32 lane = 1; lane < call.laneCount(); ++lane)
    result = combineIntegers(call.context.integers, call.op, result, call.integer(0, lane));
  return result.parts;
}

Values integerDot(const Call& call) {
  Integers& integers = call.context.integers;
  const Integer first = call.integer(0);
  Integer sum = integers.binary(Op::Mul, first, call.integer(1));
  for (u32 lane = 1; lane < call.laneCount(); ++lane) {
    const Integer a = call.integer(0, lane);
    sum = multiplyAdd(integers, call.op, a, call.integer(1, lane), sum);
  }
  return sum.parts;
}

/// Compares a lane of either kind of number with zero.
Value compareWithZero(const Call& call, u32 lane, Predicate ifInteger, Predicate ifFloat) {
  if (call.context.builder.typeOf(call.argument(0)[0]).isFloat())
    return call.real(0, lane).is(ifFloat, 0.0);
  const Integer x = call.integer(0, lane);
  return call.context.integers.compare(ifInteger, x, call.context.integers.constant(x.width, 0));
}

Values allOrAny(const Call& call) {
  Value result;
  for (u32 lane = 0; lane < call.laneCount(); ++lane) {
    const Value holds = compareWithZero(call, lane, Predicate::Ne, Predicate::FUNe);
    result = result ? call.context.builder.binary(call.op, result, holds) : holds;
  }
  return call.context.single(result);
}

Integer signOfNumber(const Call& call, Integers& integers, u32 lane) {
  const Integer above =
      integers.resize(integers.of(1, compareWithZero(call, lane, Predicate::SGt, Predicate::FGt)), 32);
  const Integer below =
      integers.resize(integers.of(1, compareWithZero(call, lane, Predicate::SLt, Predicate::FLt)), 32);
  return integers.binary(Op::Sub, above, below);
}

} // namespace

Rule integerRule(u32 intrinsic) {
  using namespace llvm::Intrinsic;
  switch (intrinsic) {
  case smin: return {integerLanes<extreme>, Op::IMin};
  case smax: return {integerLanes<extreme>, Op::IMax};
  case umin: return {integerLanes<extreme>, Op::UMin};
  case umax: return {integerLanes<extreme>, Op::UMax};
  case llvm::Intrinsic::abs: return {integerLanes<magnitude>};
  case scmp: return {integerLanes<threeWay>, Op::Nop, withSign};
  case ucmp: return {integerLanes<threeWay>};
  case fshl: return {integerLanes<funnelShift>, Op::Shl};
  case fshr: return {integerLanes<funnelShift>, Op::ShrU};
  case sadd_with_overflow: return {withOverflow, Op::Add, withSign};
  case ssub_with_overflow: return {withOverflow, Op::Sub, withSign};
  case smul_with_overflow: return {withOverflow, Op::Mul, withSign};
  case uadd_with_overflow: return {withOverflow, Op::Add};
  case usub_with_overflow: return {withOverflow, Op::Sub};
  case umul_with_overflow: return {withOverflow, Op::Mul};
  case sadd_sat: return {integerLanes<saturating>, Op::Add, withSign};
  case ssub_sat: return {integerLanes<saturating>, Op::Sub, withSign};
  case sshl_sat: return {integerLanes<saturating>, Op::Shl, withSign};
  case uadd_sat: return {integerLanes<saturating>, Op::Add};
  case usub_sat: return {integerLanes<saturating>, Op::Sub};
  case ushl_sat: return {integerLanes<saturating>, Op::Shl};
  case ctpop: return {integerLanes<countOnes>};
  case ctlz: return {integerLanes<countZeros>, Op::FirstbitHi};
  case cttz: return {integerLanes<countZeros>, Op::FirstbitLo};
  case bitreverse: return {integerLanes<reverseBits>};
  case bswap: return {integerLanes<swapBytes>};
  case vector_reduce_add: return {reduceIntegers, Op::Add};
  case vector_reduce_mul: return {reduceIntegers, Op::Mul};
  case vector_reduce_and: return {reduceIntegers, Op::And};
  case vector_reduce_or: return {reduceIntegers, Op::Or};
  case vector_reduce_xor: return {reduceIntegers, Op::Xor};
  case vector_reduce_smin: return {reduceIntegers, Op::IMin};
  case vector_reduce_smax: return {reduceIntegers, Op::IMax};
  case vector_reduce_umin: return {reduceIntegers, Op::UMin};
  case vector_reduce_umax: return {reduceIntegers, Op::UMax};
  case dx_sclamp: return {integerLanes<clampInteger>, Op::Nop, withSign};
  case dx_uclamp: return {integerLanes<clampInteger>};
  case dx_imad: return {integerLanes<integerMad>, Op::IMad};
  case dx_umad: return {integerLanes<integerMad>, Op::UMad};
  case dx_sdot: return {integerDot, Op::IMad};
  case dx_udot: return {integerDot, Op::UMad};
  case dx_firstbitlow: return {integerLanes<firstBit>, Op::FirstbitLo};
  case dx_firstbituhigh: return {integerLanes<firstBit>, Op::FirstbitHi};
  case dx_firstbitshigh: return {integerLanes<firstBit>, Op::FirstbitSHi};
  case dx_all: return {allOrAny, Op::And};
  case dx_any: return {allOrAny, Op::Or};
  case dx_sign: return {integerLanes<signOfNumber>};
  default: return {};
  }
}

} // namespace dxilc::llvm_import
