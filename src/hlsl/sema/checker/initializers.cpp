// Initialiser lists and constructors.

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/leaves.h"

namespace dxilc::sema {
namespace {

/// Checks the elements, and those of the lists among them. False after an error.
bool gatherOperands(Context& cx, syntax::List<const syntax::Expr*> elements, bool keepsObjects, ExprList& operands) {
  bool ok = true;
  for (const syntax::Expr* element : elements) {
    if (const auto* list = element->tryAs<syntax::InitListExpr>()) {
      const Nested nested(cx, list->loc);
      ok &= gatherOperands(cx, list->elements, keepsObjects, operands);
      continue;
    }
    const Expr* operand = checkExpr(cx, *element);
    operands.push_back(keepsObjects ? operand : contentsOf(cx, operand));
    if (operand->type->is(TypeKind::Void))
      cx.error(operand->loc, "an expression of type 'void' has no value");
    ok &= !isError(operand) && !operand->type->is(TypeKind::Void);
  }
  return ok;
}

u64 leafCountOf(const ExprList& operands) {
  u64 count = 0;
  for (const Expr* operand : operands)
    count += operand->type->leafCount();
  return count;
}

bool leafConverts(const Type* from, const Type* to) {
  if (from->plain == to->plain)
    return true;
  const bool isScoped = from->is(TypeKind::Enum) && from->enumeration->isScoped;
  return from->isNumeric() && to->isNumeric() && !isScoped && !to->is(TypeKind::Enum);
}

/// Types a literal or a descriptor for the leaves that it fills, and moves past them.
const Expr* placeOperand(Context& cx, const Expr* operand, LeafCursor& target) {
  const u64 count = operand->type->leafCount();
  if (count == 0)
    return operand;
  if (operand->type->is(TypeKind::Object) && target.type()->is(TypeKind::Object))
    operand = coerce(cx, operand, target.type(), operand->loc);
  else if (hasLiteralType(operand) && target.type()->isNumeric() && count <= target.remaining())
    operand = convertScalar(cx, operand, target.type()->scalar);
  else
    operand = settle(cx, operand);
  for (LeafCursor source(operand->type); !source.atEnd() && !isError(operand);) {
    if (!leafConverts(source.type(), target.type()))
      return fail(cx, operand->loc, "cannot convert from '{}' to '{}'", spell(source.type()), spell(target.type()));
    cx.spend(1, operand->loc);
    const u64 run = std::min(source.remaining(), target.remaining());
    source.skip(run);
    target.skip(run);
  }
  return operand;
}

const Expr* makeConstruct(Context& cx, const Type* type, ExprList& operands, SourceLoc loc) {
  if (const u64 count = leafCountOf(operands); count != type->leafCount())
    return fail(cx, loc, "too {} elements for '{}': it needs {}, and there {} {}",
                count < type->leafCount() ? "few" : "many", spell(type), type->leafCount(), count == 1 ? "is" : "are",
                count);
  LeafCursor target(type);
  bool isConstant = type->isNumeric();
  for (const Expr*& operand : operands) {
    operand = placeOperand(cx, operand, target);
    if (isError(operand))
      return operand;
    isConstant &= operand->kind == ExprKind::Constant;
  }
  const Expr* result = make<ConstructExpr>(cx, loc, type, Exprs(cx.nodes.copy(operands)));
  return isConstant ? fold(cx, result) : result;
}

const Expr* checkList(Context& cx, const syntax::InitListExpr& list, const Type*& type) {
  ExprList operands;
  const bool ok = gatherOperands(cx, list.elements, type->hasObjects(), operands);
  if (ok && type->isUnsized) {
    const u64 stride = std::max<u64>(type->element->leafCount(), 1);
    type = makeArrayType(cx, type->element, (leafCountOf(operands) + stride - 1) / stride, list.loc);
  }
  return ok && !isError(type) ? makeConstruct(cx, type, operands, list.loc) : errorExpr(cx, list.loc);
}

/// s stands for a string, and u for a uint.
std::string_view fieldsOfSubobject(ObjectKind kind) {
  switch (kind) {
  case ObjectKind::GlobalRootSignature:
  case ObjectKind::LocalRootSignature: return "s";
  case ObjectKind::SubobjectToExportsAssociation:
  case ObjectKind::TriangleHitGroup: return "ss";
  case ObjectKind::ProceduralPrimitiveHitGroup: return "sss";
  case ObjectKind::RaytracingShaderConfig:
  case ObjectKind::RaytracingPipelineConfig1: return "uu";
  default: return "u";
  }
}

} // namespace

const Expr* checkInitializer(Context& cx, const syntax::Expr& initializer, const Type*& type, SourceLoc loc) {
  if (const auto* list = initializer.tryAs<syntax::InitListExpr>())
    return underlined(cx, checkList(cx, *list, type), list->loc, *list);
  warnOfCommaInitializer(cx, initializer, type);
  const Expr* value = checkExpr(cx, initializer);
  if (type->isUnsized && value->type->is(TypeKind::Array))
    type = cx.types.withElement(value->type, type->element);
  return underlined(cx, coerce(cx, value, type, loc), loc, initializer);
}

const Expr* checkSubobjectInitializer(Context& cx, const syntax::Expr& initializer, const Type* type) {
  const auto* list = initializer.tryAs<syntax::InitListExpr>();
  const std::string_view fields = fieldsOfSubobject(type->object);
  ExprList operands;
  if (list && !gatherOperands(cx, list->elements, true, operands))
    return errorExpr(cx, initializer.loc);
  if (operands.size() != fields.size())
    return fail(cx, initializer.loc, "'{}' needs a list of {} in braces", spell(type), fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    const Type* wanted = fields[i] == 's' ? cx.types.string() : cx.types.scalar(Scalar::UInt);
    operands[i] = fold(cx, coerce(cx, operands[i], wanted, operands[i]->loc));
    if (operands[i]->kind > ExprKind::String && !isError(operands[i]))
      cx.error(operands[i]->loc, "a subobject's fields must be constant");
  }
  return make<ConstructExpr>(cx, initializer.loc, type, Exprs(cx.nodes.copy(operands)));
}

const Expr* construct(Context& cx, const Type* type, syntax::List<const syntax::Expr*> arguments, SourceLoc loc) {
  ExprList operands;
  if (!gatherOperands(cx, arguments, false, operands) || isError(type))
    return errorExpr(cx, loc);
  if (operands.empty() && type->is(ObjectKind::HitObject))
    return make<BuiltinCallExpr>(cx, loc, type, Builtin::HitMakeNop, Exprs(), nullptr);
  if (!type->isNumeric() && operands.size() != 1)
    return fail(cx, loc, "'{}' has no constructor; use a list in braces or a cast", spell(type));
  if (operands.empty())
    return fail(cx, loc, "the constructor of '{}' needs arguments", spell(type));
  const Type* first = operands.front()->type;
  const bool keepsShape = first->kind == type->kind && first->rows == type->rows && first->columns == type->columns;
  const bool isScalar = type->components() == 1 && first->isNumeric() && first->components() == 1;
  const bool isCast = operands.size() == 1 && (!type->isNumeric() || keepsShape || isScalar);
  return isCast ? castExplicitly(cx, operands.front(), type, loc) : makeConstruct(cx, type->plain, operands, loc);
}

} // namespace dxilc::sema
