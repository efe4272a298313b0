// Bits, and values packed into them. Vulkan counts and finds bits only in 32-bit integers.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/vulkan/builtins/rules.h"

namespace dxilc::lower::vulkan {

using builtins::formula;
using builtins::Term;
using builtins::Terms;
using builtins::valuesOf;

namespace {

bool isWide(Term x) { return x.type().width() == 64; }
Term lowWord(Term x) { return x.to(Scalar::UInt); }
Term highWord(Term x) { return (x >> 32).to(Scalar::UInt); }
/// Of up to 32 bits.
Term zeroExtended(Term x) { return x.bitsAs(x.type().width() == 16 ? Scalar::UInt16 : Scalar::UInt).to(Scalar::UInt); }

Term countBits(Term x) {
  if (!isWide(x))
    return zeroExtended(x).apply(Op::Countbits);
  const Term low = countBits(lowWord(x));
  return low + countBits(highWord(x));
}

Term reverseBits(Term x) {
  if (!isWide(x))
    return (zeroExtended(x).apply(Op::Bfrev) >> (32.0 - x.type().width())).to(x.scalar());
  const Term high = reverseBits(lowWord(x)).to(x.scalar()) << 32;
  return high | reverseBits(highWord(x)).to(x.scalar());
}

/// Adding 32 by `|` leaves -1, which says that there is no such bit.
Term lowestBit(Term x) {
  if (!isWide(x))
    return zeroExtended(x).apply(Op::FirstbitLo);
  const Term low = lowestBit(lowWord(x));
  return smallest(low, lowestBit(highWord(x)) | 32);
}

Term highestBit(Term x) {
  if (!isWide(x))
    return x.to(Scalar::UInt).apply(x.isSigned() ? Op::HighestBitS : Op::HighestBitU);
  const Term bits = x.isSigned() ? x.combine(sema::BinaryOp::BitXor, x >> 63) : x;
  const Term low = highestBit(lowWord(bits)).to(Scalar::Int);
  return largest(low, (highestBit(highWord(bits)) | 32).to(Scalar::Int));
}

BuiltinResult doubleOfWords(Call& call) {
  const Values low = call[0], high = call[1];
  return call.context.generate(low.size(), [&](u32 i) {
    return fromWords(call.context, ir::Scalar::F64, std::array{low[i], high[i]});
  });
}

BuiltinResult wordsOfDouble(Call& call) {
  SmallVector<Values> words;
  for (const Value x : call[0])
    words.push_back(toWords(call.context, x));
  for (const u32 half : {0U, 1U})
    call.give(1 + half, call.context.generate(words.size(), [&](u32 i) { return words[i][half]; }));
  return {};
}

Term floatOfHalf(Term bits) {
  Context& context = bits.context();
  if (bits.value().isConstant())
    return {context, Scalar::Float, context.builder.dxil(Op::LegacyF16ToF32, {}, {bits.value()})};
  return {
      context, Scalar::Float,
      Native(context, GLSLstd450UnpackHalf2x16, vectorOf(context, ir::Scalar::F32, 2)).value(bits.value()).emit()[0]};
}

Term halfOfFloat(Term x) {
  Context& context = x.context();
  if (x.value().isConstant())
    return {context, Scalar::UInt, context.builder.dxil(Op::LegacyF32ToF16, {}, {x.value()})};
  return {context, Scalar::UInt,
          Native(context, GLSLstd450PackHalf2x16, vectorOf(context, ir::Scalar::I32))
              .value(valuesOf({x, x.with(0.0)}))
              .emit()[0]};
}

BuiltinResult addWordPairs(Call& call) {
  const Terms a(call, 0), b(call, 1);
  if (a.size() % 2 != 0)
    return bySharedRule(call);
  const Terms sums = a.map([&](u32 i) { return a[i] + b[i]; });
  return a.generate([&](u32 i) { return i % 2 == 0 ? sums[i] : sums[i] + (sums[i - 1] < a[i - 1]).to(Scalar::UInt); });
}

/// Extended as the scalar's sign says.
Term byteOf(Term word, u32 position, Scalar scalar) {
  const Term bits = word.bitsAs(scalar);
  return bits.isSigned() ? (bits << (24.0 - 8 * position)) >> 24 : (bits >> (8.0 * position)) & 0xFF;
}

BuiltinResult sumDifferences(Call& call) {
  const Term reference = Terms(call, 0)[0];
  const Terms source(call, 1), sums(call, 2);
  return sums.generate([&](u32 window) {
    Term sum = sums[window];
    for (u32 i = 0; i < 4; ++i) {
      const Term wanted = byteOf(reference, i, Scalar::UInt);
      const Term difference =
          (wanted - byteOf(source[(window + i) / 4], (window + i) % 4, Scalar::UInt)).apply(Op::IAbs);
      sum = sum + choose(equal(wanted, 0), sum.with(0.0), difference);
    }
    return sum;
  });
}

BuiltinResult addDotOfHalves(Call& call) {
  const auto widened = [&](u32 i) {
    return Terms(call.context, Scalar::Float, convert(call.context, call[i], call.scalar(i), Scalar::Float));
  };
  const Terms a = widened(0), b = widened(1), sum(call, 2);
  return valuesOf({ir::formulas::dot(a, b) + sum[0]});
}

BuiltinResult addDotOfBytes(Call& call) {
  const Term sum = Terms(call, 2)[0];
  Native dot(call.context, static_cast<spv::Op>(call.rule.mode), spirvTypeOf(call, call.resultType()));
  dot.value(call[0]).value(call[1]).word(spv::PackedVectorFormat::PackedVectorFormat4x8Bit);
  dot.require(spv::Capability::DotProduct, "SPV_KHR_integer_dot_product", 6)
      .require(spv::Capability::DotProductInput4x8BitPacked);
  return valuesOf({sum.with(dot.emit()[0]) + sum});
}

BuiltinResult packFourBytes(Call& call) {
  const Terms bytes(call, 0);
  const bool isSigned = call.builtin() == Builtin::PackClampS8,
             clamps = isSigned || call.builtin() == Builtin::PackClampU8;
  const auto shifted = [&](u32 i) {
    const Term x = bytes[i].to(Scalar::Int);
    return ((clamps ? x.apply(Op::IClamp, x.with(isSigned ? -128.0 : 0.0), x.with(isSigned ? 127.0 : 255.0)) : x) &
            0xFF)
           << (8.0 * i);
  };
  Term word = shifted(0);
  for (u32 i = 1; i < 4; ++i)
    word = word | shifted(i);
  return valuesOf({word});
}

BuiltinResult unpackFourBytes(Call& call) {
  const Scalar scalar = call.resultType()->scalar;
  const Term word(call.context, Scalar::UInt, call[0][0]);
  return call.context.generate(4, [&](u32 i) {
    return byteOf(word, i, sema::isSignedInteger(scalar) ? Scalar::Int : Scalar::UInt).to(scalar).value();
  });
}

} // namespace

Rule bitRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::AsDouble: return {doubleOfWords};
  case Builtin::SplitDouble: return {wordsOfDouble};
  case Builtin::CountBits: return {formula<countBits>};
  case Builtin::FirstBitHigh: return {formula<highestBit>};
  case Builtin::FirstBitLow: return {formula<lowestBit>};
  case Builtin::ReverseBits: return {formula<reverseBits>};
  case Builtin::F16ToF32: return {formula<floatOfHalf>};
  case Builtin::F32ToF16: return {formula<halfOfFloat>};
  case Builtin::AddUInt64: return {addWordPairs};
  case Builtin::Msad4: return {sumDifferences};
  case Builtin::Dot2Add: return {addDotOfHalves};
  case Builtin::Dot4AddI8: return {addDotOfBytes, Op::Nop, spv::Op::OpSDot};
  case Builtin::Dot4AddU8: return {addDotOfBytes, Op::Nop, spv::Op::OpUDot};
  case Builtin::PackS8:
  case Builtin::PackU8:
  case Builtin::PackClampS8:
  case Builtin::PackClampU8: return {packFourBytes};
  case Builtin::UnpackS8S16:
  case Builtin::UnpackS8S32:
  case Builtin::UnpackU8U16:
  case Builtin::UnpackU8U32: return {unpackFourBytes};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
