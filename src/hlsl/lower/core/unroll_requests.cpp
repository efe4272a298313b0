#include "hlsl/lower/core/unroll_requests.h"

#include <algorithm>
#include <utility>

namespace dxilc::lower {
namespace {

/// Counts the instructions of a loop's test as DXC has them before it optimises.
class TestLength {
public:
  bool fits(const sema::Expr* expr) {
    using enum sema::ExprKind;
    const auto each = [&](const sema::Expr* operand) { return fits(operand); };
    switch (expr->kind) {
    case Constant: return true;
    case Variable: // A callee makes its own handle for a constant buffer.
      return spend(1) && !(isInCallee_ && expr->as<sema::VariableExpr>().variable->storage == sema::Storage::Uniform);
    case Member: return fits(expr->as<sema::MemberExpr>().base);
    case Swizzle: return spend(1) && fits(expr->as<sema::SwizzleExpr>().base);
    case Index: return spend(1) && fits(expr->as<sema::IndexExpr>().base) && fits(expr->as<sema::IndexExpr>().index);
    case Cast: return spend(1) && fits(expr->as<sema::CastExpr>().operand);
    case Construct: return spend(1) && std::ranges::all_of(expr->as<sema::ConstructExpr>().operands, each);
    case Unary: return spend(1) && fits(expr->as<sema::UnaryExpr>().operand);
    case Binary: {
      const auto& binary = expr->as<sema::BinaryExpr>();
      return !binary.shortCircuits && spend(1) && fits(binary.left) && fits(binary.right);
    }
    case Conditional: {
      const auto& choice = expr->as<sema::ConditionalExpr>();
      const bool branches =
          choice.shortCircuits && (choice.whenTrue->kind != Constant || choice.whenFalse->kind != Constant);
      return !branches && spend(1) && fits(choice.condition) && fits(choice.whenTrue) && fits(choice.whenFalse);
    }
    case BuiltinCall: return fitsCall(expr->as<sema::BuiltinCallExpr>().arguments);
    case Call: return fitsCall(expr->as<sema::CallExpr>().arguments) && fitsBody(*expr->as<sema::CallExpr>().function);
    default: return spend(3);
    }
  }

private:
  bool spend(size_t instructions) { return (length_ += instructions) <= 16; }

  bool fitsCall(sema::Exprs arguments) {
    return spend(2 + arguments.size()) && std::ranges::all_of(arguments, [&](const sema::Expr* argument) {
             return !argument->type->isResource() && fits(argument);
           });
  }

  bool fitsBody(const sema::Function& function) {
    if (!function.body || function.body->kind != sema::StmtKind::Block)
      return false;
    const sema::Stmts statements = function.body->as<sema::BlockStmt>().statements;
    if (statements.size() != 1 || statements[0]->kind != sema::StmtKind::Return)
      return false;
    const sema::Expr* result = statements[0]->as<sema::ReturnStmt>().value;
    const bool wasInCallee = std::exchange(isInCallee_, true);
    const bool isShort = result && fits(result);
    isInCallee_ = wasInCallee;
    return isShort;
  }

  /// Starts with the branch, and the conversion to bool before it.
  size_t length_ = 2;
  bool isInCallee_ = false;
};

sema::Stmts statementsOf(const sema::Stmt* const& stmt) {
  return stmt->kind == sema::StmtKind::Block ? stmt->as<sema::BlockStmt>().statements : sema::Stmts(&stmt, 1);
}

/// The condition of `if (...) break;`, or null for any other statement.
const sema::Expr* exitTestOf(const sema::Stmt* stmt) {
  if (stmt->kind != sema::StmtKind::If)
    return nullptr;
  const sema::IfArm& arm = stmt->as<sema::IfStmt>().arms[0];
  const sema::Stmts taken = statementsOf(arm.body);
  const bool leaves =
      !taken.empty() && (taken.back()->kind == sema::StmtKind::Break || taken.back()->kind == sema::StmtKind::Return);
  return leaves ? arm.condition : nullptr;
}

} // namespace

bool isUnrollBinding(const sema::LoopStmt& loop) {
  const sema::Stmts body = statementsOf(loop.body);
  if (!loop.testsFirst || body.empty())
    return true;
  if (!loop.step && exitTestOf(body.back()))
    return false;
  const bool hasOwnTest = loop.condition && loop.condition->kind != sema::ExprKind::Constant;
  const sema::Expr* test = hasOwnTest ? loop.condition : exitTestOf(body.front());
  return test && TestLength().fits(test);
}

} // namespace dxilc::lower
