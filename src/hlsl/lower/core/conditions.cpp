#include "hlsl/lower/core/conditions.h"

#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/long_vectors.h"
#include "hlsl/lower/core/queries.h"
#include "hlsl/sema/chain.h"

namespace dxilc::lower {
namespace {

/// Null unless the expression is a logical not.
const sema::Expr* negatedOperand(const sema::Expr* expr) {
  const auto* unary = expr->tryAs<sema::UnaryExpr>();
  return unary && unary->op == sema::UnaryOp::LogicalNot ? unary->operand : nullptr;
}

/// Here and below, a resource passes through a variable, so that `handleOf` takes its index for a choice.
Values selectBetween(Context& context, const sema::ConditionalExpr& conditional, Values condition) {
  const Values whenTrue = evaluate(context, conditional.whenTrue);
  const Values chosen =
      selectEach(context, conditional.type, condition, whenTrue, evaluate(context, conditional.whenFalse));
  return conditional.type->hasObjects() ? putInMemory(context, conditional.type, chosen)->load(context) : chosen;
}

Operand branchBetween(Context& context, const sema::ConditionalExpr& conditional, Value condition) {
  ir::Builder& builder = context.builder;

  const bool needsVariable = context.shapes.of(conditional.type).hasArrays || conditional.type->hasObjects();
  const Place* memory = needsVariable ? makeLocal(context, conditional.type) : nullptr;
  const ir::Region region = builder.beginIf(condition);
  const auto lowerArm = [&](const sema::Expr* arm) {
    if (memory)
      lowerExpr(context, arm).storeIn(context, memory);
    else
      builder.exit(region, evaluate(context, arm));
  };
  lowerArm(conditional.whenTrue);
  builder.beginElse();
  lowerArm(conditional.whenFalse);
  if (!memory)
    return endRegion(context, conditional.type);
  builder.end();
  return freeze(context, memory);
}

} // namespace

bool needsBranches(const Context& context, const sema::Expr* condition) {
  while (const sema::Expr* operand = negatedOperand(condition))
    condition = operand;
  const auto* logical = condition->tryAs<sema::BinaryExpr>();
  return logical && logical->shortCircuits && !context.target().isVulkan() && !isCheap(logical->right);
}

void exitWhen(Context& context, const sema::Expr* condition, bool value, ir::Region target, ir::Hint hint) {
  ir::Builder& builder = context.builder;
  if (!builder.isReachable())
    return;
  const NodeScope scope(context, condition->loc);
  if (const sema::Expr* operand = negatedOperand(condition))
    return exitWhen(context, operand, !value, target, hint);
  if (!needsBranches(context, condition)) {
    builder.beginIf(evaluate(context, condition)[0], hint);
    if (!value)
      builder.beginElse();
    builder.exit(target);
    builder.end();
    return;
  }

  const auto& logical = condition->as<sema::BinaryExpr>();
  const bool decidingValue = logical.op == sema::BinaryOp::LogicalOr;
  const ir::Region decided = value == decidingValue ? target : builder.beginBlock();
  const sema::Chain chain(
      logical, [&](const sema::BinaryExpr& link) { return link.op == logical.op && needsBranches(context, &link); });
  exitWhen(context, chain.first(), decidingValue, decided, hint);
  for (const sema::BinaryExpr* link : chain)
    if (link != &logical)
      exitWhen(context, link->right, decidingValue, decided, hint);
  exitWhen(context, logical.right, value, target, hint);
  if (value != decidingValue)
    builder.end();
}

Values selectEach(Context& context, const Type* type, Values condition, Values whenTrue, Values whenFalse) {
  const auto select = [&](Value choice, Value a, Value b) { return context.builder.select(choice, a, b); };
  const auto selectByFirst = [&](Value a, Value b) { return select(condition[0], a, b); };
  if (!type->isNumeric())
    return context.generate(whenTrue.size(), [&](u32 i) { return selectByFirst(whenTrue[i], whenFalse[i]); });
  return condition.size() == 1 ? mapComponents(context, type, selectByFirst, whenTrue, whenFalse)
                               : mapComponents(context, type, select, condition, whenTrue, whenFalse);
}

Value lowerShortCircuit(Context& context, const sema::BinaryExpr& logical, Value left) {
  ir::Builder& builder = context.builder;
  const bool isOr = logical.op == sema::BinaryOp::LogicalOr;
  const Value decided = builder.boolean(isOr);
  if (left.isConstant())
    return left == decided ? decided : evaluate(context, logical.right)[0];
  if (isCheap(logical.right))
    return builder.binary(isOr ? Op::Or : Op::And, left, evaluate(context, logical.right)[0]);

  const ir::Region region = builder.beginIf(left);
  builder.exit(region, isOr ? Values(&decided, 1) : evaluate(context, logical.right));
  builder.beginElse();
  builder.exit(region, isOr ? evaluate(context, logical.right) : Values(&decided, 1));
  return endRegion(context, logical.type)[0];
}

Operand lowerConditional(Context& context, const sema::ConditionalExpr& conditional) {
  const Values condition = evaluate(context, conditional.condition);
  if (!conditional.shortCircuits)
    return selectBetween(context, conditional, condition);
  if (condition[0].isConstant())
    return lowerExpr(context, context.bitsOf(condition[0]).value_or(0) ? conditional.whenTrue : conditional.whenFalse);
  if (isCheap(conditional.whenTrue) && isCheap(conditional.whenFalse))
    return selectBetween(context, conditional, condition);
  return branchBetween(context, conditional, condition[0]);
}

} // namespace dxilc::lower
