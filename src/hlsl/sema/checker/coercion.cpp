// Turns conversions into casts, and gives literals their types.

#include "hlsl/sema/builtins/builtin.h"
#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/literal_types.h"

namespace dxilc::sema {
namespace {

/// Whether a flat cast names the start of its operand, and so can be assigned to.
bool namesPrefix(const Expr* operand, const Type* to) {
  const Type* from = operand->type;
  return operand->category == Category::Place && from->kind == to->kind && !from->hasObjects() &&
         (to->is(TypeKind::Struct) || (to->is(TypeKind::Array) && from->innermost()->plain == to->innermost()->plain));
}

const Expr* makeCast(Context& cx, CastKind kind, const Expr* operand, const Type* type) {
  CastExpr* cast = make<CastExpr>(cx, operand->loc, type, kind, operand);
  if (kind == CastKind::Truncate || kind == CastKind::Reshape || kind == CastKind::ToBase ||
      (kind == CastKind::Flat && namesPrefix(operand, type)))
    cast->category = operand->category;
  return operand->kind == ExprKind::Constant && type->components() <= 16 ? fold(cx, cast) : cast;
}

const Expr* convertConstant(Context& cx, const ConstantExpr& constant, const Type* type) {
  const std::span<Number> components = cx.nodes.copy(constant.components);
  for (Number& component : components)
    component = convertNumber(component, constant.type->scalar, type->scalar);
  return make<ConstantExpr>(cx, constant.loc, type, Numbers(components));
}

/// The type in which to do arithmetic on literals that is not constant, when the result is wanted as `wanted`.
Scalar workingScalar(const Expr* expr, Scalar wanted) {
  if (isFloat(expr->type->scalar))
    return isFloat(wanted) && (wanted != Scalar::Double || expr->kind != ExprKind::BuiltinCall) ? wanted
                                                                                                : Scalar::Float;
  if (isInteger(wanted) && bitWidth(wanted) == 64)
    return Scalar::Int64;
  // Not every GPU has 64-bit integers.
  return isInteger(wanted) && ignoresHighBits(expr) ? Scalar::Int : rangeOfOperation(expr).narrowestScalar();
}

template <class Node> Node* retyped(Context& cx, const Expr* expr, Scalar scalar) {
  Node* copy = cx.nodes.make<Node>(expr->as<Node>());
  copy->type = cx.types.withScalar(expr->type, scalar);
  // The operands may gain a cast.
  ++copy->depth;
  return copy;
}

const Expr* retypeArithmetic(Context& cx, const Expr* expr, Scalar scalar) {
  if (expr->kind == ExprKind::Unary) {
    auto* unary = retyped<UnaryExpr>(cx, expr, scalar);
    unary->operand = convertScalar(cx, unary->operand, scalar);
    return unary;
  }
  if (expr->kind == ExprKind::Binary) {
    auto* binary = retyped<BinaryExpr>(cx, expr, scalar);
    binary->left = convertScalar(cx, binary->left, scalar);
    binary->right = convertScalar(cx, binary->right, scalar);
    return binary;
  }
  if (const auto* cast = expr->tryAs<CastExpr>())
    return convertScalar(cx, cast->operand, scalar);
  auto* call = retyped<BuiltinCallExpr>(cx, expr, scalar);
  const std::span<const Expr*> arguments = cx.nodes.copy(call->arguments);
  for (const Expr*& argument : arguments)
    argument =
        argument->type->scalar == expr->type->scalar ? convertScalar(cx, argument, scalar) : settle(cx, argument);
  call->arguments = arguments;
  return call;
}

/// Rebuilds an expression of literal type that is not constant. What only chooses or moves values takes the wanted
/// type at once.
const Expr* retypeLiteral(Context& cx, const Expr* expr, Scalar scalar) {
  if (expr->kind == ExprKind::Conditional) {
    auto* conditional = retyped<ConditionalExpr>(cx, expr, scalar);
    conditional->whenTrue = convertScalar(cx, conditional->whenTrue, scalar);
    conditional->whenFalse = convertScalar(cx, conditional->whenFalse, scalar);
    return conditional;
  }
  if (expr->kind == ExprKind::Comma) {
    auto* comma = retyped<CommaExpr>(cx, expr, scalar);
    comma->right = convertScalar(cx, comma->right, scalar);
    return comma;
  }
  if (expr->kind == ExprKind::Swizzle) {
    auto* swizzle = retyped<SwizzleExpr>(cx, expr, scalar);
    swizzle->base = convertScalar(cx, swizzle->base, scalar);
    return swizzle;
  }
  if (const auto* cast = expr->tryAs<CastExpr>(); cast && cast->cast != CastKind::Element)
    return makeCast(cx, cast->cast, convertScalar(cx, cast->operand, scalar), cx.types.withScalar(expr->type, scalar));
  return convertScalar(cx, retypeArithmetic(cx, expr, workingScalar(expr, scalar)), scalar);
}

/// `to` has the expression's shape.
const Expr* convertElements(Context& cx, const Expr* expr, const Type* to) {
  if (expr->type->plain == to->plain)
    return expr;
  if (const auto* constant = expr->tryAs<ConstantExpr>())
    return convertConstant(cx, *constant, to->plain);
  if (hasLiteralType(expr) && !isLiteral(to->scalar))
    return convertElements(cx, retypeLiteral(cx, expr, to->scalar), to);
  return makeCast(cx, CastKind::Element, expr, to->plain);
}

const Expr* convertNumeric(Context& cx, const Expr* expr, const Type* to) {
  if (expr->type->is(TypeKind::Enum))
    expr = convertElements(cx, expr, cx.types.scalar(expr->type->scalar));
  const Type* from = expr->type;
  const Type* reshaped = cx.types.withScalar(to, from->scalar);
  if (from->components() < to->components()) {
    const Expr* scalar = convertNumeric(cx, expr, cx.types.scalar(to->scalar));
    return makeCast(cx, CastKind::Splat, scalar, to->plain);
  }
  if (reshaped != from->plain)
    expr = makeCast(cx, from->components() > to->components() ? CastKind::Truncate : CastKind::Reshape, expr, reshaped);
  return convertElements(cx, expr, to);
}

/// Null unless the cast is between a buffer pointer and a number.
const Expr* castAddress(Context& cx, const Expr* expr, const Type* to, SourceLoc loc) {
  const auto call = [&](Builtin builtin, const Expr* argument, const Type* result) {
    return make<BuiltinCallExpr>(cx, loc, result, builtin, Exprs(cx.arena.make<const Expr*>(argument), 1), nullptr);
  };
  if (to->is(ObjectKind::BufferPointer) && expr->type->is(TypeKind::Scalar))
    return call(Builtin::PointerAt, convert(cx, expr, cx.types.scalar(Scalar::UInt64)), to);
  if (to->is(TypeKind::Scalar) && expr->type->is(ObjectKind::BufferPointer))
    return convert(cx, call(Builtin::AddressOf, expr, cx.types.scalar(Scalar::UInt64)), to);
  return nullptr;
}

const Expr* convertAggregate(Context& cx, const Expr* expr, const Type* to) {
  const Type* from = expr->type;
  if (distanceToBase(from, to) != 0) {
    while (expr->type != to)
      expr = makeCast(cx, CastKind::ToBase, expr, expr->type->record->base);
    return expr;
  }
  if (from->is(TypeKind::Array) && to->is(TypeKind::Array) && (from->isUnsized || to->isUnsized))
    return expr;
  if (from->isNumeric() && from->components() == 1) {
    const Expr* settled = settle(cx, expr);
    return makeCast(cx, CastKind::FlatSplat, convert(cx, settled, cx.types.scalar(settled->type->scalar)), to);
  }
  return makeCast(cx, CastKind::Flat, settle(cx, expr), to);
}

} // namespace

const Expr* contentsOf(Context& cx, const Expr* expr) {
  if (!holdsContents(expr->type))
    return expr;
  auto* cast = make<CastExpr>(cx, expr->loc, expr->type->element, CastKind::BufferContents, expr);
  cast->category = Category::ConstPlace;
  return cast;
}

const Expr* convert(Context& cx, const Expr* expr, const Type* to) {
  const Type* from = expr->type;
  if (from->plain == to->plain || isError(from))
    return expr;
  if (from->isNumeric() && to->isNumeric())
    return convertNumeric(cx, expr, to);
  if (isError(to))
    return errorExpr(cx, expr->loc);
  if (to->is(TypeKind::Void))
    return makeCast(cx, CastKind::Discard, settle(cx, expr), to);
  if (holdsContents(from) && from->element->plain == to->plain)
    return contentsOf(cx, expr);
  if (from->is(TypeKind::Object) && to->is(TypeKind::Object))
    return makeCast(cx, CastKind::FromHeap, expr, to);
  return convertAggregate(cx, expr, to);
}

const Expr* convertScalar(Context& cx, const Expr* expr, Scalar scalar) {
  return convertElements(cx, expr, cx.types.withScalar(expr->type, scalar));
}

const Expr* settle(Context& cx, const Expr* expr) {
  if (!hasLiteralType(expr))
    return expr;
  return convertScalar(cx, expr, isFloat(expr->type->scalar) ? Scalar::Float : rangeOfLiteral(expr).narrowestScalar());
}

const Expr* coerce(Context& cx, const Expr* expr, const Type* to, SourceLoc loc) {
  const Type* from = expr->type;
  if (from->plain == to->plain)
    return expr;
  if (isError(from) || isError(to))
    return errorExpr(cx, loc);
  spendOnLeaves(cx, from, to, loc);
  if (conversionCost(from, to, cx.language()) == noConversion)
    return fail(cx, loc, "cannot {}convert from '{}' to '{}'", canCast(from, to) ? "implicitly " : "", spell(from),
                spell(to));
  warnOfLoss(cx, expr, to, loc);
  return convert(cx, expr, to);
}

const Expr* castExplicitly(Context& cx, const Expr* expr, const Type* to, SourceLoc loc) {
  if (isError(expr) || isError(to) || (!to->is(TypeKind::Void) && !requireComplete(cx, to, loc)))
    return errorExpr(cx, loc);
  if (!to->hasObjects() && !to->is(TypeKind::Void))
    expr = contentsOf(cx, expr);
  if (const Expr* cast = castAddress(cx, expr, to, loc))
    return cast;
  spendOnLeaves(cx, expr->type, to, loc);
  if (!canCast(expr->type, to) || to->isUnsized)
    return fail(cx, loc, "cannot convert from '{}' to '{}'", spell(expr->type), spell(to));
  return convert(cx, expr, to);
}

const Expr* toCondition(Context& cx, const Expr* expr) {
  if (expr->type->isNumeric() && expr->type->components() != 1)
    return fail(cx, expr->loc, "a condition must be a scalar, not '{}'; use any() or all()", spell(expr->type));
  return coerce(cx, expr, cx.types.scalar(Scalar::Bool), expr->loc);
}

} // namespace dxilc::sema
