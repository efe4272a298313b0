#include "import/llvm/integers.h"

#include "import/llvm/unsupported.h"

#include <algorithm>

namespace dxilc::llvm_import {

Integer Integers::masked(u32 width, Value value) {
  const ir::Type type = builder_.typeOf(value);
  return of(width,
            width == type.width() ? value : builder_.binary(Op::And, value, builder_.constant(type, lowBits(width))));
}

Integer Integers::constant(u32 width, i64 number) {
  if (!isWide(width))
    return of(width, builder_.constant(holderOf(width), static_cast<u64>(number) & lowBits(width)));
  Words words{builder_.int32(static_cast<u32>(number)), builder_.int32(static_cast<u32>(number >> 32))};
  words.resize((width + 31) / 32, builder_.int32(number < 0 ? ~0U : 0));
  return fromWords(width, std::move(words));
}

Value Integers::spreadSign(Value value, u32 width) {
  const ir::Type type = builder_.typeOf(value);
  if (width == type.width())
    return value;
  const Value spare = builder_.constant(type, type.width() - width);
  return builder_.binary(Op::ShrS, builder_.binary(Op::Shl, value, spare), spare);
}

Integer Integers::binary(Op op, Integer left, Integer right) {
  const u32 width = left.width;
  if (left.isWide())
    return wideBinary(op, left, right);
  if (width == 1 && op < Op::And)
    return resize(binary(op, resize(left, 32), resize(right, 32)), 1);
  const bool isSignedDivision = op == Op::DivS || op == Op::RemS;
  const Value first = isSignedDivision || op == Op::ShrS ? signExtended(left) : left.value();
  const Value result = builder_.binary(op, first, isSignedDivision ? signExtended(right) : right.value());
  const bool staysInWidth = op == Op::DivU || op == Op::RemU || op == Op::ShrU || op >= Op::And;
  return staysInWidth ? of(width, result) : masked(width, result);
}

Integer Integers::shift(Op op, Integer value, u32 count) {
  if (count == 0)
    return value;
  if (!value.isWide())
    return binary(op, value, constant(value.width, count));
  const Piece piece{op == Op::ShrS ? resize(value, value.width + count, true) : value, op == Op::Shl ? count : 0};
  return slice({&piece, 1}, op == Op::Shl ? 0 : count, value.width);
}

Value Integers::compare(Predicate predicate, Integer left, Integer right) {
  const bool isSigned = predicate >= Predicate::SGt;
  if (left.isWide())
    return wideCompare(predicate, left, right);
  if (left.width == 1 && predicate > Predicate::Ne)
    return compare(predicate, resize(left, 32, isSigned), resize(right, 32, isSigned));
  const Value first = isSigned ? signExtended(left) : left.value();
  return builder_.compare(predicate, first, isSigned ? signExtended(right) : right.value());
}

Integer Integers::select(Value condition, Integer ifTrue, Integer ifFalse) {
  const std::span<Value> parts = arena_.array<Value>(ifTrue.parts.size());
  for (size_t i = 0; i < parts.size(); ++i)
    parts[i] = builder_.select(condition, ifTrue.parts[i], ifFalse.parts[i]);
  return {ifTrue.width, parts};
}

Integer Integers::resize(Integer value, u32 width, bool isSigned) {
  if (width == value.width)
    return value;
  const bool extendsSign = isSigned && width > value.width;
  if (isWide(width) || value.isWide() || (value.width > 32 && width <= 32)) {
    Words words = wordsOf(value);
    if (extendsSign)
      words.back() = spreadSign(words.back(), (value.width - 1) % 32 + 1);
    const Value fill = extendsSign ? builder_.binary(Op::ShrS, words.back(), builder_.int32(31)) : builder_.int32(0);
    words.resize((width + 31) / 32, fill);
    return fromWords(width, std::move(words));
  }
  const ir::Type from = holderOf(value.width), to = holderOf(width);
  if (width == 1) {
    const Value lowest = builder_.binary(Op::And, value.value(), builder_.constant(from, 1));
    return of(1, builder_.compare(Predicate::Ne, lowest, builder_.zero(from)));
  }
  const Op op = to.width() < from.width() ? Op::Trunc : extendsSign ? Op::SExt : Op::ZExt;
  const Value result = builder_.cast(op, extendsSign ? signExtended(value) : value.value(), to);
  return extendsSign || width < value.width ? masked(width, result) : of(width, result);
}

const ir::Inst* Integers::definition(Value value, Op op) const {
  return value.isInst() && builder_.body()[value].op == op ? &builder_.body()[value] : nullptr;
}

/// LLVM moves pairs of words as one i64. Seeing through that saves joining and splitting them.
std::optional<std::array<Value, 2>> Integers::joinedWords(Value value) const {
  const ir::Body& body = builder_.body();
  const auto wordOf = [&](Value extended) {
    const ir::Inst* cast = definition(extended, Op::ZExt);
    return cast && builder_.typeOf(body.operand(*cast, 0)) == Scalar::I32 ? body.operand(*cast, 0) : Value();
  };
  const ir::Inst* sum = definition(value, Op::Or);
  const ir::Inst* upper = sum ? definition(body.operand(*sum, 1), Op::Shl) : nullptr;
  if (!upper || builder_.constants().bitsOf(body.operand(*upper, 1)) != 32U)
    return std::nullopt;
  const std::array words{wordOf(body.operand(*sum, 0)), wordOf(body.operand(*upper, 0))};
  return words[0] && words[1] ? std::optional(words) : std::nullopt;
}

std::array<Value, 2> Integers::split(Value value) {
  if (const auto words = joinedWords(value))
    return *words;
  if (const ir::Inst* cast = definition(value, Op::Bitcast)) {
    const Value words = builder_.dxil(Op::SplitDouble, Scalar::F64, {builder_.body().operand(*cast, 0)});
    return {builder_.extract(words, 0, Scalar::I32), builder_.extract(words, 1, Scalar::I32)};
  }
  const Value high = builder_.binary(Op::ShrU, value, builder_.constant(Scalar::I64, 32));
  return {builder_.cast(Op::Trunc, value, Scalar::I32), builder_.cast(Op::Trunc, high, Scalar::I32)};
}

Integers::Words Integers::wordsOf(Integer value) {
  if (value.isWide())
    return {value.parts.begin(), value.parts.end()};
  if (value.width <= 32)
    return {builder_.cast(Op::ZExt, value.value(), Scalar::I32)};
  const auto [low, high] = split(value.value());
  return {low, high};
}

Integer Integers::fromWords(u32 width, Words words) {
  if (width <= 32)
    return resize(of(32, words.front()), width);
  words.back() = masked((width - 1) % 32 + 1, words.back()).value();
  if (isWide(width))
    return {width, arena_.copy(words)};
  const Value low = builder_.cast(Op::ZExt, words[0], Scalar::I64);
  const Value high = builder_.cast(Op::ZExt, words[1], Scalar::I64);
  return of(width, builder_.binary(Op::Or, low, builder_.binary(Op::Shl, high, builder_.constant(Scalar::I64, 32))));
}

/// The bits above `width` may hold anything.
Value Integers::sliceWord(std::span<const Piece> pieces, u32 from, u32 width) {
  Value result;
  for (const Piece& piece : pieces) {
    if (piece.position >= from + width || piece.position + piece.bits.width <= from)
      continue;
    const Words words = wordsOf(piece.bits);
    for (u32 i = (std::max(from, piece.position) - piece.position) / 32; i < words.size(); ++i) {
      const u32 start = piece.position + i * 32;
      if (start >= from + width)
        break;
      const Value moved = start == from  ? words[i]
                          : start < from ? builder_.binary(Op::ShrU, words[i], builder_.int32(from - start))
                                         : builder_.binary(Op::Shl, words[i], builder_.int32(start - from));
      result = result ? builder_.binary(Op::Or, result, moved) : moved;
    }
  }
  return result ? result : builder_.int32(0);
}

Integer Integers::slice(std::span<const Piece> pieces, u32 from, u32 width) {
  if (pieces.size() == 1 && pieces[0].position == from && pieces[0].bits.width >= width)
    return resize(pieces[0].bits, width);
  Words words;
  for (u32 done = 0; done < width; done += 32)
    words.push_back(sliceWord(pieces, from + done, std::min(32U, width - done)));
  return fromWords(width, std::move(words));
}

Integer Integers::bitsOf(const Leaf& leaf, Values parts) {
  if (!leaf.isNumber())
    fail("the bits of a pointer or a handle are used as a number");
  if (leaf.kind == Leaf::Integer)
    return {leaf.bits, parts};
  const Value bits = builder_.cast(Op::Bitcast, parts[0], ir::integerOfWidth(leaf.bits));
  return isWide(leaf.bits) ? Integer{leaf.bits, arena_.copy(split(bits))} : of(leaf.bits, bits);
}

Values Integers::fromBits(const Leaf& leaf, Integer bits) {
  if (!leaf.isNumber())
    fail("a pointer or a handle is made from an integer");
  if (leaf.kind == Leaf::Integer)
    return bits.parts;
  const auto words = bits.isWide() ? std::array{bits.parts[0], bits.parts[1]} : joinedWords(bits.value());
  const Value number = words ? builder_.dxil(Op::MakeDouble, Scalar::F64, *words)
                             : builder_.cast(Op::Bitcast, bits.value(), shapes_.holderOf(leaf));
  return {arena_.make<Value>(number), 1};
}

Values Integers::reinterpret(Leaves from, Values parts, Leaves to, u32 shift) {
  const std::span<Value> result = arena_.array<Value>(partCountOf(to));
  for (const Leaf& wanted : to) {
    const u32 position = wanted.position + shift;
    auto source =
        std::ranges::upper_bound(from, position, {}, [](const Leaf& leaf) { return leaf.position + leaf.bits; });
    Values found;
    if (source != from.end() && source->position == position && source->hasTypeOf(wanted)) {
      found = source->partsIn(parts);
    } else {
      SmallVector<Piece> pieces;
      for (; source != from.end() && source->position < position + wanted.bits; ++source)
        pieces.push_back({bitsOf(*source, source->partsIn(parts)), source->position});
      found = fromBits(wanted, slice(asSpan(pieces), position, wanted.bits));
    }
    std::ranges::copy(found, result.begin() + wanted.firstPart);
  }
  return result;
}

} // namespace dxilc::llvm_import
