#include "hlsl/sema/chain.h"
#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/leaves.h"

namespace dxilc::sema {
namespace {

using Evaluated = std::optional<Numbers>;

/// Larger aggregates are left to the optimiser.
constexpr u64 maxConstantLeaves = 1 << 16;

bool mayBeConstant(const Type* type) {
  if (type->isNumeric())
    return true;
  const Record* record = type->innermost()->record;
  return !type->hasObjects() && type->leafCount() <= maxConstantLeaves && !(record && record->hasBitFields);
}

class Evaluator {
public:
  Evaluator(Context& cx, SourceLoc loc) : cx_(cx), loc_(loc) {}

  Evaluated evaluate(const Expr* expr) {
    if (const auto* constant = expr->tryAs<ConstantExpr>())
      return constant->components;
    if (depth_ == maxExpressionDepth || !mayBeConstant(expr->type))
      return std::nullopt;
    ++depth_;
    const Evaluated result = dispatch(*expr);
    --depth_;
    return result;
  }

private:
  Evaluated dispatch(const Expr& expr) {
    switch (expr.kind) {
    case ExprKind::Variable: return variable(*expr.as<VariableExpr>().variable);
    case ExprKind::Member: return member(expr.as<MemberExpr>());
    case ExprKind::Swizzle: return swizzle(expr.as<SwizzleExpr>());
    case ExprKind::Index: return index(expr.as<IndexExpr>());
    case ExprKind::Cast: return cast(expr.as<CastExpr>());
    case ExprKind::Construct: return flatten(expr.as<ConstructExpr>().operands, expr.type);
    case ExprKind::Unary: return unary(expr.as<UnaryExpr>());
    case ExprKind::Binary: return chain(expr.as<BinaryExpr>());
    case ExprKind::Conditional: return conditional(expr.as<ConditionalExpr>());
    case ExprKind::BuiltinCall: return call(expr.as<BuiltinCallExpr>());
    default: return std::nullopt;
    }
  }

  template <class Component> Evaluated generate(const Type* type, Component component) {
    cx_.spend(type->leafCount(), loc_);
    const std::span<Number> result = cx_.arena.array<Number>(type->leafCount());
    for (u32 i = 0; i < result.size(); ++i) {
      const std::optional<Number> value = component(i);
      if (!value)
        return std::nullopt;
      result[i] = *value;
    }
    return result;
  }

  Evaluated variable(const Variable& variable) {
    const bool isFixed = variable.modifiers.has(Modifier::Const) && variable.initializer &&
                         (variable.storage == Storage::Static || variable.storage == Storage::Local);
    if (isFixed && !variable.constantLeaves && !variable.isNotConstant) {
      // It is not constant within its own initialiser.
      cx_.edit(variable).isNotConstant = true;
      if (const Evaluated value = evaluate(variable.initializer))
        cx_.edit(variable).constantLeaves = value->data();
    }
    if (!variable.constantLeaves)
      return std::nullopt;
    return Numbers(variable.constantLeaves, variable.type->leafCount());
  }

  Evaluated member(const MemberExpr& expr) {
    const Record& record = *expr.base->type->record;
    const Evaluated base = evaluate(expr.base);
    if (!base)
      return std::nullopt;
    u64 offset = record.base ? record.base->leafCount() : 0;
    for (const Field& field : record.fields.first(expr.field))
      offset += field.type->leafCount();
    return base->subspan(offset, expr.type->leafCount());
  }

  Evaluated swizzle(const SwizzleExpr& expr) {
    const Evaluated base = evaluate(expr.base);
    return base ? generate(expr.type, [&](u32 i) { return (*base)[expr.components[i]]; }) : std::nullopt;
  }

  Evaluated index(const IndexExpr& expr) {
    const Evaluated position = evaluate(expr.index);
    const Evaluated base = position ? evaluate(expr.base) : std::nullopt;
    const u64 stride = expr.type->leafCount();
    if (!position || !base || stride == 0 || position->front().bits >= base->size() / stride)
      return std::nullopt;
    return base->subspan(position->front().bits * stride, stride);
  }

  Evaluated cast(const CastExpr& expr) {
    if (expr.cast == CastKind::Flat)
      return flatten({&expr.operand, 1}, expr.type);
    const Evaluated value = expr.cast == CastKind::Discard ? std::nullopt : evaluate(expr.operand);
    if (!value)
      return std::nullopt;
    const Type* from = expr.operand->type;
    const Type* to = expr.type;
    switch (expr.cast) {
    case CastKind::Element:
      return generate(to, [&](u32 i) { return convertNumber((*value)[i], from->scalar, to->scalar); });
    case CastKind::Splat: return generate(to, [&](u32) { return value->front(); });
    case CastKind::FlatSplat: return splatLeaves(value->front(), from->scalar, to);
    default: break;
    }
    if (from->is(TypeKind::Matrix) && to->is(TypeKind::Matrix))
      return generate(to, [&](u32 i) { return (*value)[i / to->columns * from->columns + i % to->columns]; });
    return value->first(to->leafCount());
  }

  Evaluated splatLeaves(Number value, Scalar scalar, const Type* type) {
    LeafCursor target(type);
    return generate(type, [&](u32) {
      const Number converted = convertNumber(value, scalar, target.type()->scalar);
      target.skip(1);
      return converted;
    });
  }

  Evaluated flatten(Exprs operands, const Type* type) {
    SmallVector<Number, 16> result;
    LeafCursor target(type);
    for (const Expr* operand : operands) {
      const Evaluated value = evaluate(operand);
      if (!value)
        return std::nullopt;
      cx_.spend(value->size(), loc_);
      LeafCursor source(operand->type);
      for (size_t i = 0; i < value->size() && !target.atEnd(); ++i, source.skip(1), target.skip(1))
        result.push_back(convertNumber((*value)[i], source.type()->scalar, target.type()->scalar));
    }
    return cx_.arena.copy(result);
  }

  Evaluated unary(const UnaryExpr& expr) {
    const Evaluated value = expr.op <= UnaryOp::LogicalNot ? evaluate(expr.operand) : std::nullopt;
    if (!value)
      return std::nullopt;
    return generate(expr.type, [&](u32 i) { return foldUnary(expr.op, expr.type->scalar, (*value)[i]); });
  }

  Evaluated chain(const BinaryExpr& last) {
    const Chain links(last);
    Evaluated value = evaluate(links.first());
    for (auto link = links.begin(); value && link != links.end(); ++link)
      value = binary(**link, *value);
    return value;
  }

  Evaluated binary(const BinaryExpr& expr, Numbers left) {
    if (expr.shortCircuits && (left.front().bits != 0) == (expr.op == BinaryOp::LogicalOr))
      return left;
    const Evaluated right = evaluate(expr.right);
    if (!right)
      return std::nullopt;
    const Scalar scalar = expr.left->type->scalar;
    return generate(expr.type, [&](u32 i) { return foldBinary(expr.op, scalar, left[i], (*right)[i]); });
  }

  Evaluated conditional(const ConditionalExpr& expr) {
    const Evaluated condition = evaluate(expr.condition);
    if (!condition)
      return std::nullopt;
    if (expr.shortCircuits)
      return evaluate(condition->front().bits != 0 ? expr.whenTrue : expr.whenFalse);
    const Evaluated whenTrue = evaluate(expr.whenTrue);
    const Evaluated whenFalse = evaluate(expr.whenFalse);
    if (!whenTrue || !whenFalse)
      return std::nullopt;
    return generate(expr.type, [&](u32 i) {
      return (*condition)[condition->size() == 1 ? 0 : i].bits != 0 ? (*whenTrue)[i] : (*whenFalse)[i];
    });
  }

  Evaluated reinterpret(const Expr* operand, const Type* type) {
    const Evaluated value = evaluate(operand);
    if (!value)
      return std::nullopt;
    return generate(type, [&](u32 i) { return reinterpretNumber((*value)[i], operand->type->scalar, type->scalar); });
  }

  Evaluated call(const BuiltinCallExpr& expr) {
    if (expr.builtin == Builtin::AsUInt || expr.builtin == Builtin::AsInt || expr.builtin == Builtin::AsFloat)
      return reinterpret(expr.arguments.front(), expr.type);
    SmallVector<Numbers, 3> arguments;
    for (const Expr* argument : expr.arguments) {
      const Evaluated value = argument->type->plain == expr.type->plain ? evaluate(argument) : std::nullopt;
      if (!value)
        return std::nullopt;
      arguments.push_back(*value);
    }
    if (arguments.empty() || !expr.type->isNumeric())
      return std::nullopt;
    return generate(expr.type, [&](u32 i) {
      SmallVector<Number, 3> components;
      for (const Numbers argument : arguments)
        components.push_back(argument[i]);
      return foldFunction(expr.builtin, expr.type->scalar, asSpan(components));
    });
  }

  Context& cx_;
  SourceLoc loc_;
  u32 depth_ = 0;
};

} // namespace

std::optional<Numbers> evaluate(Context& cx, const Expr* expr) { return Evaluator(cx, expr->loc).evaluate(expr); }

std::optional<bool> constantTruth(Context& cx, const Expr* condition) {
  const Evaluated value = evaluate(cx, condition);
  return value && value->size() == 1 ? std::optional(value->front().bits != 0) : std::nullopt;
}

const Expr* fold(Context& cx, const Expr* expr) {
  if (expr->kind == ExprKind::Constant || !expr->type->isNumeric())
    return expr;
  const Evaluated value = evaluate(cx, expr);
  return value ? make<ConstantExpr>(cx, expr->loc, expr->type, *value) : expr;
}

const ConstantExpr* requireIntegerConstant(Context& cx, const syntax::Expr& expr, std::string_view what) {
  return requireIntegerConstant(cx, expr, checkExpr(cx, expr), what);
}

const ConstantExpr* requireIntegerConstant(Context& cx, const syntax::Expr& expr, const Expr* value,
                                           std::string_view what) {
  value = fold(cx, value);
  if (isError(value))
    return nullptr;
  if (!value->type->isNumeric() || value->type->components() != 1 || isFloat(value->type->scalar))
    cx.error(syntax::startOf(expr), "{} must be an integer, not '{}'", what, spell(value->type));
  else if (value->kind != ExprKind::Constant)
    cx.error(syntax::startOf(expr), "{} must be a constant expression", what);
  else
    return &value->as<ConstantExpr>();
  return nullptr;
}

} // namespace dxilc::sema
