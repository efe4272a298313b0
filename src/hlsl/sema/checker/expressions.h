#pragma once

// Checking expressions, and building their nodes. Nothing here returns null: what fails has the error type.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

using ExprList = SmallVector<const Expr*, 8>;

template <class Member> u32 depthOfMember(const Member& member) {
  if constexpr (std::is_convertible_v<Member, const Expr*>) {
    const Expr* expr = member;
    return expr ? expr->depth : 0;
  } else if constexpr (std::is_convertible_v<Member, Exprs>) {
    u32 depth = 0;
    for (const Expr* expr : member)
      depth = std::max<u32>(depth, expr->depth);
    return depth;
  } else {
    return 0;
  }
}

template <class Node, class... Members> Node* make(Context& cx, SourceLoc loc, const Type* type, Members... members) {
  u32 depth = 0;
  ((depth = std::max(depth, depthOfMember(members))), ...);
  if (depth >= maxExpressionDepth)
    cx.refuseNesting(loc);
  return cx.nodes.make<Node>(Expr{Node::nodeKind, Category::Value, static_cast<u16>(depth + 1), loc, type}, members...);
}

inline bool hasLiteralType(const Expr* expr) { return expr->type->isNumeric() && isLiteral(expr->type->scalar); }

/// For an operand of sizeof or __decltype. What it names does not count as used.
class Unevaluated : Excursion {
public:
  explicit Unevaluated(Context& cx) : Excursion(cx), unused_{cx.at.body->function} {
    cx.at.body = &unused_;
    cx.at.isUnevaluated = true;
  }

private:
  Body unused_;
};

// expressions.cpp

/// The result may have a literal type, which a conversion or `settle` removes.
const Expr* checkExpr(Context& cx, const syntax::Expr& expr);
const Expr* errorExpr(Context& cx, SourceLoc loc);
const Expr* makeScalar(Context& cx, SourceLoc loc, Scalar scalar, Number value);
const Expr* useEntity(Context& cx, const Entity& entity, const syntax::Name& name);
/// Null, and no error, outside a method.
const Expr* thisExpr(Context& cx, SourceLoc loc);
/// Reports an expression that cannot be written, and otherwise marks its variable as modified.
bool requireWritable(Context& cx, const Expr* place, SourceLoc loc);
void markModified(Context& cx, const Expr* place);
void markIndexed(Context& cx, const Expr* vector);
/// The variable that a place is part of, or null.
const Variable* rootVariable(const Expr* place);
/// Whether constant conditions rule out the present position.
bool isUnreachable(Context& cx);

template <class... Args>
const Expr* fail(Context& cx, SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
  cx.error(loc, pattern, std::forward<Args>(args)...);
  return errorExpr(cx, loc);
}

/// If the result is an error that has just been reported at `loc`, its message underlines `written`.
inline const Expr* underlined(Context& cx, const Expr* result, SourceLoc loc, const syntax::Expr& written) {
  if (isError(result) && cx.at.diagnostics->awaitsRange(loc)) [[unlikely]]
    cx.at.diagnostics->underline(syntax::rangeOf(written));
  return result;
}

// access.cpp

/// Checks what a member, a method or an element is taken from.
const Expr* checkWhole(Context& cx, const syntax::Expr& expr);
const Expr* checkMember(Context& cx, const syntax::MemberExpr& expr);
const Expr* checkIndex(Context& cx, const syntax::IndexExpr& expr);
const Expr* applySubscript(Context& cx, const Expr* base, const Expr* index, SourceLoc loc);
/// The object may be null, or lack the field, which is reported.
const Expr* accessField(Context& cx, const Expr* object, const Entity& field, SourceLoc loc);
/// Looks for a member of a struct value, and reports one that is missing.
Entity resolveMember(Context& cx, const Type* type, const syntax::Name& name);
/// 0 if it is no bit-field.
u32 bitFieldWidth(const Expr* expr);
inline bool isBitField(const Expr* expr) { return bitFieldWidth(expr) != 0; }
/// A static member, or a call of one, after whatever its object's expression does.
const Expr* afterObject(Context& cx, const Expr* object, const Expr* member);
/// A string as the array of its characters and its terminator, which are ints. Anything else is unchanged.
const Expr* asCharacters(Context& cx, const Expr* expr);

// coercion.cpp

/// Pays beforehand for comparing two types leaf by leaf, if a conversion between them would.
inline void spendOnLeaves(Context& cx, const Type* from, const Type* to, SourceLoc loc) {
  if (from->isAggregate() && from->plain != to->plain && (from->innermost()->record || to->innermost()->record))
    cx.spend(std::min(from->leafCount(), to->leafCount()) / 4, loc);
}
/// Builds the casts for a conversion that is known to be allowed.
const Expr* convert(Context& cx, const Expr* expr, const Type* to);
const Expr* convertScalar(Context& cx, const Expr* expr, Scalar scalar);
/// Converts implicitly, with the error or warnings that this deserves.
const Expr* coerce(Context& cx, const Expr* expr, const Type* to, SourceLoc loc);
const Expr* castExplicitly(Context& cx, const Expr* expr, const Type* to, SourceLoc loc);
/// Gives a literal its default type.
const Expr* settle(Context& cx, const Expr* expr);
/// The contents of a ConstantBuffer<T>, or else the expression itself.
const Expr* contentsOf(Context& cx, const Expr* expr);
const Expr* toCondition(Context& cx, const Expr* expr);

// operators.cpp

const Expr* checkUnary(Context& cx, const syntax::UnaryExpr& expr);
const Expr* checkBinary(Context& cx, const syntax::BinaryExpr& expr);
const Expr* checkAssign(Context& cx, const syntax::AssignExpr& expr);
const Expr* checkConditional(Context& cx, const syntax::ConditionalExpr& expr);

// initializers.cpp

/// Checks an expression or list. An array with no size takes it from the initialiser.
const Expr* checkInitializer(Context& cx, const syntax::Expr& initializer, const Type*& type, SourceLoc loc);
const Expr* checkSubobjectInitializer(Context& cx, const syntax::Expr& initializer, const Type* type);
const Expr* construct(Context& cx, const Type* type, syntax::List<const syntax::Expr*> arguments, SourceLoc loc);

// calls.cpp

const Expr* checkCall(Context& cx, const syntax::CallExpr& expr);
/// Calls a struct's `operator+` or the like. Null, and no error, if it has none of that name.
const Expr* callOperator(Context& cx, std::string_view spelling, const Expr* object, Exprs arguments, SourceLoc loc);
/// Null, and no error, if the object has no method of that name.
const Expr* callBuiltinMethod(Context& cx, const Expr* object, const syntax::Name& name, Exprs arguments);

} // namespace dxilc::sema
