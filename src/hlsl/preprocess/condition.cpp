#include "hlsl/preprocess/condition.h"

#include "hlsl/preprocess/limits.h"
#include "hlsl/preprocess/literals.h"

namespace dxilc::preprocess {
namespace {

struct Operand {
  u64 bits = 0;
  bool isUnsigned = false;

  static Operand fromBool(bool value) { return {value ? 1U : 0U}; }
  bool isNegative() const { return !isUnsigned && static_cast<i64>(bits) < 0; }
  u64 magnitude() const { return isNegative() ? 0 - bits : bits; }
};

bool isLess(Operand a, Operand b) { return a.isNegative() != b.isNegative() ? a.isNegative() : a.bits < b.bits; }

Operand shiftRight(Operand value, u64 count) {
  const u64 sign = value.isNegative() ? ~u64{0} : 0;
  return {count >= 64 ? sign : ((value.bits ^ sign) >> count) ^ sign, value.isUnsigned};
}

Operand applyOperator(TokenKind op, Operand a, Operand b) {
  using enum TokenKind;
  if (op == LessLess)
    return {b.bits >= 64 ? 0 : a.bits << b.bits, a.isUnsigned};
  if (op == GreaterGreater)
    return shiftRight(a, b.bits);

  a.isUnsigned = b.isUnsigned = a.isUnsigned || b.isUnsigned;
  const auto number = [a](u64 bits, bool negate = false) { return Operand{negate ? 0 - bits : bits, a.isUnsigned}; };
  switch (op) {
  case Star: return number(a.bits * b.bits);
  case Slash: return number(b.bits ? a.magnitude() / b.magnitude() : 0, a.isNegative() != b.isNegative());
  case Percent: return number(b.bits ? a.magnitude() % b.magnitude() : 0, a.isNegative());
  case Plus: return number(a.bits + b.bits);
  case Minus: return number(a.bits - b.bits);
  case Amp: return number(a.bits & b.bits);
  case Caret: return number(a.bits ^ b.bits);
  case Pipe: return number(a.bits | b.bits);
  case Less: return Operand::fromBool(isLess(a, b));
  case Greater: return Operand::fromBool(isLess(b, a));
  case LessEqual: return Operand::fromBool(!isLess(b, a));
  case GreaterEqual: return Operand::fromBool(!isLess(a, b));
  case EqualEqual: return Operand::fromBool(a.bits == b.bits);
  case ExclaimEqual: return Operand::fromBool(a.bits != b.bits);
  case AmpAmp: return Operand::fromBool(a.bits && b.bits);
  default: return Operand::fromBool(a.bits || b.bits);
  }
}

/// `isLive` is false in an operand whose value cannot matter, where dividing by zero is no error.
class ConditionEvaluator {
public:
  ConditionEvaluator(std::span<const Token> tokens, const SymbolTable& symbols, Diagnostics& diagnostics)
      : next_(tokens.data()), end_(&tokens.back()), symbols_(symbols), diagnostics_(diagnostics) {}

  bool run() {
    const Operand result = conditional(true);
    if (next_ != end_)
      fail("expected an operator in the condition");
    return result.bits != 0 && !failed_;
  }

private:
  Operand conditional(bool isLive) {
    const Operand condition = binary(1, isLive);
    if (!accept(TokenKind::Question))
      return condition;
    descend();
    const Operand whenTrue = conditional(isLive && condition.bits);
    if (!accept(TokenKind::Colon))
      fail("expected ':' in the condition");
    const Operand whenFalse = conditional(isLive && !condition.bits);
    --depth_;
    return {condition.bits ? whenTrue.bits : whenFalse.bits, whenTrue.isUnsigned || whenFalse.isUnsigned};
  }

  Operand binary(int lowestPrecedence, bool isLive) {
    descend();
    Operand left = unary(isLive);
    while (binaryPrecedenceOf(next_->kind) >= lowestPrecedence) {
      const Token& op = *next_++;
      const bool isDecided = op.is(left.bits ? TokenKind::PipePipe : TokenKind::AmpAmp);
      const Operand right = binary(binaryPrecedenceOf(op.kind) + 1, isLive && !isDecided);
      if (isLive && right.bits == 0 && (op.is(TokenKind::Slash) || op.is(TokenKind::Percent)))
        fail("division by zero in the condition");
      left = applyOperator(op.kind, left, right);
    }
    --depth_;
    return left;
  }

  Operand unary(bool isLive) {
    const TokenKind op = next_->kind;
    if (op != TokenKind::Plus && op != TokenKind::Minus && op != TokenKind::Tilde && op != TokenKind::Exclaim)
      return primary(isLive);
    ++next_;
    constexpr int aboveAllBinary = binaryPrecedenceOf(TokenKind::Star) + 1;
    const Operand value = binary(aboveAllBinary, isLive);
    if (op == TokenKind::Exclaim)
      return Operand::fromBool(value.bits == 0);
    return {op == TokenKind::Plus ? value.bits : ~value.bits + (op == TokenKind::Minus), value.isUnsigned};
  }

  Operand primary(bool isLive) {
    const Token& token = *next_;
    if (accept(TokenKind::Identifier))
      return Operand::fromBool(symbols_.text(token.symbol) == "true");
    if (accept(TokenKind::Character))
      return {readCharacter(symbols_.text(token.symbol), token.loc, diagnostics_)};
    if (token.is(TokenKind::Number))
      return number();
    if (!accept(TokenKind::LeftParen))
      return fail("expected a value in the condition");
    const Operand value = conditional(isLive);
    return accept(TokenKind::RightParen) ? value : fail("expected ')' in the condition");
  }

  Operand number() {
    const std::optional<NumberLiteral> literal = readNumber(symbols_.text(next_->symbol), next_->loc, diagnostics_);
    if (literal && literal->isFloat)
      return fail("a condition cannot use a floating-point literal");
    ++next_;
    if (!literal)
      return {};
    return {literal->integer, literal->hasUnsignedSuffix || static_cast<i64>(literal->integer) < 0};
  }

  bool accept(TokenKind kind) { return next_->is(kind) && ++next_; }

  void descend() {
    if (++depth_ > maxNesting)
      diagnostics_.fatal(next_->loc, "the condition is nested more than {} deep", maxNesting);
  }

  /// Reports the first fault only, and skips the rest of the line.
  Operand fail(std::string_view message) {
    if (!std::exchange(failed_, true))
      diagnostics_.error(next_->loc, "{}", message);
    next_ = end_;
    return {};
  }

  const Token* next_;
  const Token* end_;
  const SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  u32 depth_ = 0;
  bool failed_ = false;
};

} // namespace

bool evaluateCondition(std::span<const Token> tokens, const SymbolTable& symbols, Diagnostics& diagnostics) {
  return ConditionEvaluator(tokens, symbols, diagnostics).run();
}

} // namespace dxilc::preprocess
