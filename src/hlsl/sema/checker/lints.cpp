#include "hlsl/sema/checker/lints.h"

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/expressions.h"

#include <cmath>

namespace dxilc::sema {
namespace {

bool survivesRoundTrip(Context& cx, const Expr* expr, Scalar to) {
  const std::optional<Numbers> value = evaluate(cx, expr);
  const Scalar from = expr->type->scalar;
  return value && (isFloat(from) || std::all_of(value->begin(), value->end(), [&](Number number) {
                     return convertNumber(convertNumber(number, from, to), to, from).bits == number.bits;
                   }));
}

bool narrows(Scalar from, Scalar to) {
  return !isLiteral(from) && to != Scalar::Bool && !isLiteral(to) && bitWidth(to) < bitWidth(from);
}

void warnOfChangedLiteral(Context& cx, const ConstantExpr& literal, const Type* to, SourceLoc loc) {
  const Number value = literal.components.front();
  const u32 width = bitWidth(to->scalar);
  const Number result = convertNumber(value, literal.type->scalar, to->scalar);
  if (literal.type->scalar == Scalar::LiteralInt && value.bits > lowBits(width) &&
      value.integer() != signExtend(value.bits, width))
    cx.warning(Warning::ConstantConversion, loc, "conversion to '{}' changes {} to {}", spell(to), value.integer(),
               result.integer());
  else if (literal.isAsWritten && std::trunc(value.real()) != value.real())
    cx.warning(Warning::LiteralConversion, loc, "conversion to '{}' changes {} to {}", spell(to), value.real(),
               result.integer());
}

bool isComparison(const syntax::Expr& expr) {
  const auto* binary = expr.tryAs<syntax::BinaryExpr>();
  return binary && binary->op >= syntax::BinaryOp::Less && binary->op <= syntax::BinaryOp::NotEqual;
}

bool mustBeUsed(const CallExpr& call) {
  const auto saysSo = [](Attributes attributes) {
    return find(attributes, AttributeKind::NoDiscard) || find(attributes, AttributeKind::WarnUnusedResult);
  };
  return !call.type->is(TypeKind::Void) &&
         (saysSo(call.function->attributes) || (call.type->record && saysSo(call.type->record->attributes)));
}

} // namespace

void warnOfTruncation(Context& cx, const Type* from, const Type* to, SourceLoc loc) {
  if (from->isNumeric() && to->isNumeric() && from->components() > to->components())
    cx.warning(Warning::Conversion, loc, "implicit truncation of '{}' to '{}'", spell(from), spell(to));
}

void warnOfLoss(Context& cx, const Expr* expr, const Type* to, SourceLoc loc) {
  const Type* from = expr->type;
  if (!from->isNumeric() || !to->isNumeric())
    return;
  if (narrows(from->scalar, to->scalar) && !from->is(TypeKind::Enum) && !survivesRoundTrip(cx, expr, to->scalar))
    cx.warning(Warning::Conversion, loc, "conversion from '{}' to the smaller type '{}' may lose data", spell(from),
               spell(to));
  if (expr->kind == ExprKind::Constant && to->is(TypeKind::Scalar) && isInteger(to->scalar) &&
      !isMinPrecision(to->scalar))
    warnOfChangedLiteral(cx, expr->as<ConstantExpr>(), to, loc);
  warnOfTruncation(cx, from, to, loc);
}

void warnOfPromotion(Context& cx, const Type* type, SourceLoc loc) {
  if (type->promotion != 0)
    cx.warning(Warning::Conversion, loc, "this minimum-precision type is promoted to '{}'", spell(type));
}

void warnIfUnused(Context& cx, const syntax::Expr& written, const Expr* checked) {
  if (const auto* assign = cx.at.body->localUses.empty() ? nullptr : checked->tryAs<AssignExpr>())
    if (const Variable* target = rootVariable(assign->target))
      if (LocalUses* uses = usesOf(cx, *target))
        ++uses->assignments;
  if (const auto* call = checked->tryAs<CallExpr>(); call && written.is<syntax::CallExpr>() && mustBeUsed(*call))
    return cx.warning(Warning::UnusedValue, written.loc, "the result of '{}' is not used", call->function->name);
  // A lone name marks a variable as used, and a macro cannot know whether its value is wanted.
  const auto* binary = checked->tryAs<BinaryExpr>();
  if (!binary || binary->op >= BinaryOp::LogicalAnd || !written.is<syntax::BinaryExpr>() || isFromMacro(written.loc))
    return;
  if (sema::isComparison(binary->op))
    cx.warning(Warning::UnusedComparison, written.loc, "the result of this comparison is not used");
  else
    cx.warning(Warning::UnusedValue, written.loc, "the result of this expression is not used");
}

void watchLocal(Context& cx, const Variable& variable) {
  // Neither a template nor a macro can know whether its variable is wanted.
  const bool isInstance = cx.at.body->function && cx.at.body->function->isInstance;
  if (cx.at.diagnostics->severityOf(Warning::UnusedVariable, variable.loc) == Severity::Ignored || isInstance ||
      cx.at.isGeneric || isFromMacro(variable.loc))
    return;
  cx.at.body->localUses.resize(std::max<size_t>(cx.at.body->localUses.size(), variable.index + 1));
  cx.at.body->localUses[variable.index] = {&variable};
}

LocalUses* usesOf(Context& cx, const Variable& variable) {
  std::vector<LocalUses>& all = cx.at.body->localUses;
  return variable.index < all.size() && all[variable.index].variable == &variable ? &all[variable.index] : nullptr;
}

void warnOfUnusedLocals(Context& cx) {
  for (const auto& [variable, mentions, assignments] : cx.at.body->localUses) {
    if (variable && mentions == 0)
      cx.warning(Warning::UnusedVariable, variable->loc, "'{}' is never used", variable->name);
    else if (variable && mentions == assignments)
      cx.warning(Warning::UnusedVariable, variable->loc, "'{}' is set, but never read", variable->name);
  }
}

void warnOfAssignedCondition(Context& cx, const syntax::Expr& condition) {
  if (const auto* assign = condition.tryAs<syntax::AssignExpr>(); assign && !assign->isCompound)
    cx.warning(Warning::Parentheses, condition.loc,
               "this condition is an assignment; use '==' to compare, or add parentheses");
}

void warnOfPrecedence(Context& cx, const syntax::BinaryExpr& expr) {
  const bool isBitwise = expr.op >= syntax::BinaryOp::BitAnd && expr.op <= syntax::BinaryOp::BitOr;
  // `a < b & c < d` and `a & b & c < d` are eager logic.
  if (isBitwise && isComparison(*expr.right) && !expr.left->is<syntax::BinaryExpr>())
    cx.warning(Warning::Parentheses, expr.loc, "'{}' binds more tightly than '{}'; add parentheses",
               syntax::spellingOf(expr.right->as<syntax::BinaryExpr>().op), syntax::spellingOf(expr.op));
}

void warnOfCommaInitializer(Context& cx, const syntax::Expr& initializer, const Type* type) {
  const auto* paren = initializer.tryAs<syntax::ParenExpr>();
  const auto* comma = paren ? paren->inner->tryAs<syntax::BinaryExpr>() : nullptr;
  if (comma && comma->op == syntax::BinaryOp::Comma && type->isNumeric() && type->components() > 1)
    cx.warning(Warning::CommaInInit, initializer.loc, "this is a comma expression; did you mean '{}(...)'?",
               spell(type));
}

} // namespace dxilc::sema
