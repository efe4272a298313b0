#include "hlsl/lower/core/statements.h"

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/builtins/builtins.h"
#include "hlsl/lower/core/conditions.h"
#include "hlsl/lower/core/derivatives.h"
#include "hlsl/lower/core/describer.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/core/unroll_requests.h"
#include "hlsl/lower/core/variables.h"

namespace dxilc::lower {
namespace {

using sema::AttributeKind;
using sema::StmtKind;

void lowerDeclaration(Context& context, const sema::Variable& variable) {
  if (variable.global)
    return context.globals.reach(context, variable);
  // A switch makes the memory of its cases' variables beforehand.
  Operand& bound = context.frame->variables[variable.index];
  if (!bound.place && variable.initializer && !needsMemory(context, variable)) {
    const Operand value = retain(context, variable.type, lowerExpr(context, variable.initializer), variable.name);
    bound = context.derivatives.protect(context, *context.frame->function, value);
    return introduce(context, variable, bound);
  }
  if (!bound.place)
    bound = makeLocal(context, variable);
  introduce(context, variable, bound);
  if (variable.initializer)
    lowerExpr(context, variable.initializer).storeIn(context, bound.place);
  else
    constructObjects(context, bound.place);
}

/// Of itself, and not only through the statements and tests in it.
bool doesSomething(const sema::Stmt& stmt) {
  if (stmt.kind != StmtKind::Declare)
    return stmt.kind != StmtKind::Block && stmt.kind != StmtKind::If && stmt.kind != StmtKind::Loop;
  const sema::Variable& variable = *stmt.as<sema::DeclareStmt>().variable;
  return variable.initializer && !variable.global;
}

/// A function's outermost block has the scope of its parameters.
void lowerBlock(Context& context, const sema::BlockStmt& block) {
  const LexicalBlock scope(context, block,
                           needsScope(context, block.statements) && &block != context.frame->function->body);
  lowerStmts(context, block.statements);
}

/// Lowers the test and the body. With no block to `leave` after the body, a region stays open for what runs otherwise.
void lowerArm(Context& context, const sema::IfArm& arm, std::optional<ir::Region> leave, bool isLast) {
  const NodeScope scope(context, arm.loc);
  noteStep(context, arm.loc);
  ir::Builder& builder = context.builder;
  ir::Hint hint = hintOf(arm.attributes);
  if (hint == ir::Hint::None)
    hint = context.options.branchHint;

  if (hint == ir::Hint::Flatten || !needsBranches(context, arm.condition)) {
    builder.beginIf(evaluate(context, arm.condition)[0], hint);
  } else {
    if (!leave)
      leave = builder.beginBlock();
    exitWhen(context, arm.condition, false, builder.beginBlock(), hint);
  }
  lowerStmt(context, arm.body);
  if (!leave)
    return builder.beginElse();
  if (!isLast)
    builder.exit(*leave);
  builder.end();
}

/// Nesting suits the optimiser best. A long chain is a row of branches that each leave one block.
void lowerIf(Context& context, const sema::IfStmt& stmt) {
  constexpr size_t maxNestedArms = 256;
  ir::Builder& builder = context.builder;
  const u32 outside = builder.depth();
  const bool isFlat = stmt.arms.size() > maxNestedArms;
  const ir::Region whole = isFlat ? builder.beginBlock() : ir::Region{};
  for (size_t i = 0; i < stmt.arms.size() && builder.isReachable(); ++i) {
    const bool isLast = i + 1 == stmt.arms.size() && !stmt.otherwise;
    lowerArm(context, stmt.arms[i], isFlat ? std::optional(whole) : std::nullopt, isLast);
  }
  if (stmt.otherwise)
    lowerStmt(context, stmt.otherwise);
  while (builder.depth() != outside)
    builder.end();
}

/// The n of [unroll(n)], after which the loop ends, or 0.
u32 iterationLimitOf(sema::Attributes attributes) {
  const sema::Attribute* unroll = sema::find(attributes, AttributeKind::Unroll);
  return unroll && !unroll->arguments.empty() ? static_cast<u32>(unroll->arguments[0].integer) : 0;
}

void lowerLoop(Context& context, const sema::LoopStmt& stmt) {
  ir::Builder& builder = context.builder;
  Frame& frame = *context.frame;
  ir::Hint hint = hintOf(stmt.attributes);
  if (hint == ir::Hint::Unroll && (context.target().isVulkan() || !isUnrollBinding(stmt)))
    hint = ir::Hint::TryUnroll;
  const u32 limit = hint == ir::Hint::Unroll ? iterationLimitOf(stmt.attributes) : 0;
  const Value zero = builder.int32(0);
  const ir::Region loop = builder.beginLoop(hint, Values(&zero, limit != 0));
  const auto test = [&] {
    noteStep(context, stmt.condition->loc);
    exitWhen(context, stmt.condition, false, loop);
  };
  if (stmt.condition && stmt.testsFirst)
    test();

  const ir::Region outerBreak = std::exchange(frame.breakTarget, loop);
  const ir::Region outerContinue = std::exchange(frame.continueTarget, builder.beginBlock());
  lowerStmt(context, stmt.body);
  builder.end();
  frame.breakTarget = outerBreak;
  frame.continueTarget = outerContinue;

  if (stmt.step && builder.isReachable()) {
    noteStep(context, stmt.step->loc);
    lowerExpr(context, stmt.step);
  }
  if (stmt.condition && !stmt.testsFirst)
    test();
  if (limit != 0) {
    const Value count = builder.binary(Op::Add, builder.param(loop, 0), builder.int32(1));
    builder.beginIf(builder.compare(ir::Predicate::Eq, count, builder.int32(limit)));
    builder.exit(loop);
    builder.end();
    builder.continueLoop(loop, {&count, 1});
  }
  builder.end();
}

/// Nothing writes a function's own variable after it returns.
bool namesLocal(const sema::Expr* expr) {
  const auto* name = expr->tryAs<sema::VariableExpr>();
  return name && name->variable->storage == sema::Storage::Local;
}

void lowerReturn(Context& context, const sema::Expr* value) {
  Frame& frame = *context.frame;
  const Operand result = value ? lowerExpr(context, value) : Operand();
  const Type* type = frame.function->returnType;
  if (!frame.exit) {
    const bool isKept = result.place && namesLocal(value) && context.shapes.of(type).hasArrays;
    frame.result = isKept ? freeze(context, result.place) : result.place ? retain(context, type, result) : result;
  } else if (frame.result.place) {
    result.storeIn(context, frame.result.place);
    context.builder.exit(*frame.exit);
  } else {
    context.builder.exit(*frame.exit, value ? result.load(context) : context.undefined(type));
  }
}

} // namespace

ir::Hint hintOf(sema::Attributes attributes) {
  for (const sema::Attribute& attribute : attributes) {
    switch (attribute.kind) {
    case AttributeKind::Branch: return ir::Hint::Branch;
    case AttributeKind::Flatten: return ir::Hint::Flatten;
    case AttributeKind::ForceCase: return ir::Hint::ForceCase;
    case AttributeKind::Call: return ir::Hint::Call;
    case AttributeKind::Unroll: return ir::Hint::Unroll;
    case AttributeKind::Loop: return ir::Hint::NoUnroll;
    default: break;
    }
  }
  return {};
}

void lowerStmts(Context& context, sema::Stmts statements) {
  for (size_t i = 0; i < statements.size() && context.builder.isReachable(); ++i)
    lowerStmt(context, statements[i]);
}

void lowerStmt(Context& context, const sema::Stmt* stmt) {
  ir::Builder& builder = context.builder;
  if (!builder.isReachable())
    return;
  const NodeScope scope(context, stmt->loc);
  if (context.describer && doesSomething(*stmt))
    noteStep(context, stmt->loc);
  switch (stmt->kind) {
  case StmtKind::Block: return lowerBlock(context, stmt->as<sema::BlockStmt>());
  case StmtKind::Declare: return lowerDeclaration(context, *stmt->as<sema::DeclareStmt>().variable);
  case StmtKind::Expr: lowerExpr(context, stmt->as<sema::ExprStmt>().expr); return;
  case StmtKind::If: return lowerIf(context, stmt->as<sema::IfStmt>());
  case StmtKind::Loop: return lowerLoop(context, stmt->as<sema::LoopStmt>());
  case StmtKind::Switch: return lowerSwitch(context, stmt->as<sema::SwitchStmt>());
  case StmtKind::Break: return builder.exit(context.frame->breakTarget);
  case StmtKind::Continue: return builder.exit(context.frame->continueTarget);
  case StmtKind::Return: return lowerReturn(context, stmt->as<sema::ReturnStmt>().value);
  case StmtKind::Discard: return context.abi.discardIf(context, builder.boolean(true));
  }
}

} // namespace dxilc::lower
