#include "opt/rules.h"

namespace dxilc::opt {
namespace {

consteval Rule exact(std::string_view from, std::string_view to, std::string_view when = {}) {
  return {true, from, to, when};
}
/// Holds for real numbers, but may round differently, or mistake a NaN, an infinity or the sign of a zero.
/// It does not apply where a constant that it computes would overflow, vanish or be denormal.
consteval Rule fast(std::string_view from, std::string_view to, std::string_view when = {}) {
  return {false, from, to, when};
}

constexpr std::string_view isPowerOfTwo = "Eq(Shl(1, Log2(K)), K)";
/// Of the integers, only Bool has 1 equal to -1.
constexpr std::string_view isBool = "Eq(Width(a), -1)";

// Rules for one operation stand together. See rule.h for the notation. Not is `Xor(a, -1)`; minus is `FSub(-0, a)`.
// dxc_habits.h names a rule that is left out on purpose.
// clang-format off
constexpr Rule rules[] = {
  exact("Add(a, 0)", "a"),
  exact("Add(Add(a, K), L)", "Add(a, Add(K, L))"),
  exact("Add(Sub(K, a), L)", "Sub(Add(K, L), a)"),
  exact("Add(Xor(a, -1), K)", "Sub(Sub(K, 1), a)"),
  exact("Add(Sub(0, b), a)", "Sub(a, b)"),
  exact("Add(a, a)", "Shl(a, 1)"),
  exact("Add(Mul(a, K), a)", "Mul(a, Add(K, 1))"),
  exact("Add(Shl(a, K), a)", "Mul(a, Add(Shl(1, K), 1))"),
  exact("Add(And(a, K), And(a, L))", "And(a, Or(K, L))", "Eq(And(K, L), 0)"),
  exact("Add(Mul(DivU(a, K), K), RemU(a, K))", "a"),
  exact("Add(^Shl(a, K), ^Shl(b, K))", "Shl(Add(a, b), K)"),
  exact("Add(^Mul(a, K), ^Mul(b, K))", "Mul(Add(a, b), K)"),
  // Constants move outwards, where they meet, and leave a base that unrolled iterations share.
  exact("Add(^Add(a, K), b)", "Add(Add(a, b), K)"),
  exact("Add(Add(a, K), Add(b, L))", "Add(Add(a, b), Add(K, L))", "Exists(Add(a, b))"),
  exact("Add(Add(a, K), b)", "Add(Add(a, b), K)", "Exists(Add(a, b))"),
  exact("Add(b, Add(a, K))", "Add(Add(a, b), K)", "Exists(Add(a, b))"),

  exact("Sub(a, K)", "Add(a, Sub(0, K))"),
  exact("Sub(a, a)", "0"),
  exact("Sub(K, Add(a, L))", "Sub(Sub(K, L), a)"),
  exact("Sub(K, Sub(L, a))", "Add(a, Sub(K, L))"),
  exact("Sub(K, ^Select(c, L, ^Sub(M, a)))", "Select(c, Sub(K, L), Add(a, Sub(K, M)))"),
  exact("Sub(a, Sub(0, b))", "Add(a, b)"),
  exact("Sub(a, Sub(a, b))", "b"),
  exact("Sub(Add(a, b), a)", "b"),
  exact("Sub(Add(a, b), b)", "a"),
  exact("Sub(a, Add(a, b))", "Sub(0, b)"),
  exact("Sub(Add(a, K), Add(a, L))", "Sub(K, L)"),
  exact("Sub(^Add(a, K), b)", "Add(Sub(a, b), K)"),
  exact("Sub(0, ^Sub(a, b))", "Sub(b, a)"),

  exact("Mul(a, -1)", "Sub(0, a)"),
    exact("Mul(Shl(1, b), a)", "Shl(a, b)"),
  exact("Mul(a, K)", "Shl(a, Log2(K))", isPowerOfTwo),
  exact("Mul(Mul(a, K), L)", "Mul(a, Mul(K, L))"),
  exact("Mul(Shl(a, K), L)", "Mul(a, Shl(L, K))"),
  exact("Mul(^Add(a, K), L)", "Add(Mul(a, L), Mul(K, L))"),
  exact("Mul(Add(a, K), L)", "Add(Mul(a, L), Mul(K, L))", "Exists(Mul(a, L))"),

  exact("DivU(a, K)", "ShrU(a, Log2(K))", isPowerOfTwo),
    exact("DivU(a, Shl(1, b))", "ShrU(a, b)"),
  exact("DivS(a, 1)", "a"),
  exact("DivS(a, K)", "DivU(a, K)", "SGe(Or(PossibleBits(a), K), 0)"),
  exact("RemU(a, K)", "And(a, Sub(K, 1))", isPowerOfTwo),
  exact("RemU(a, K)", "a", "ULt(Highest(a), K)"),
    exact("RemU(a, Shl(1, b))", "And(a, Add(Shl(1, b), -1))"),
  exact("RemS(a, 1)", "0"),
  exact("RemS(a, K)", "RemU(a, K)", "SGe(Or(PossibleBits(a), K), 0)"),

  exact("Shl(a, 0)", "a"),
  exact("Shl(Shl(a, K), L)", "Shl(a, Add(K, L))", "ULt(Add(K, L), Width(a))"),
  exact("Shl(Mul(a, K), L)", "Mul(a, Shl(K, L))"),
  exact("Shl(ShrU(a, K), K)", "And(a, Shl(-1, K))"),
  exact("Shl(ShrS(a, K), K)", "And(a, Shl(-1, K))"),
  exact("Shl(And(a, K), L)", "Shl(a, L)", "Eq(Shl(Xor(K, -1), L), 0)"),
  // A bit field moves in one shift and one mask, and neighbouring fields then share the shift.
  exact("Shl(^And(ShrU(a, K), M), L)", "And(Shl(a, Sub(L, K)), Shl(And(M, ShrU(-1, K)), L))", "ULe(K, L)"),
  exact("Shl(^And(ShrU(a, K), M), L)", "And(ShrU(a, Sub(K, L)), Shl(And(M, ShrU(-1, K)), L))", "UGt(K, L)"),
  exact("Shl(^And(a, K), L)", "And(Shl(a, L), Shl(K, L))"),
  exact("Shl(^Add(a, K), L)", "Add(Shl(a, L), Shl(K, L))"),
  exact("Shl(Add(a, K), L)", "Add(Shl(a, L), Shl(K, L))", "Exists(Shl(a, L))"),
  exact("ShrU(a, 0)", "a"),
  exact("ShrU(ShrU(a, K), L)", "ShrU(a, Add(K, L))", "ULt(Add(K, L), Width(a))"),
  exact("ShrU(Shl(a, K), K)", "And(a, ShrU(-1, K))"),
  exact("ShrU(Shl(a, K), L)", "Shl(a, Sub(K, L))", "And(UGt(K, L), ULe(Highest(a), ShrU(-1, K)))"),
  exact("ShrU(Shl(a, K), L)", "ShrU(a, Sub(L, K))", "And(ULt(K, L), ULe(Highest(a), ShrU(-1, K)))"),
  // A byte address becomes a row: the low bits of the offset cannot carry, and rows then share a base.
  exact("ShrU(Add(a, K), L)", "Add(ShrU(a, L), ShrU(K, L))", "And(Eq(And(PossibleBits(a), Xor(Shl(-1, L), -1)), 0), ULe(Highest(a), Xor(K, -1)))"),
  exact("ShrU(Add(a, K), L)", "ShrU(Add(a, And(K, Shl(-1, L))), L)", "And(Eq(And(PossibleBits(a), Xor(Shl(-1, L), -1)), 0), Ne(And(K, Shl(-1, L)), K))"),
  exact("ShrU(And(a, K), L)", "ShrU(a, L)", "Eq(ShrU(Xor(K, -1), L), 0)"),
  exact("ShrU(Or(a, b), K)", "ShrU(a, K)", "Eq(ShrU(PossibleBits(b), K), 0)"),
  exact("ShrU(Or(a, b), K)", "ShrU(b, K)", "Eq(ShrU(PossibleBits(a), K), 0)"),
  exact("ShrS(a, 0)", "a"),
  exact("ShrS(a, b)", "ShrU(a, b)", "SGe(PossibleBits(a), 0)"),
  exact("ShrS(ShrS(a, K), L)", "ShrS(a, Add(K, L))", "ULt(Add(K, L), Width(a))"),

  exact("And(a, K)", "a", "Eq(And(PossibleBits(a), Xor(K, -1)), 0)"),
  exact("And(And(a, K), L)", "And(a, And(K, L))"),
  exact("And(ShrS(a, K), L)", "And(ShrU(a, K), L)", "ULe(L, ShrU(-1, K))"),
  exact("And(Or(a, b), K)", "And(a, K)", "Eq(And(PossibleBits(b), K), 0)"),
  exact("And(Or(a, b), K)", "And(b, K)", "Eq(And(PossibleBits(a), K), 0)"),
  exact("And(Add(a, b), K)", "And(a, K)", "Eq(Or(And(PossibleBits(b), K), And(K, Add(K, 1))), 0)"),
  exact("And(Add(a, b), K)", "And(b, K)", "Eq(Or(And(PossibleBits(a), K), And(K, Add(K, 1))), 0)"),
  exact("And(a, a)", "a"),
  exact("And(Xor(a, -1), a)", "0"),
  exact("And(And(a, b), a)", "And(a, b)"),
  exact("And(And(a, b), b)", "And(a, b)"),
  exact("And(Or(a, b), a)", "a"),
  exact("And(^Xor(a, -1), ^Xor(b, -1))", "Xor(Or(a, b), -1)"),
  exact("And(^Eq(a, 0), ^Eq(b, 0))", "Eq(Or(a, b), 0)", "Eq(Width(a), Width(b))"),
  exact("And(^SGe(a, 0), ^SGe(b, 0))", "SGe(Or(a, b), 0)", "Eq(Width(a), Width(b))"),
  exact("And(SGe(a, 0), ^SLt(a, b))", "ULt(a, b)", "SGe(Highest(b), 0)"),
  exact("And(^ZExt(a), ^ZExt(b))", "ZExt(And(a, b))", "Eq(Width(a), Width(b))"),

  exact("Or(a, 0)", "a"),
  exact("Or(a, K)", "K", "Eq(And(PossibleBits(a), Xor(K, -1)), 0)"),
  exact("Or(Or(a, K), L)", "Or(a, Or(K, L))"),
  exact("Or(a, a)", "a"),
  exact("Or(Xor(a, -1), a)", "-1"),
  exact("Or(Or(a, b), a)", "Or(a, b)"),
  exact("Or(Or(a, b), b)", "Or(a, b)"),
  exact("Or(And(a, b), a)", "a"),
  exact("Or(And(a, K), And(a, L))", "And(a, Or(K, L))"),
  exact("Or(^And(a, K), ^And(b, K))", "And(Or(a, b), K)"),
  exact("Or(^Or(b, ^And(a, K)), ^And(a, L))", "Or(b, And(a, Or(K, L)))"),
  exact("Or(^Or(a, K), b)", "Or(Or(a, b), K)"),
  exact("Or(^Xor(a, -1), ^Xor(b, -1))", "Xor(And(a, b), -1)"),
  exact("Or(^Ne(a, 0), ^Ne(b, 0))", "Ne(Or(a, b), 0)", "Eq(Width(a), Width(b))"),
  exact("Or(^SLt(a, 0), ^SLt(b, 0))", "SLt(Or(a, b), 0)", "Eq(Width(a), Width(b))"),
  exact("Or(^Eq(a, K), ^Eq(a, L))", "Eq(Or(a, Xor(K, L)), Or(K, L))", "Eq(And(Xor(K, L), Sub(Xor(K, L), 1)), 0)"),
  exact("Or(^ZExt(a), ^ZExt(b))", "ZExt(Or(a, b))", "Eq(Width(a), Width(b))"),

  exact("Xor(a, 0)", "a"),
  exact("Xor(Xor(a, K), L)", "Xor(a, Xor(K, L))"),
  exact("Xor(a, a)", "0"),
  exact("Xor(Xor(a, b), a)", "b"),
  exact("Xor(Xor(a, b), b)", "a"),

  exact("FAdd(a, -0)", "a"),
  exact("FAdd(FSub(-0, b), a)", "FSub(a, b)"),
    exact("FAdd(^FMul(^FSub(-0, b), c), a)", "FSub(a, FMul(b, c))"),
  fast("FAdd(a, 0)", "a"),
  fast("FAdd(^FAdd(a, K), L)", "FAdd(a, FAdd(K, L))"),
  fast("FAdd(FAdd(a, K), L)", "a", "FEq(FAdd(K, L), 0)"),
  fast("FAdd(^FSub(K, a), L)", "FSub(FAdd(K, L), a)"),
  fast("FAdd(^FMul(a, c), ^FMul(b, c))", "FMul(FAdd(a, b), c)"),
  fast("FAdd(^FMul(c, a), ^FMul(b, c))", "FMul(FAdd(a, b), c)"),
  fast("FAdd(^FMul(a, K), a)", "FMul(a, FAdd(K, 1))"),
  fast("FAdd(^FAdd(^FMul(a, K), c), ^FMul(b, K))", "FAdd(c, FMul(FAdd(a, b), K))"),

  exact("FSub(a, K)", "FAdd(a, FSub(-0, K))"),
  exact("FSub(-0, FSub(-0, a))", "a"),
  exact("FSub(a, FSub(-0, b))", "FAdd(a, b)"),
  exact("FSub(-0, ^FMul(a, K))", "FMul(a, FSub(-0, K))"),
  fast("FSub(0, a)", "FSub(-0, a)"),
  fast("FSub(a, a)", "0"),
    fast("FSub(FAdd(a, b), a)", "b"),
    fast("FSub(FAdd(a, b), b)", "a"),
    fast("FSub(a, FAdd(a, b))", "FSub(-0, b)"),
    fast("FSub(a, FSub(a, b))", "b"),
    fast("FSub(FSub(a, b), a)", "FSub(-0, b)"),
  fast("FSub(-0, ^FSub(a, b))", "FSub(b, a)"),
  fast("FSub(K, ^FAdd(a, L))", "FSub(FSub(K, L), a)"),
  fast("FSub(K, FAdd(a, K))", "FSub(-0, a)"),
  fast("FSub(K, FSub(L, a))", "FAdd(a, FSub(K, L))"),
    fast("FSub(^FSub(K, a), a)", "FSub(K, FMul(a, 2))"),
  fast("FSub(^FMul(a, K), ^FMul(b, K))", "FMul(FSub(a, b), K)"),

  exact("FMul(FSub(-0, a), K)", "FMul(a, FSub(-0, K))"),
  exact("FMul(FSub(-0, a), FSub(-0, b))", "FMul(a, b)"),
  exact("FMul(FAbs(a), FAbs(a))", "FMul(a, a)"),
  fast("FMul(a, 1)", "a"),
  fast("FMul(a, -1)", "FSub(-0, a)"),
  fast("FMul(a, 0)", "0"),
  fast("FMul(a, -0)", "0"),
  fast("FMul(FMul(a, K), L)", "FMul(a, FMul(K, L))"),
  fast("FMul(^FDiv(K, a), L)", "FDiv(FMul(K, L), a)"),
  fast("FMul(^FAdd(^FMul(a, K), M), L)", "FAdd(FMul(a, FMul(K, L)), FMul(M, L))"),
  fast("FMul(^FSub(M, ^FMul(a, K)), L)", "FSub(FMul(M, L), FMul(a, FMul(K, L)))"),
  fast("FMul(FAdd(FMul(a, K), M), L)", "FAdd(FMul(a, FMul(K, L)), FMul(M, L))", "FEq(FAbs(FMul(K, L)), 1)"),
  // A vector times two scalars: the scalars, which have more uses, meet first, and then the lanes share them.
  fast("FMul(^FMul(a, b), c)", "FMul(a, FMul(b, c))", "And(UGt(Uses(b), Uses(a)), UGt(Uses(c), Uses(a)))"),
  fast("FMul(^FMul(b, a), c)", "FMul(a, FMul(b, c))", "And(UGt(Uses(b), Uses(a)), UGt(Uses(c), Uses(a)))"),
  fast("FMul(^FDiv(1, b), a)", "FDiv(a, b)"),
  fast("FMul(^UToFloat(a), b)", "Select(a, b, 0)", isBool),

  fast("FDiv(a, K)", "FMul(a, FDiv(1, K))"),
  fast("FDiv(0, a)", "0"),
    fast("FDiv(a, a)", "1"),

  exact("Eq(a, a)", "1"),
  exact("Eq(a, K)", "Xor(a, Xor(K, -1))", isBool),
  exact("Eq(ZExt(a), K)", "Eq(a, Trunc(K))", "ULe(K, Highest(ZExt(a)))"),
  exact("Eq(^Add(a, K), L)", "Eq(a, Sub(L, K))"),
  exact("Eq(^Sub(a, b), 0)", "Eq(a, b)"),
  exact("Eq(^Xor(a, b), 0)", "Eq(a, b)"),
  exact("Eq(^And(^ShrU(a, K), L), 0)", "Eq(And(a, Shl(L, K)), 0)"),
  exact("Ne(a, a)", "0"),
  exact("Ne(a, K)", "Xor(a, K)", isBool),
  exact("Ne(ZExt(a), K)", "Ne(a, Trunc(K))", "ULe(K, Highest(ZExt(a)))"),
  exact("Ne(^Add(a, K), L)", "Ne(a, Sub(L, K))"),
  exact("Ne(^Sub(a, b), 0)", "Ne(a, b)"),
  exact("Ne(^Xor(a, b), 0)", "Ne(a, b)"),
  exact("Ne(^And(^ShrU(a, K), L), 0)", "Ne(And(a, Shl(L, K)), 0)"),
  exact("UGt(a, a)", "0"),
  exact("UGt(a, 0)", "Ne(a, 0)"),
  exact("UGe(a, a)", "1"),
  exact("UGe(a, K)", "UGt(a, Sub(K, 1))", "Ne(K, 0)"),
  exact("ULt(a, a)", "0"),
  exact("ULt(a, 1)", "Eq(a, 0)"),
  exact("ULe(a, a)", "1"),
  exact("ULe(a, K)", "ULt(a, Add(K, 1))", "Ne(K, -1)"),
  exact("SGt(a, a)", "0"),
  exact("SGt(IMin(a, K), L)", "0", "SLe(K, L)"),
  exact("SGe(a, a)", "1"),
  exact("SLt(a, a)", "0"),
  exact("SLe(a, a)", "1"),
  exact("FEq(UToFloat(a), 0)", "Eq(a, 0)"),
  exact("FEq(SToFloat(a), 0)", "Eq(a, 0)"),
  exact("FUNe(UToFloat(a), 0)", "Ne(a, 0)"),
  exact("FUNe(SToFloat(a), 0)", "Ne(a, 0)"),
  exact("FGe(a, FSub(-0, a))", "FGe(a, 0)"),

  exact("Select(c, a, a)", "a"),
  exact("Select(Xor(c, -1), a, b)", "Select(c, b, a)"),
  exact("Select(c, a, 0)", "And(c, a)", isBool),
  exact("Select(c, 1, a)", "Or(c, a)", isBool),
  exact("Select(c, 0, a)", "And(Xor(c, -1), a)", isBool),
  exact("Select(c, c, a)", "Or(c, a)"),
  exact("Select(c, a, c)", "And(c, a)"),
  exact("Select(c, Select(c, a, b), d)", "Select(c, a, d)"),
  exact("Select(c, a, Select(c, b, d))", "Select(c, a, d)"),
  exact("Select(c, ^Select(d, a, b), b)", "Select(And(c, d), a, b)"),
  exact("Select(c, a, ^Select(d, a, b))", "Select(Or(c, d), a, b)"),

  exact("Trunc(ZExt(a))", "a"),
  exact("Trunc(SExt(a))", "a"),
  exact("Trunc(Trunc(a))", "Trunc(a)"),
  exact("Trunc(And(a, 65535))", "Trunc(a)", "Eq(Width(a), 32)"),
  exact("Trunc(^Add(ZExt(a), ZExt(b)))", "Add(a, b)", "And(Eq(Width(a), Width(b)), Ne(Width(a), 1))"),
  exact("Trunc(^Mul(ZExt(a), ZExt(b)))", "Mul(a, b)", "And(Eq(Width(a), Width(b)), Ne(Width(a), 1))"),
  exact("ZExt(ZExt(a))", "ZExt(a)"),
  exact("ZExt(Ne(a, 0))", "a", "ULe(Highest(a), 1)"),
  exact("SExt(SExt(a))", "SExt(a)"),
  exact("SExt(ZExt(a))", "ZExt(a)"),
  exact("UToFloat(ZExt(a))", "UToFloat(a)", isBool),
  exact("SToFloat(ZExt(a))", "UToFloat(a)", isBool),
  exact("FTrunc(FExt(a))", "a"),
  exact("Bitcast(Bitcast(a))", "a"),

  exact("FAbs(FAbs(a))", "FAbs(a)"),
  exact("FAbs(FSub(-0, a))", "FAbs(a)"),
  exact("FAbs(Saturate(a))", "Saturate(a)"),
  exact("Saturate(Saturate(a))", "Saturate(a)"),
  fast("Exp(FMul(Log(a), 2))", "FMul(a, a)"),
  fast("FMax(a, a)", "a"),
  fast("FMax(Saturate(a), 0)", "Saturate(a)"),
  fast("FMin(a, a)", "a"),
  fast("FMin(FMax(a, 0), 1)", "Saturate(a)"),
  exact("IMax(a, a)", "a"),
  exact("IMax(a, 0)", "a", "SGe(Highest(a), 0)"),
  exact("IMin(a, a)", "a"),
  exact("IMin(a, K)", "a", "And(SGe(K, 0), ULe(Highest(a), K))"),
  exact("UMax(a, 0)", "a"),
  exact("UMax(a, a)", "a"),
  exact("UMin(a, a)", "a"),
  exact("UMin(a, K)", "a", "ULe(Highest(a), K)"),
  // Unlike the next, this one applies with -Od too.
  fast("FMad(a, 0, K)", "K"),
  fast("FMad(a, 0, c)", "c"),
  fast("FMad(a, 1, c)", "FAdd(a, c)"),
  fast("FMad(K, L, c)", "FAdd(FMul(K, L), c)"),
  fast("FMad(a, b, 0)", "FMul(a, b)"),
  exact("IMad(a, 0, c)", "c"),
  exact("IMad(a, 1, c)", "Add(a, c)"),
  exact("IMad(a, b, 0)", "Mul(a, b)"),
  exact("UMad(a, 0, c)", "c"),
  exact("UMad(a, 1, c)", "Add(a, c)"),
  exact("UMad(a, b, 0)", "Mul(a, b)"),
  exact("LegacyF16ToF32(And(a, 65535))", "LegacyF16ToF32(a)"),
};
// clang-format on

static_assert(static_cast<u32>(ir::Op::Nop) - static_cast<u32>(ir::Op::Add) < 96);

/// Numbers the operations densely enough for a table, with a place for each kind of comparison.
constexpr u32 keyOf(ir::Op op, u32 immediate) {
  const u32 coreKey = ops::opcodeLimit + static_cast<u32>(op) - static_cast<u32>(ir::Op::Add);
  return ir::isDxil(op) ? static_cast<u32>(op) : op == ir::Op::Compare ? ops::opcodeLimit + 96 + immediate : coreKey;
}

constexpr u64 makersOf(const Term& term) {
  return term.kind == Term::Variable    ? ~u64{0}
         : term.kind == Term::Operation ? Sieve::madeBy(term.op)
                                        : Sieve::constant;
}

constexpr auto sieves = [] {
  std::array<Sieve, std::size(rules)> byRule{};
  for (size_t index = 0; const Rule& rule : rules) {
    const Term& first = rule.terms[1];
    byRule[index++] = {makersOf(first), rule.terms[0].arity == 1 ? ~u64{0} : makersOf(rule.terms[1 + first.size])};
  }
  return byRule;
}();

struct RuleRange {
  u16 first, count;
};

constexpr auto groups = [] {
  std::array<RuleRange, keyOf(ir::Op::Compare, static_cast<u32>(ir::Predicate::SLe)) + 1> byKey{};
  for (u16 index = 0; const Rule& rule : rules) {
    RuleRange& group = byKey[keyOf(rule.terms[0].op, rule.terms[0].detail)];
    group.first = group.count == 0 ? index : group.first;
    if (group.first + group.count++ != index++)
      throw "the rules for one operation must stand together";
  }
  return byKey;
}();

} // namespace

std::span<const Rule> allRules() { return rules; }

RuleGroup rulesFor(ir::Op op, u32 immediate) {
  const RuleRange group = groups[keyOf(op, immediate)];
  return {rules + group.first, {sieves.data() + group.first, group.count}};
}

} // namespace dxilc::opt
