#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/literal_types.h"

namespace dxilc::sema {
namespace {

BinaryOp checkedOp(syntax::BinaryOp op) {
  using enum BinaryOp;
  // In the order of syntax::BinaryOp.
  static constexpr BinaryOp ops[] = {Multiply,   Divide, Remainder, Add,       Subtract,     ShiftLeft,
                                     ShiftRight, Less,   Greater,   LessEqual, GreaterEqual, Equal,
                                     NotEqual,   BitAnd, BitXor,    BitOr,     LogicalAnd,   LogicalOr};
  return ops[static_cast<u32>(op)];
}

const Expr* withCategory(Expr* expr, Category category) {
  expr->category = category;
  return expr;
}

/// A longer Chain is no deeper, unless it is of literals, which are given their type by recursion.
template <class Link> Link* chained(Link* link) {
  if (link->left->kind == Link::nodeKind && !hasLiteralType(link->left))
    link->depth = std::max<u16>(link->left->depth, link->right->depth + 1);
  return link;
}

bool isShift(BinaryOp op) { return op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight; }
bool isBitwise(BinaryOp op) { return op >= BinaryOp::ShiftLeft && op <= BinaryOp::BitXor; }
bool isLogical(BinaryOp op) { return op >= BinaryOp::LogicalAnd; }
bool isScalarLike(const Type* type) { return type->is(TypeKind::Scalar) || type->is(TypeKind::Enum); }
bool isScopedEnum(const Type* type) { return type->is(TypeKind::Enum) && type->enumeration->isScoped; }

bool areValidOperands(BinaryOp op, const Type* left, const Type* right) {
  if (!left->isNumeric() || !right->isNumeric())
    return false;
  if (isScopedEnum(left) || isScopedEnum(right))
    return left == right && isComparison(op);
  return !isBitwise(op) || (!isFloat(left->scalar) && !isFloat(right->scalar));
}

const Expr* invalidOperands(Context& cx, syntax::BinaryOp op, const Type* left, const Type* right, SourceLoc loc) {
  const bool needsIntegers = isBitwise(checkedOp(op)) && left->isNumeric() && right->isNumeric();
  return fail(cx, loc, "'{}' cannot be applied to '{}' and '{}'{}", syntax::spellingOf(op), spell(left), spell(right),
              needsIntegers ? "; it needs integers" : "");
}

Scalar shiftScalar(Context& cx, Scalar left, Scalar right, SourceLoc loc) {
  if (!isLiteral(left) || isLiteral(right))
    return left == Scalar::Bool ? Scalar::Int : left;
  cx.warning(Warning::AmbiguousLiteralShift, loc,
             "the width of a shifted literal is ambiguous; add a suffix or a cast");
  return right == Scalar::UInt ? Scalar::UInt : Scalar::Int;
}

Scalar computationScalar(Context& cx, BinaryOp op, const Type* a, const Type* b, SourceLoc loc) {
  const Scalar left = isShift(op) ? a->scalar : scalarBeside(a, b);
  const Scalar right = scalarBeside(b, a);
  if (isLogical(op))
    return Scalar::Bool;
  if (isShift(op))
    return shiftScalar(cx, left, right, loc);
  const Scalar scalar = commonScalar(left, right);
  return scalar == Scalar::Bool && op != BinaryOp::Equal && op != BinaryOp::NotEqual ? Scalar::Int : scalar;
}

bool isSupportedDivision(Context& cx, BinaryOp op, Scalar scalar, SourceLoc loc) {
  if ((op == BinaryOp::Divide || op == BinaryOp::Remainder) && scalar == Scalar::Min16Int)
    cx.error(loc, "'min16int' has no division or remainder; convert the operands to 'int'");
  else if (op == BinaryOp::Remainder && scalar == Scalar::Double)
    cx.error(loc, "'%' is not supported on doubles; cast to float");
  else
    return true;
  return false;
}

const Expr* convertOperand(Context& cx, const Expr* operand, const Type* type, bool warns) {
  if (operand->type->plain == type)
    return operand;
  if (warns)
    warnOfLoss(cx, operand, type, operand->loc);
  return convert(cx, operand, type);
}

bool areConstants(const Expr* a, const Expr* b) {
  return a->kind == ExprKind::Constant && b->kind == ExprKind::Constant;
}

const Expr* makeNumericBinary(Context& cx, BinaryOp op, const Expr* left, const Expr* right, const Type* type,
                              SourceLoc loc) {
  left = convertOperand(cx, left, type, true);
  right = convertOperand(cx, right, type, !isShift(op));
  const bool isConstant = areConstants(left, right);
  if (isComparison(op) && isLiteral(type->scalar) && !isConstant) {
    const Scalar scalar =
        isFloat(type->scalar) ? Scalar::Float : unite(rangeOfLiteral(left), rangeOfLiteral(right)).narrowestScalar();
    left = convertScalar(cx, left, scalar);
    right = convertScalar(cx, right, scalar);
  }
  const Type* result = isComparison(op) ? cx.types.withScalar(type, Scalar::Bool) : type;
  const Expr* expr =
      chained(make<BinaryExpr>(cx, loc, result, op, isLogical(op) && cx.since(Language::Hlsl2021), left, right));
  // Minimum precision is left to lowering, which knows how wide it is.
  return isConstant && !isMinPrecision(type->scalar) ? fold(cx, expr) : expr;
}

const Expr* makeBinary(Context& cx, syntax::BinaryOp written, const Expr* left, const Expr* right, SourceLoc loc) {
  if (isError(left) || isError(right))
    return errorExpr(cx, loc);
  const Type* a = left->type;
  const Type* b = right->type;
  if (!a->isNumeric())
    if (const Expr* call = callOperator(cx, syntax::spellingOf(written), contentsOf(cx, left), {&right, 1}, loc))
      return call;
  if (written == syntax::BinaryOp::Comma)
    return withCategory(chained(make<CommaExpr>(cx, loc, b, settle(cx, left), right)), right->category);
  const BinaryOp op = checkedOp(written);
  if (!areValidOperands(op, a, b))
    return invalidOperands(cx, written, a, b, loc);
  if (isLogical(op) && cx.since(Language::Hlsl2021) && (!isScalarLike(a) || !isScalarLike(b)))
    return fail(cx, loc, "the operands of '{}' must be scalars; for vectors and matrices use {}()",
                syntax::spellingOf(written), op == BinaryOp::LogicalAnd ? "and" : "or");
  const Scalar scalar = computationScalar(cx, op, a, b, loc);
  const Type* type = commonShape(cx.types, a, b, scalar);
  if (!type)
    return fail(cx, loc, "the shapes of '{}' and '{}' do not match", spell(a), spell(b));
  if (!isSupportedDivision(cx, op, scalar, loc))
    return errorExpr(cx, loc);
  const Expr* result = makeNumericBinary(cx, op, left, right, type, loc);
  const bool staysEnum = a->is(TypeKind::Enum) && a == b && !isComparison(op) && !isLogical(op);
  return staysEnum ? convert(cx, result, a) : result;
}

const Expr* checkRightOperand(Context& cx, const syntax::BinaryExpr& expr, const Expr* left) {
  if (expr.op != syntax::BinaryOp::LogicalAnd && expr.op != syntax::BinaryOp::LogicalOr)
    return checkExpr(cx, *expr.right);
  const Guarded guarded(cx, left, expr.op == syntax::BinaryOp::LogicalAnd);
  return checkExpr(cx, *expr.right);
}

const Expr* makeIncrement(Context& cx, const syntax::UnaryExpr& expr, const Expr* operand) {
  const Type* type = operand->type;
  if (type->is(TypeKind::Enum) || type->scalar == Scalar::Bool)
    return fail(cx, expr.loc, "'{}' cannot be applied to '{}'", syntax::spellingOf(expr.op), spell(type));
  if (!requireWritable(cx, operand, expr.loc))
    return errorExpr(cx, expr.loc);
  const auto step = static_cast<u32>(expr.op) - static_cast<u32>(syntax::UnaryOp::PreIncrement);
  const auto op = static_cast<UnaryOp>(static_cast<u32>(UnaryOp::PreIncrement) + step);
  return withCategory(make<UnaryExpr>(cx, expr.loc, type, op, operand),
                      op <= UnaryOp::PreDecrement ? Category::Place : Category::Value);
}

const Expr* makeCompoundAssign(Context& cx, const syntax::AssignExpr& expr, const Expr* target, const Expr* value) {
  const BinaryOp op = checkedOp(expr.op);
  const Type* type = target->type;
  if (!areValidOperands(op, type, value->type) || (type->scalar == Scalar::Bool && (!isBitwise(op) || isShift(op))))
    return invalidOperands(cx, expr.op, type, value->type, expr.loc);
  const Scalar scalar = computationScalar(cx, op, type, value->type, expr.loc);
  const Type* computation = cx.types.withScalar(type, scalar);
  if (!canCast(value->type, computation))
    return fail(cx, expr.loc, "cannot convert from '{}' to '{}'", spell(value->type), spell(type));
  if (!isSupportedDivision(cx, op, scalar, expr.loc))
    return errorExpr(cx, expr.loc);
  if (!isShift(op))
    warnOfLoss(cx, value, type, value->loc);
  return withCategory(make<CompoundAssignExpr>(cx, expr.loc, type, op, target, convert(cx, value, computation)),
                      Category::Place);
}

const Expr* checkArm(Context& cx, const syntax::Expr& arm, const Expr* condition, bool value) {
  const Guarded guarded(cx, condition, value);
  return checkExpr(cx, arm);
}

/// C's promotion of an integer or a bool.
Scalar promotedScalar(const Expr* operand) {
  const u32 fieldWidth = bitFieldWidth(operand);
  return (fieldWidth != 0 ? fieldWidth : bitWidth(operand->type->scalar)) < 32 ? Scalar::Int : operand->type->scalar;
}

/// From 202x on, a choice between integer scalars of two types follows C, where a wider type keeps its sign.
std::optional<Scalar> conformingArmScalar(const Context& cx, const Expr* first, const Expr* second) {
  const auto isWhole = [](const Type* type) { return type->is(TypeKind::Scalar) && !isFloat(type->scalar); };
  if (!cx.since(Language::Hlsl202x) || !isWhole(first->type) || !isWhole(second->type) ||
      (isMinPrecision(first->type->scalar) && isMinPrecision(second->type->scalar)))
    return std::nullopt;
  const Scalar a = promotedScalar(first), b = promotedScalar(second);
  return bitWidth(a) == bitWidth(b) ? commonScalar(a, b) : bitWidth(a) > bitWidth(b) ? a : b;
}

/// Null if the arms have none.
const Type* commonArmType(Context& cx, const Expr* first, const Expr* second) {
  const Type* a = first->type;
  const Type* b = second->type;
  if (a->plain == b->plain)
    return a->is(TypeKind::Object) ? a : a->isNumeric() ? a->plain : nullptr;
  if (!a->isNumeric() || !b->isNumeric() || isScopedEnum(a) || isScopedEnum(b))
    return nullptr;
  if (const std::optional<Scalar> scalar = conformingArmScalar(cx, first, second))
    return cx.types.scalar(*scalar);
  const Scalar scalar = commonScalar(scalarBeside(a, b), scalarBeside(b, a));
  // Arithmetic widens a 32-bit half to a float. From 202x on, a choice does not.
  const bool staysHalf = cx.since(Language::Hlsl202x) && std::max(a->scalar, b->scalar) == Scalar::Half32;
  return commonShape(cx.types, a, b, staysHalf ? Scalar::Half32 : scalar);
}

} // namespace

const Expr* checkUnary(Context& cx, const syntax::UnaryExpr& expr) {
  using Op = syntax::UnaryOp;
  const Expr* operand = checkExpr(cx, *expr.operand);
  const Type* type = operand->type;
  if (isError(type))
    return operand;
  if (!type->isNumeric())
    if (const Expr* call = callOperator(cx, syntax::spellingOf(expr.op), contentsOf(cx, operand), {}, expr.loc))
      return call;
  if (!type->isNumeric() || isScopedEnum(type) || (expr.op == Op::Complement && isFloat(type->scalar)))
    return fail(cx, expr.loc, "'{}' cannot be applied to '{}'", syntax::spellingOf(expr.op), spell(type));
  if (expr.op >= Op::PreIncrement)
    return makeIncrement(cx, expr, operand);
  const Scalar promoted = type->scalar == Scalar::Bool ? Scalar::Int : type->scalar;
  operand = convertScalar(cx, operand, expr.op == Op::Not ? Scalar::Bool : promoted);
  if (expr.op == Op::Plus)
    return operand;
  const UnaryOp op = expr.op == Op::Minus ? UnaryOp::Negate
                     : expr.op == Op::Not ? UnaryOp::LogicalNot
                                          : UnaryOp::BitNot;
  const Expr* result = make<UnaryExpr>(cx, expr.loc, operand->type->plain, op, operand);
  if (operand->kind == ExprKind::Constant)
    result = fold(cx, result);
  return type->is(TypeKind::Enum) && expr.op != Op::Not ? convert(cx, result, type) : result;
}

const Expr* checkBinary(Context& cx, const syntax::BinaryExpr& expr) {
  SmallVector<const syntax::BinaryExpr*, 8> chain{&expr};
  while (const auto* inner = chain.back()->left->tryAs<syntax::BinaryExpr>())
    chain.push_back(inner);
  const Expr* result = checkExpr(cx, *chain.back()->left);
  for (; !chain.empty(); chain.pop_back()) {
    const syntax::BinaryExpr& link = *chain.back();
    warnOfPrecedence(cx, link);
    result =
        underlined(cx, makeBinary(cx, link.op, result, checkRightOperand(cx, link, result), link.loc), link.loc, link);
  }
  return result;
}

const Expr* checkAssign(Context& cx, const syntax::AssignExpr& expr) {
  const Expr* target = checkExpr(cx, *expr.target);
  const Expr* value = checkExpr(cx, *expr.value);
  if (isError(target) || isError(value) || !requireWritable(cx, target, expr.loc))
    return errorExpr(cx, expr.loc);
  if (expr.isCompound)
    return makeCompoundAssign(cx, expr, target, value);
  value = coerce(cx, value, target->type, expr.loc);
  return isError(value) ? value
                        : withCategory(make<AssignExpr>(cx, expr.loc, target->type, target, value), Category::Place);
}

const Expr* checkConditional(Context& cx, const syntax::ConditionalExpr& expr) {
  const Expr* condition = checkExpr(cx, *expr.condition);
  const Expr* whenTrue = checkArm(cx, *expr.whenTrue, condition, true);
  const Expr* whenFalse = checkArm(cx, *expr.whenFalse, condition, false);
  if (isError(condition) || isError(whenTrue) || isError(whenFalse))
    return errorExpr(cx, expr.loc);
  const bool shortCircuits = cx.since(Language::Hlsl2021);
  const Type* selector = condition->type;
  const bool isWide = selector->isNumeric() && selector->components() != 1;
  if (shortCircuits && selector->isNumeric() && !isScalarLike(selector))
    return fail(cx, expr.loc, "the condition of '?:' must be a scalar; for vectors and matrices use select()");
  const Type* type = commonArmType(cx, whenTrue, whenFalse);
  if (!type)
    return fail(cx, expr.loc, "'?:' cannot choose between '{}' and '{}'", spell(whenTrue->type),
                spell(whenFalse->type));
  if (isWide && type->isNumeric() && type->components() == 1)
    type = cx.types.withScalar(selector, type->scalar);
  if (isWide && (!type->isNumeric() || type->rows != selector->rows || type->columns != selector->columns))
    return fail(cx, expr.loc, "the condition's shape '{}' does not match '{}'", spell(selector), spell(type));
  condition = isWide ? convert(cx, condition, cx.types.withScalar(type, Scalar::Bool)) : toCondition(cx, condition);
  if (isError(condition))
    return condition;
  whenTrue = convertOperand(cx, whenTrue, type, true);
  whenFalse = convertOperand(cx, whenFalse, type, true);
  const Expr* result = make<ConditionalExpr>(cx, expr.loc, type, shortCircuits, condition, whenTrue, whenFalse);
  return condition->kind == ExprKind::Constant && areConstants(whenTrue, whenFalse) ? fold(cx, result) : result;
}

} // namespace dxilc::sema
