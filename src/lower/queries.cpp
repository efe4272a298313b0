#include "lower/queries.h"

#include <algorithm>

namespace dxilc::lower {
namespace {

using sema::Expr;
using sema::ExprKind;
using sema::Stmt;
using sema::StmtKind;

/// Whether the expression only computes, and `accept` holds for each operand. Variables are left to the caller.
template <class Accept> bool computesFrom(const Expr* expr, Accept&& accept) {
  switch (expr->kind) {
  case ExprKind::Constant: return true;
  case ExprKind::Member: return accept(expr->as<sema::MemberExpr>().base);
  case ExprKind::Swizzle: return accept(expr->as<sema::SwizzleExpr>().base);
  case ExprKind::Index: return accept(expr->as<sema::IndexExpr>().base) && accept(expr->as<sema::IndexExpr>().index);
  case ExprKind::Cast: return accept(expr->as<sema::CastExpr>().operand);
  case ExprKind::Construct: return std::ranges::all_of(expr->as<sema::ConstructExpr>().operands, accept);
  case ExprKind::Unary:
    return expr->as<sema::UnaryExpr>().op < sema::UnaryOp::PreIncrement && accept(expr->as<sema::UnaryExpr>().operand);
  case ExprKind::Binary: return accept(expr->as<sema::BinaryExpr>().left) && accept(expr->as<sema::BinaryExpr>().right);
  case ExprKind::Conditional: {
    const auto& choice = expr->as<sema::ConditionalExpr>();
    return accept(choice.condition) && accept(choice.whenTrue) && accept(choice.whenFalse);
  }
  case ExprKind::ConvertedArgument: return accept(expr->as<sema::ConvertedArgumentExpr>().place);
  default: return false;
  }
}

bool onlyReads(const Expr* expr) { return expr->kind == ExprKind::Variable || computesFrom(expr, onlyReads); }

bool fitsBudget(const Expr* expr, int& budget) {
  if (const auto* name = expr->tryAs<sema::VariableExpr>())
    return name->variable->storage <= sema::Storage::Parameter && expr->type->isNumeric();
  const auto* binary = expr->tryAs<sema::BinaryExpr>();
  if (expr->kind == ExprKind::Index ||
      (binary && (binary->op == sema::BinaryOp::Divide || binary->op == sema::BinaryOp::Remainder)))
    return false;
  if (expr->kind != ExprKind::Constant && expr->kind != ExprKind::Swizzle)
    budget -= static_cast<int>(expr->type->components());
  return budget >= 0 && computesFrom(expr, [&](const Expr* operand) { return fitsBudget(operand, budget); });
}

bool containsReturn(const Stmt* stmt);

bool containsReturn(sema::Stmts statements) {
  return std::ranges::any_of(statements, [](const Stmt* stmt) { return containsReturn(stmt); });
}

bool containsReturn(const Stmt* stmt) {
  switch (stmt->kind) {
  case StmtKind::Block: return containsReturn(stmt->as<sema::BlockStmt>().statements);
  case StmtKind::If: {
    const auto& branch = stmt->as<sema::IfStmt>();
    return containsReturn(branch.whenTrue) || (branch.whenFalse && containsReturn(branch.whenFalse));
  }
  case StmtKind::Loop: return containsReturn(stmt->as<sema::LoopStmt>().body);
  case StmtKind::Switch:
    return std::ranges::any_of(stmt->as<sema::SwitchStmt>().cases,
                               [](const sema::SwitchCase& arm) { return containsReturn(arm.statements); });
  default: return stmt->kind == StmtKind::Return;
  }
}

bool alwaysJumps(const Stmt* stmt) {
  if (stmt->kind == StmtKind::Block)
    return endsInJump(stmt->as<sema::BlockStmt>().statements);
  if (stmt->kind == StmtKind::If) {
    const auto& branch = stmt->as<sema::IfStmt>();
    return branch.whenFalse && alwaysJumps(branch.whenTrue) && alwaysJumps(branch.whenFalse);
  }
  return stmt->kind == StmtKind::Break || stmt->kind == StmtKind::Continue || stmt->kind == StmtKind::Return;
}

} // namespace

bool mayWrite(const Expr* expr) { return !onlyReads(expr); }

bool isCheap(const Expr* expr) {
  int budget = 2;
  return fitsBudget(expr, budget);
}

bool isInvariant(const Expr* expr) {
  if (const auto* name = expr->tryAs<sema::VariableExpr>()) {
    const sema::Variable& variable = *name->variable;
    return variable.storage == sema::Storage::Static && !variable.isModified && !variable.global->owner;
  }
  return computesFrom(expr, isInvariant);
}

bool endsInJump(sema::Stmts statements) { return std::ranges::any_of(statements, alwaysJumps); }

bool returnsEarly(const Stmt* body) {
  if (body->kind != StmtKind::Block)
    return body->kind != StmtKind::Return && containsReturn(body);
  const sema::Stmts statements = body->as<sema::BlockStmt>().statements;
  return !statements.empty() &&
         (containsReturn(statements.first(statements.size() - 1)) || returnsEarly(statements.back()));
}

} // namespace dxilc::lower
