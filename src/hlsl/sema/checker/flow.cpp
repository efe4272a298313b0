// What follows from the paths through a function.

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"

namespace dxilc::sema {
namespace {

/// The ways in which control may leave a statement, other than by returning.
using Exits = u32;
constexpr Exits fallsThrough = 1;
constexpr Exits breaks = 2;
constexpr Exits continues = 4;

Exits exitsOf(Context& cx, const Stmt& stmt);

Exits exitsOfSequence(Context& cx, Stmts statements) {
  Exits exits = fallsThrough;
  for (size_t i = 0; i < statements.size() && (exits & fallsThrough) != 0; ++i)
    exits = (exits & ~fallsThrough) | exitsOf(cx, *statements[i]);
  return exits;
}

Exits exitsOfIf(Context& cx, const IfStmt& stmt) {
  Exits exits = 0;
  for (const IfArm& arm : stmt.arms) {
    const std::optional<bool> truth = constantTruth(cx, arm.condition);
    exits |= truth != false ? exitsOf(cx, *arm.body) : 0;
    if (truth == true)
      return exits;
  }
  return exits | (stmt.otherwise ? exitsOf(cx, *stmt.otherwise) : fallsThrough);
}

Exits exitsOfLoop(Context& cx, const LoopStmt& stmt) {
  const Exits body = exitsOf(cx, *stmt.body);
  const bool isTested = stmt.testsFirst || (body & (fallsThrough | continues)) != 0;
  const bool mayEnd = isTested && stmt.condition && constantTruth(cx, stmt.condition) != true;
  return mayEnd || (body & breaks) != 0 ? fallsThrough : 0;
}

Exits exitsOfSwitch(Context& cx, const SwitchStmt& stmt) {
  // A switch on an enum or a constant is taken to cover its values.
  const auto* cast = stmt.selector->tryAs<CastExpr>();
  bool isCovered = (cast && cast->operand->type->is(TypeKind::Enum)) || stmt.selector->kind == ExprKind::Constant;
  Exits exits = fallsThrough;
  for (const SwitchCase& branch : stmt.cases) {
    isCovered |= branch.isDefault;
    exits = (exits & ~fallsThrough) | exitsOfSequence(cx, branch.statements);
  }
  return (exits & continues) | (!isCovered || (exits & (fallsThrough | breaks)) != 0 ? fallsThrough : 0);
}

Exits exitsOf(Context& cx, const Stmt& stmt) {
  switch (stmt.kind) {
  case StmtKind::Block: return exitsOfSequence(cx, stmt.as<BlockStmt>().statements);
  case StmtKind::If: return exitsOfIf(cx, stmt.as<IfStmt>());
  case StmtKind::Loop: return exitsOfLoop(cx, stmt.as<LoopStmt>());
  case StmtKind::Switch: return exitsOfSwitch(cx, stmt.as<SwitchStmt>());
  case StmtKind::Break: return breaks;
  case StmtKind::Continue: return continues;
  case StmtKind::Return: return 0;
  default: return fallsThrough;
  }
}

bool endsInReturn(const Stmt& stmt) {
  if (stmt.kind != StmtKind::Block)
    return stmt.kind == StmtKind::Return;
  const Stmts statements = stmt.as<BlockStmt>().statements;
  return !statements.empty() && endsInReturn(*statements.back());
}

} // namespace

void leaveFunction(Context& cx, SourceLoc loc) {
  for (u64 unwritten = cx.at.body->outParameters.leave(); unwritten != 0; unwritten &= unwritten - 1)
    cx.warning(Warning::ParameterUsage, loc, "the out parameter '{}' may be left unwritten here",
               cx.at.body->function->parameters[std::countr_zero(unwritten)]->name);
}

void checkFlow(Context& cx, FunctionInfo& function) {
  const bool returnsAtEnd = endsInReturn(*function.body);
  function.returnsEarly = cx.at.body->returns > (returnsAtEnd ? 1 : 0);
  if (cx.at.body->outParameters.state().unwritten() != 0 && (exitsOf(cx, *function.body) & fallsThrough) != 0)
    leaveFunction(cx, function.declaration->body->end);
  const bool needsValue = !function.returnType->is(TypeKind::Void) && !isError(function.returnType);
  if (needsValue && !returnsAtEnd && (exitsOf(cx, *function.body) & fallsThrough) != 0)
    cx.warning(Warning::ReturnType, function.declaration->body->end, "'{}' may end without returning a value",
               function.name);
}

} // namespace dxilc::sema
