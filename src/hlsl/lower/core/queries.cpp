#include "hlsl/lower/core/queries.h"

#include "hlsl/sema/builtins/builtin.h"
#include "hlsl/sema/chain.h"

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
  case ExprKind::Binary: return sema::Chain(expr->as<sema::BinaryExpr>()).allOperands(accept);
  case ExprKind::Conditional: {
    const auto& choice = expr->as<sema::ConditionalExpr>();
    return accept(choice.condition) && accept(choice.whenTrue) && accept(choice.whenFalse);
  }
  case ExprKind::ConvertedArgument: return accept(expr->as<sema::ConvertedArgumentExpr>().place);
  default: return false;
  }
}

bool onlyReads(const Expr* expr) { return expr->kind == ExprKind::Variable || computesFrom(expr, onlyReads); }

/// A call can reach a local only through an argument that is not passed by value.
bool keepsLocals(const Expr* expr) {
  if (const auto* call = expr->tryAs<sema::CallExpr>())
    return !call->function->hasThis() && std::ranges::all_of(call->arguments, keepsLocals) &&
           std::ranges::all_of(call->function->parameters, [](const sema::Variable* parameter) {
             return parameter->direction == sema::Direction::In && parameter->attributes.empty();
           });
  if (const auto* call = expr->tryAs<sema::BuiltinCallExpr>())
    return sema::rolesOf(*call).outputs == 0 && std::ranges::all_of(call->arguments, [](const Expr* argument) {
             return (argument->type->isNumeric() || argument->type->isResource()) && keepsLocals(argument);
           });
  return expr->kind == ExprKind::Variable || computesFrom(expr, keepsLocals);
}

bool fitsBudget(const Expr* expr, int& budget) {
  if (const auto* name = expr->tryAs<sema::VariableExpr>())
    return name->variable->storage <= sema::Storage::Parameter && expr->type->isNumeric();
  const auto* binary = expr->tryAs<sema::BinaryExpr>();
  if (expr->kind == ExprKind::Index ||
      (binary && (binary->op == sema::BinaryOp::Divide || binary->op == sema::BinaryOp::Remainder)))
    return false;
  if (expr->kind != ExprKind::Constant && expr->kind != ExprKind::Swizzle)
    budget -= static_cast<int>(expr->type->components());
  const auto fits = [&](const Expr* operand) { return fitsBudget(operand, budget); };
  return budget >= 0 && (binary ? fits(binary->left) && fits(binary->right) : computesFrom(expr, fits));
}

bool alwaysJumps(const Stmt* stmt) {
  if (stmt->kind == StmtKind::Block)
    return endsInJump(stmt->as<sema::BlockStmt>().statements);
  if (stmt->kind == StmtKind::If) {
    const auto& branch = stmt->as<sema::IfStmt>();
    return branch.otherwise && std::ranges::all_of(branch.arms, alwaysJumps, &sema::IfArm::body) &&
           alwaysJumps(branch.otherwise);
  }
  return stmt->kind == StmtKind::Break || stmt->kind == StmtKind::Continue || stmt->kind == StmtKind::Return;
}

} // namespace

bool mayWrite(const Expr* expr) { return !onlyReads(expr); }

bool mayWriteLocals(const Expr* expr) { return !keepsLocals(expr); }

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

} // namespace dxilc::lower
