#include "hlsl/syntax/tree.h"

namespace dxilc::syntax {
namespace {

SourceLoc startOfName(const Name& name) {
  const Name* first = &name;
  while (first->scope)
    first = first->scope;
  return first->loc;
}

/// The operand that comes before the expression's own token, if there is one.
const Expr* leadingOperandOf(const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::Binary: return expr.as<BinaryExpr>().left;
  case ExprKind::Assign: return expr.as<AssignExpr>().target;
  case ExprKind::Conditional: return expr.as<ConditionalExpr>().condition;
  case ExprKind::Call: return expr.as<CallExpr>().callee;
  case ExprKind::Member: return expr.as<MemberExpr>().object;
  case ExprKind::Index: return expr.as<IndexExpr>().object;
  case ExprKind::Unary:
    return expr.as<UnaryExpr>().op >= UnaryOp::PostIncrement ? expr.as<UnaryExpr>().operand : nullptr;
  default: return nullptr;
  }
}

} // namespace

std::string_view spellingOf(Modifier modifier) {
  static constexpr std::string_view spellings[] = {
#define MODIFIER(name, spelling) spelling,
#include "hlsl/syntax/modifiers.def"
#undef MODIFIER
  };
  return spellings[static_cast<size_t>(modifier)];
}

std::string_view spellingOf(UnaryOp op) {
  static constexpr std::string_view spellings[] = {"+", "-", "!", "~", "++", "--", "++", "--"};
  return spellings[static_cast<size_t>(op)];
}

std::string_view spellingOf(BinaryOp op) {
  static constexpr std::string_view spellings[] = {
      "*", "/", "%", "+", "-", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "||", ","};
  return spellings[static_cast<size_t>(op)];
}

SourceLoc startOf(const Expr& expr) {
  const Expr* first = &expr;
  while (const Expr* operand = leadingOperandOf(*first))
    first = operand;
  return first->is<NameExpr>() ? startOfName(first->as<NameExpr>().name) : first->loc;
}

} // namespace dxilc::syntax
