#include "hlsl/lower/core/expressions.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/builtins/builtins.h"
#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/casts.h"
#include "hlsl/lower/core/conditions.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/core/long_vectors.h"
#include "hlsl/lower/core/queries.h"
#include "hlsl/sema/chain.h"

namespace dxilc::lower {
namespace {

using sema::ExprKind;
using sema::UnaryOp;

/// A struct in immutable memory that is larger, or holds resources, is read field by field, where it is used.
constexpr u32 maxSlotsReadAhead = 32;

Values lowerConstant(Context& context, const sema::ConstantExpr& constant) {
  return context.generate(constant.components.size(),
                          [&](u32 i) { return constantOf(context, constant.type->scalar, constant.components[i]); });
}

Operand lowerVariable(Context& context, const sema::Variable& variable) {
  if (variable.global)
    return context.globals.find(context, variable);
  const Operand& bound = context.frame->variables[variable.index];
  // A variable may be named in its own initialiser.
  return bound.place || !bound.values.empty() ? bound : context.undefined(variable.type);
}

Operand lowerMember(Context& context, const sema::MemberExpr& member, Use use) {
  const Type* type = member.base->type;
  const Operand base = lowerExpr(context, member.base, use);
  if (base.place || type->record->fields[member.field].bitWidth != 0)
    return fieldOf(context, base.asPlace(context, type), member.field);
  const Shape& shape = context.shapes.ofStruct(type);
  const Member& part = shape.members[shape.memberOfField[member.field]];
  return base.values.subspan(part.firstSlot, part.slots);
}

Operand lowerSwizzle(Context& context, const sema::SwizzleExpr& swizzle, Use use) {
  const Operand base = lowerExpr(context, swizzle.base, use);
  const u32 count = swizzle.type->components();
  if (!base.place)
    return context.generate(count, [&](u32 i) { return base.values[swizzle.components[i]]; });
  const std::span<u16> components = context.arena.array<u16>(count);
  std::copy_n(swizzle.components.begin(), count, components.begin());
  return swizzleOf(context, base.place, swizzle.type, components);
}

/// Code that indexes an empty array never runs, but must still be lowered.
const Place* scratchElementOf(Context& context, const Type* array) {
  const Place* element = makeLocal(context, array->element);
  copy(context, element, zerosOf(context, array->element));
  return element;
}

const Place* lowerIndex(Context& context, const sema::IndexExpr& subscript, Use use) {
  const Place* base = lowerExpr(context, subscript.base, use).asPlace(context, subscript.base->type);
  const Value index = evaluate(context, subscript.index)[0];
  if (sema::isEmptyArray(base->type) && !base->isInBuffer)
    return scratchElementOf(context, base->type);
  return base->element(context, convert(context, index, subscript.index->type->scalar, Scalar::UInt));
}

/// Gives what was stored, or the target if it is to be written again. A bit-field keeps only some of the bits.
Operand update(Context& context, const sema::Expr* expr, const Place* target, Values values, Use use) {
  store(context, target, values);
  const auto* member = expr->tryAs<sema::MemberExpr>();
  const bool isBitField = member && member->base->type->record->fields[member->field].bitWidth != 0;
  return use == Use::Write || isBitField ? Operand(target) : Operand(values);
}

Operand lowerIncrement(Context& context, const sema::UnaryExpr& unary, Use use) {
  const Place* target = locate(context, unary.operand);
  const Values before = target->load(context);
  const Scalar scalar = unary.type->scalar;
  const Scalar computed = scalar == Scalar::Bool ? Scalar::Int : scalar;
  const bool increments = unary.op == UnaryOp::PreIncrement || unary.op == UnaryOp::PostIncrement;
  const auto step = [&](Value value) {
    const Value one = numberLike(context, value, computed, increments ? 1 : -1);
    const Value sum = binary(context, sema::BinaryOp::Add, computed, convert(context, value, scalar, computed), one);
    return convert(context, sum, computed, scalar);
  };
  const Values after = mapComponents(context, unary.type, step, before);
  const Operand result = update(context, unary.operand, target, after, use);
  return unary.op >= UnaryOp::PostIncrement ? before : result;
}

Operand lowerUnary(Context& context, const sema::UnaryExpr& unary, Use use) {
  if (unary.op >= UnaryOp::PreIncrement)
    return lowerIncrement(context, unary, use);
  const auto apply = [&](Value value) {
    return unary.op == UnaryOp::Negate ? negate(context, unary.type->scalar, value) : complement(context, value);
  };
  return mapComponents(context, unary.type, apply, evaluate(context, unary.operand));
}

/// `type` is that of both operands.
Values combine(Context& context, sema::BinaryOp op, const Type* type, Values left, Values right) {
  if (op == sema::BinaryOp::Remainder && type->scalar == Scalar::Double && !context.target().isVulkan())
    context.fail("DXIL has no remainder of doubles");
  const auto apply = [&](Value a, Value b) { return binary(context, op, type->scalar, a, b); };
  return mapComponents(context, type, apply, left, right);
}

Values lowerBinary(Context& context, const sema::BinaryExpr& last) {
  const sema::Chain chain(last);
  Values value = evaluate(context, chain.first());
  for (const sema::BinaryExpr* link : chain) {
    const NodeScope scope(context, link->loc, link->type->components());
    value = link->shortCircuits ? context.single(lowerShortCircuit(context, *link, value[0]))
                                : combine(context, link->op, link->left->type, value, evaluate(context, link->right));
  }
  return value;
}

Operand lowerComma(Context& context, const sema::CommaExpr& last, Use use) {
  const sema::Chain chain(last);
  Operand result = lowerExpr(context, chain.first());
  for (const sema::CommaExpr* link : chain)
    result = lowerExpr(context, link->right, link == &last ? use : Use::Read);
  return result;
}

Operand lowerAssign(Context& context, const sema::AssignExpr& assign, Use use) {
  const Type* type = assign.value->type;
  Operand value = lowerExpr(context, assign.value);
  if (!value.place || !context.shapes.of(type).hasArrays) {
    const Values values = value.load(context);
    return update(context, assign.target, locate(context, assign.target), values, use);
  }
  if (mayWrite(assign.target))
    value = snapshot(context, value.place);
  const Place* target = locate(context, assign.target);
  copy(context, target, value.place);
  return value.place->isImmutable && use == Use::Read ? value : target;
}

Operand lowerCompoundAssign(Context& context, const sema::CompoundAssignExpr& assign, Use use) {
  const Type* type = assign.value->type;
  const Scalar stored = assign.target->type->scalar, computed = type->scalar;
  const Values right = evaluate(context, assign.value);
  const Place* target = locate(context, assign.target);
  const Values left = convertEach(context, type, target->load(context), stored, computed);
  const Values result = convertEach(context, type, combine(context, assign.op, type, left, right), computed, stored);
  return update(context, assign.target, target, result, use);
}

Operand lowerBuiltinCall(Context& context, const sema::BuiltinCallExpr& call) {
  constexpr u32 stepsPerComponent = 4;
  for (const sema::Expr* argument : call.arguments)
    context.spend(stepsPerComponent * argument->type->components());
  const BuiltinResult result = lowerBuiltin(context, call);
  if (!result.place)
    return result.values;
  return call.category == sema::Category::Value ? snapshot(context, result.place) : result.place;
}

} // namespace

Operand lowerExpr(Context& context, const sema::Expr* expr, Use use) {
  const NodeScope scope(context, expr->loc, expr->type->components());
  switch (expr->kind) {
  case ExprKind::Constant: return lowerConstant(context, expr->as<sema::ConstantExpr>());
  case ExprKind::Variable: return lowerVariable(context, *expr->as<sema::VariableExpr>().variable);
  case ExprKind::Member: return lowerMember(context, expr->as<sema::MemberExpr>(), use);
  case ExprKind::Swizzle: return lowerSwizzle(context, expr->as<sema::SwizzleExpr>(), use);
  case ExprKind::Index: return lowerIndex(context, expr->as<sema::IndexExpr>(), use);
  case ExprKind::Cast: return lowerCast(context, expr->as<sema::CastExpr>(), use);
  case ExprKind::Construct: return lowerConstruct(context, expr->as<sema::ConstructExpr>());
  case ExprKind::Unary: return lowerUnary(context, expr->as<sema::UnaryExpr>(), use);
  case ExprKind::Binary: return lowerBinary(context, expr->as<sema::BinaryExpr>());
  case ExprKind::Conditional: return lowerConditional(context, expr->as<sema::ConditionalExpr>());
  case ExprKind::Assign: return lowerAssign(context, expr->as<sema::AssignExpr>(), use);
  case ExprKind::CompoundAssign: return lowerCompoundAssign(context, expr->as<sema::CompoundAssignExpr>(), use);
  case ExprKind::Comma: return lowerComma(context, expr->as<sema::CommaExpr>(), use);
  case ExprKind::Call: return lowerCall(context, expr->as<sema::CallExpr>());
  case ExprKind::BuiltinCall: return lowerBuiltinCall(context, expr->as<sema::BuiltinCallExpr>());
  case ExprKind::ConvertedArgument: return lowerConvertedArgument(context, expr->as<sema::ConvertedArgumentExpr>());
  case ExprKind::String:
  case ExprKind::Placeholder:
  case ExprKind::Error: break;
  }
  return {};
}

Values evaluate(Context& context, const sema::Expr* expr) {
  const Operand operand = lowerExpr(context, expr);
  if (!operand.place)
    return operand.values;
  const NodeScope scope(context, expr->loc);
  return operand.place->load(context);
}

const Place* locate(Context& context, const sema::Expr* expr) {
  return lowerExpr(context, expr, Use::Write).asPlace(context, expr->type);
}

Operand retain(Context& context, const Type* type, const Operand& operand, std::string_view name) {
  if (!type->isAggregate())
    return operand.place ? operand.place->loadToKeep(context) : operand.values;
  const Shape shape = context.shapes.of(type);
  if (!operand.place)
    return shape.hasArrays ? putInMemory(context, type, operand.values, name) : operand;
  if (shape.hasArrays || (operand.place->isImmutable && (shape.slots > maxSlotsReadAhead || type->hasObjects())))
    return snapshot(context, operand.place);
  return operand.place->load(context);
}

} // namespace dxilc::lower
