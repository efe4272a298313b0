#pragma once

#include "import/llvm/shape.h"
#include "ir/builder.h"

namespace dxilc::llvm_import {

using ir::Op;
using ir::Predicate;

/// An integer of any width. It is one value, or if it is wide, one i32 for each word, lowest first.
/// The bits above its width are zero.
struct Integer {
  u32 width = 0;
  Values parts;

  bool isWide() const { return parts.size() > 1; }
  Value value() const { return parts.front(); }
};

/// Arithmetic on integers of any width, and moves of bits between leaves, in DXIL's own types.
class Integers {
public:
  using Words = SmallVector<Value, 8>;

  /// Bits that stand at a position in a longer string of bits.
  struct Piece {
    Integer bits;
    u32 position;
  };

  Integers(ir::Builder& builder, const Shapes& shapes, Arena& arena)
      : builder_(builder), shapes_(shapes), arena_(arena) {}

  ir::Builder& builder() const { return builder_; }
  Scalar holderOf(u32 width) const { return shapes_.holderOf(shapes_.integer(width)); }

  /// Needs: no bit above `width` is set.
  Integer of(u32 width, Value value) { return {width, {arena_.make<Value>(value), 1}}; }
  /// Clears the bits above `width`.
  Integer masked(u32 width, Value value);
  /// A wide one is sign-extended.
  Integer constant(u32 width, i64 number);
  Integer signBit(u32 width) { return shift(Op::Shl, constant(width, 1), width - 1); }

  Integer binary(Op op, Integer left, Integer right);
  Integer shift(Op op, Integer value, u32 count);
  Value compare(Predicate predicate, Integer left, Integer right);
  Value isNegative(Integer value) { return compare(Predicate::SLt, value, constant(value.width, 0)); }
  Integer select(Value condition, Integer ifTrue, Integer ifFalse);
  Integer resize(Integer value, u32 width, bool isSigned = false);
  /// The value of one that is not wide, with its sign filling the rest of the type that holds it.
  Value signExtended(Integer value) { return spreadSign(value.value(), value.width); }

  Words wordsOf(Integer value);
  Integer fromWords(u32 width, Words words);

  /// Needs: pieces in order, with no overlap. Bits that no piece gives are zero.
  Integer slice(std::span<const Piece> pieces, u32 from, u32 width);
  Integer bitsOf(const Leaf& leaf, Values parts);
  Values fromBits(const Leaf& leaf, Integer bits);
  /// Reads the bits of one list of leaves as another, whose positions count from `shift`.
  Values reinterpret(Leaves from, Values parts, Leaves to, u32 shift = 0);

private:
  bool isWide(u32 width) const { return shapes_.integer(width).isSplit; }
  Value spreadSign(Value value, u32 width);
  const ir::Inst* definition(Value value, Op op) const;
  std::optional<std::array<Value, 2>> joinedWords(Value value) const;
  std::array<Value, 2> split(Value value);
  Value sliceWord(std::span<const Piece> pieces, u32 from, u32 width);

  Integer wideBinary(Op op, Integer left, Integer right);
  Integer wideSum(Op op, Integer left, Integer right);
  Integer wideProduct(Integer left, Integer right);
  Integer wideShift(Op op, Integer value, Integer count);
  Integer wideDivision(Op op, Integer left, Integer right);
  Integer wideSignedDivision(Op op, Integer left, Integer right);
  Value wideCompare(Predicate predicate, Integer left, Integer right);

  ir::Builder& builder_;
  const Shapes& shapes_;
  Arena& arena_;
};

} // namespace dxilc::llvm_import
