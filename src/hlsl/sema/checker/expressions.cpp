#include "hlsl/sema/checker/expressions.h"

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"
#include "hlsl/sema/layout.h"

namespace dxilc::sema {
namespace {

/// From HLSL 202x on, a literal has the first of C's types that holds it.
Scalar conformingIntegerType(const syntax::IntLiteralExpr& literal) {
  const bool mayBeSigned = !literal.hasUnsignedSuffix;
  const bool mayBeUnsigned = literal.hasUnsignedSuffix || !literal.isDecimal;
  if (literal.longSuffixes == 0 && mayBeSigned && literal.value <= lowBits(31))
    return Scalar::Int;
  if (literal.longSuffixes == 0 && mayBeUnsigned && literal.value <= lowBits(32))
    return Scalar::UInt;
  return mayBeSigned && literal.value <= lowBits(63) ? Scalar::Int64 : Scalar::UInt64;
}

Scalar legacyIntegerType(const syntax::IntLiteralExpr& literal) {
  if (literal.longSuffixes == 2)
    return literal.hasUnsignedSuffix ? Scalar::UInt64 : Scalar::Int64;
  if (literal.longSuffixes == 0 && !literal.hasUnsignedSuffix)
    return literal.isCharacter ? Scalar::Int : Scalar::LiteralInt;
  return literal.hasUnsignedSuffix || !literal.isDecimal ? Scalar::UInt : Scalar::Int;
}

const Expr* checkIntLiteral(Context& cx, const syntax::IntLiteralExpr& literal) {
  const Scalar scalar = cx.since(Language::Hlsl202x) ? conformingIntegerType(literal) : legacyIntegerType(literal);
  return makeScalar(cx, literal.loc, scalar, convertNumber({literal.value}, Scalar::UInt64, scalar));
}

const Expr* checkFloatLiteral(Context& cx, const syntax::FloatLiteralExpr& literal) {
  Scalar scalar = Scalar::Float;
  if (literal.suffix == syntax::FloatSuffix::None && !cx.since(Language::Hlsl202x))
    scalar = Scalar::LiteralFloat;
  else if (literal.suffix == syntax::FloatSuffix::Half)
    scalar = cx.options.target.native16Bit  ? Scalar::Half
             : cx.since(Language::Hlsl202x) ? Scalar::Half32
                                            : Scalar::Float;
  else if (literal.suffix == syntax::FloatSuffix::Double)
    scalar = Scalar::Double;
  const Number* value = cx.nodes.make<Number>(convertNumber(Number::ofReal(literal.value), Scalar::Double, scalar));
  return make<ConstantExpr>(cx, literal.loc, cx.types.scalar(scalar), Numbers(value, 1), true);
}

Category categoryOfVariable(const Context& cx, const Variable& variable) {
  if (variable.storage == Storage::Uniform)
    return cx.options.backwardCompatible || variable.type->hasObjects() ? Category::Place : Category::ConstPlace;
  const bool isConst = variable.modifiers.has(Modifier::Const) || variable.storage >= Storage::Subobject;
  return isConst ? Category::ConstPlace : Category::Place;
}

const Expr* useVariable(Context& cx, const Variable& variable, SourceLoc loc) {
  if (LocalUses* uses = usesOf(cx, variable))
    ++uses->mentions;
  if (variable.storage == Storage::Static && !variable.initializer && !cx.unusedMembers.empty())
    requireStaticMember(cx, variable);
  if (variable.constantLeaves && variable.type->isNumeric() && variable.type->components() == 1)
    return make<ConstantExpr>(cx, loc, variable.type, Numbers(variable.constantLeaves, 1));
  if (variable.storage == Storage::Static && !cx.at.isUnevaluated && !requireComplete(cx, variable.type, loc))
    return errorExpr(cx, loc);
  if (variable.global)
    cx.at.body->usedGlobals.push_back(&variable);
  auto* expr = make<VariableExpr>(cx, loc, variable.type, &variable);
  expr->category = categoryOfVariable(cx, variable);
  return expr;
}

/// A method of a local struct sees the locals around the struct, but cannot reach them.
bool belongsToOuterFunction(Context& cx, const Variable& variable, Symbol symbol) {
  return cx.at.scope->localsBefore != 0 && !variable.global && !variable.constantLeaves && !isError(variable.type) &&
         !cx.at.isUnevaluated && variable.storage != Storage::Builtin &&
         cx.meaningsOf(symbol).local <= cx.at.scope->localsBefore;
}

const Expr* useConstant(Context& cx, const Expr* constant, SourceLoc loc) {
  const auto* number = constant->tryAs<ConstantExpr>();
  return number ? make<ConstantExpr>(cx, loc, number->type, number->components) : constant;
}

const Expr* checkThis(Context& cx, SourceLoc loc) {
  const Expr* self = thisExpr(cx, loc);
  return self ? self : fail(cx, loc, "'this' can be used only in a method that is not static");
}

const Expr* checkCast(Context& cx, const syntax::CastExpr& expr) {
  checkModifiers(cx, *expr.type, DeclPlace::BareType, expr.loc);
  const Type* type = resolveType(cx, *expr.type);
  return castExplicitly(cx, checkExpr(cx, *expr.operand), type, expr.loc);
}

const Expr* checkSizeof(Context& cx, const syntax::SizeofExpr& expr) {
  const Unevaluated unevaluated(cx);
  const Type* type = typeOfOperand(cx, expr.operand);
  if (isError(type) || !requireComplete(cx, type, expr.loc))
    return errorExpr(cx, expr.loc);
  if (holdsHandles(type) || type->is(TypeKind::String) || (type->isNumeric() && isLiteral(type->scalar)) ||
      type->isUnsized)
    return fail(cx, expr.loc, "'{}' has no size", spell(type));
  return makeScalar(cx, expr.loc, Scalar::UInt, {byteSize(cx.program, type)});
}

const Expr* operandOfPlace(const Expr* place) {
  switch (place->kind) {
  case ExprKind::Member: return place->as<MemberExpr>().base;
  case ExprKind::Swizzle: return place->as<SwizzleExpr>().base;
  case ExprKind::Index: return place->as<IndexExpr>().base;
  case ExprKind::Cast: return place->as<CastExpr>().operand;
  case ExprKind::Comma: return place->as<CommaExpr>().right;
  default: return nullptr;
  }
}

void reportReadOnly(Context& cx, const Expr* place, SourceLoc loc) {
  const Variable* variable = rootVariable(place);
  if (place->category == Category::Value && place->kind == ExprKind::Swizzle &&
      operandOfPlace(place)->category == Category::Place)
    cx.error(loc, "cannot assign to a swizzle that repeats a component");
  else if (place->category == Category::Value)
    cx.error(loc, "cannot assign to {}", place->kind == ExprKind::Constant ? "a constant" : "a temporary value");
  else if (!variable)
    cx.error(loc, "cannot assign to an element that is read-only");
  else if (variable->storage == Storage::Uniform)
    cx.error(loc, "cannot assign to '{}': a global that is not static is a shader constant", variable->name);
  else
    cx.error(loc, "cannot assign to '{}', which is const", variable->name);
}

} // namespace

const Expr* errorExpr(Context& cx, SourceLoc loc) {
  return cx.arena.make<Expr>(ExprKind::Error, Category::Place, u16{1}, loc, cx.types.error());
}

const Expr* makeScalar(Context& cx, SourceLoc loc, Scalar scalar, Number value) {
  return make<ConstantExpr>(cx, loc, cx.types.scalar(scalar), Numbers(cx.nodes.make<Number>(value), 1));
}

const Expr* thisExpr(Context& cx, SourceLoc loc) {
  const FunctionInfo* function = cx.at.body->function;
  return function && function->hasThis() ? useVariable(cx, *function->parameters.front(), loc) : nullptr;
}

const Expr* useEntity(Context& cx, const Entity& entity, const syntax::Name& name) {
  if (name.arguments && entity.kind >= EntityKind::Variable && entity.kind <= EntityKind::Constant)
    return fail(cx, name.loc, "'{}' is not a template", cx.text(name.symbol));
  switch (entity.kind) {
  case EntityKind::None:
  case EntityKind::Dependent: return errorExpr(cx, name.loc);
  case EntityKind::Variable:
    if (belongsToOuterFunction(cx, *entity.variable, name.symbol))
      return fail(cx, name.loc, "'{}' is a local of the enclosing function", entity.variable->name);
    return useVariable(cx, *entity.variable, name.loc);
  case EntityKind::Field: return accessField(cx, thisExpr(cx, name.loc), entity, name.loc);
  case EntityKind::Constant: return useConstant(cx, entity.constant, name.loc);
  case EntityKind::VariableTemplate:
    return useEntity(cx, instantiate(cx, *entity.pattern, name), {name.symbol, name.loc});
  case EntityKind::Functions:
  case EntityKind::BuiltinFunctions:
    return fail(cx, name.loc, "the function '{}' must be called", cx.text(name.symbol));
  default: return fail(cx, name.loc, "'{}' is not a value", cx.text(name.symbol));
  }
}

const Variable* rootVariable(const Expr* place) {
  while (const Expr* operand = operandOfPlace(place))
    place = operand;
  return place->kind == ExprKind::Variable ? place->as<VariableExpr>().variable : nullptr;
}

void markModified(Context& cx, const Expr* place) {
  if (!cx.isEvaluated())
    return;
  if (const Variable* variable = rootVariable(place))
    cx.edit(*variable).isModified = true;
  if (const Expr* whole = operandOfPlace(place); whole && isLongVector(whole->type))
    markIndexed(cx, whole);
}

void markIndexed(Context& cx, const Expr* vector) {
  if (const Variable* variable = rootVariable(vector); variable && cx.isEvaluated())
    cx.edit(*variable).isIndexed = true;
}

bool requireWritable(Context& cx, const Expr* place, SourceLoc loc) {
  if (place->category != Category::Place) {
    reportReadOnly(cx, place, loc);
    return false;
  }
  if (const Variable* variable = rootVariable(place))
    cx.at.body->outParameters.write(*variable);
  markModified(cx, place);
  return true;
}

bool isUnreachable(Context& cx) {
  // Any condition may turn out constant in an instance.
  if (cx.at.isGeneric)
    return true;
  for (const Guard* guard = cx.at.body->guard; guard; guard = guard->outer)
    if (guard->condition && constantTruth(cx, guard->condition) == !guard->value)
      return true;
  return false;
}

const Expr* checkExpr(Context& cx, const syntax::Expr& expr) {
  using Kind = syntax::ExprKind;
  const Nested nested(cx, expr.loc);
  const auto whole = [&](const Expr* result) { return underlined(cx, result, expr.loc, expr); };
  switch (expr.kind) {
  case Kind::IntLiteral: return checkIntLiteral(cx, expr.as<syntax::IntLiteralExpr>());
  case Kind::FloatLiteral: return checkFloatLiteral(cx, expr.as<syntax::FloatLiteralExpr>());
  case Kind::BoolLiteral: return makeScalar(cx, expr.loc, Scalar::Bool, {expr.as<syntax::BoolLiteralExpr>().value});
  case Kind::StringLiteral:
    return make<StringExpr>(cx, expr.loc, cx.types.string(), cx.arena.save(expr.as<syntax::StringLiteralExpr>().value));
  case Kind::Name: {
    const syntax::Name& name = expr.as<syntax::NameExpr>().name;
    return useEntity(cx, resolveName(cx, name), name);
  }
  case Kind::This: return checkThis(cx, expr.loc);
  case Kind::Paren: return checkExpr(cx, *expr.as<syntax::ParenExpr>().inner);
  case Kind::Unary: return whole(checkUnary(cx, expr.as<syntax::UnaryExpr>()));
  case Kind::Binary: return checkBinary(cx, expr.as<syntax::BinaryExpr>());
  case Kind::Assign: return whole(checkAssign(cx, expr.as<syntax::AssignExpr>()));
  case Kind::Conditional: return whole(checkConditional(cx, expr.as<syntax::ConditionalExpr>()));
  case Kind::Cast: return whole(checkCast(cx, expr.as<syntax::CastExpr>()));
  case Kind::Construct: {
    const auto& written = expr.as<syntax::ConstructExpr>();
    return whole(construct(cx, resolveType(cx, *written.type), written.arguments, expr.loc));
  }
  case Kind::Call: {
    const Expr* call = checkCall(cx, expr.as<syntax::CallExpr>());
    if (cx.observer) [[unlikely]]
      cx.observer->called(expr.as<syntax::CallExpr>(), *call);
    return whole(call);
  }
  case Kind::Member: return checkMember(cx, expr.as<syntax::MemberExpr>());
  case Kind::Index: return whole(checkIndex(cx, expr.as<syntax::IndexExpr>()));
  case Kind::Sizeof: return whole(checkSizeof(cx, expr.as<syntax::SizeofExpr>()));
  case Kind::Error: return cx.at.diagnostics->echo(), errorExpr(cx, expr.loc);
  case Kind::InitList: break;
  }
  return fail(cx, expr.loc, "a list in braces can only initialise a variable");
}

} // namespace dxilc::sema
