#include "hlsl/syntax/tree.h"

namespace dxilc::syntax {
namespace {

/// The operand that ends the expression, if one does.
const Expr* trailingOperandOf(const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::Binary: return expr.as<BinaryExpr>().right;
  case ExprKind::Assign: return expr.as<AssignExpr>().value;
  case ExprKind::Conditional: return expr.as<ConditionalExpr>().whenFalse;
  case ExprKind::Cast: return expr.as<CastExpr>().operand;
  case ExprKind::Unary:
    return expr.as<UnaryExpr>().op < UnaryOp::PostIncrement ? expr.as<UnaryExpr>().operand : nullptr;
  default: return nullptr;
  }
}

SourceLoc endOf(const Expr& expr) {
  const Expr* last = &expr;
  while (const Expr* operand = trailingOperandOf(*last))
    last = operand;
  switch (last->kind) {
  case ExprKind::Paren: return last->as<ParenExpr>().end;
  case ExprKind::Construct: return last->as<ConstructExpr>().end;
  case ExprKind::Call: return last->as<CallExpr>().end;
  case ExprKind::Index: return last->as<IndexExpr>().end;
  case ExprKind::Sizeof: return last->as<SizeofExpr>().end;
  case ExprKind::InitList: return last->as<InitListExpr>().end;
  default: return last->loc;
  }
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

SourceLoc startOf(const Name& name) {
  const Name* first = &name;
  while (first->scope)
    first = first->scope;
  return first->loc;
}

SourceLoc startOf(const Expr& expr) {
  const Expr* first = &expr;
  while (const Expr* operand = leadingOperandOf(*first))
    first = operand;
  return first->is<NameExpr>() ? startOf(first->as<NameExpr>().name) : first->loc;
}

SourceRange rangeOf(const Expr& expr) { return {startOf(expr), endOf(expr)}; }

} // namespace dxilc::syntax
