#pragma once

#include "base/nesting.h"
#include "hlsl/sema/types.h"

#include <bit>
#include <cassert>

namespace dxilc::sema {

struct Function;
struct Variable;

/// Defined by sema/builtins.
enum class Builtin : u16;

/// No expression is deeper than this, so a later phase may recurse. A Chain counts as one level.
constexpr u32 maxExpressionDepth = nestingLimit(2048, 512);

/// One component of a constant. A bool is 0 or 1, an integer is extended to 64 bits as its type's sign says, and a
/// floating-point number is a double, already rounded to its type (to a float for min16float).
struct Number {
  u64 bits = 0;

  static Number ofReal(double value) { return {std::bit_cast<u64>(value)}; }
  /// For the result of a computation, since the sign of a NaN depends on the host.
  static Number ofResult(double value) { return value == value ? ofReal(value) : Number{0x7FF8000000000000}; }
  double real() const { return std::bit_cast<double>(bits); }
  i64 integer() const { return static_cast<i64>(bits); }
};

enum class ExprKind : u8 {
  Constant,
  String,
  Variable,
  Member,
  Swizzle,
  Index,
  Cast,
  Construct,
  Unary,
  Binary,
  Conditional,
  Assign,
  CompoundAssign,
  Comma,
  Call,
  BuiltinCall,
  ConvertedArgument,
  Placeholder,
  Error ///< Never in a program that passed.
};

/// There is no node for a load: a place is read wherever a value is needed. A part of a place is a place, but
/// for a swizzle that repeats a component. Of the casts, Truncate, Reshape and ToBase keep the operand's category.
/// Assignments and prefix increments are places too, and a comma has the category of its right operand.
enum class Category : u8 { Value, ConstPlace, Place };

struct Expr {
  ExprKind kind;
  Category category = Category::Value;
  u16 depth = 0;
  SourceLoc loc{};
  const Type* type = nullptr;

  template <class Node> const Node& as() const {
    assert(kind == Node::nodeKind);
    return static_cast<const Node&>(*this);
  }
  template <class Node> const Node* tryAs() const { return kind == Node::nodeKind ? &as<Node>() : nullptr; }
};

using Exprs = std::span<const Expr* const>;

/// Of a numeric type. Matrices are in row order, here and wherever components are counted.
struct ConstantExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Constant;
  std::span<const Number> components;
  bool isAsWritten = false; ///< A floating-point literal, and not the result of folding.
};

/// Only in subobjects, printf and variables of type `string`.
struct StringExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::String;
  std::string_view text;
};

struct VariableExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Variable;
  const Variable* variable;
};

/// A field of `base`'s own record. An inherited field is reached through ToBase casts.
struct MemberExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Member;
  const Expr* base;
  u32 field;
};

/// Components of a scalar, vector or matrix (row * columns + column). Their number is the type's.
struct SwizzleExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Swizzle;
  const Expr* base;
  std::array<u8, 4> components;
};

/// An element of an array or vector, or a row of a matrix. The index is an integer scalar of any width and sign.
/// Subscripts of objects are built-in calls.
struct IndexExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Index;
  const Expr* base;
  const Expr* index;
};

enum class CastKind : u8 {
  Element,   ///< Numeric, same shape, another scalar. Also to and from an enum, where the scalar may be the same.
  Splat,     ///< A scalar to every component of a vector or matrix of the same scalar.
  Truncate,  ///< Same scalar: the first components of a vector or matrix, or, between matrices, the top left corner.
  Reshape,   ///< Same scalar and number of components, as from float4 to float2x2 or from float1 to float.
  Flat,      ///< To or from an aggregate: the operand's first leaves, each converted to its destination's scalar.
  FlatSplat, ///< A scalar, converted to every leaf of an aggregate.
  ToBase,    ///< A struct's direct base.
  BufferContents, ///< The T in a ConstantBuffer<T> or TextureBuffer<T>. Always a ConstPlace.
  FromHeap,       ///< A HeapResource or HeapSampler as a resource of the cast's type.
  Discard         ///< To void.
};

struct CastExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Cast;
  CastKind cast;
  const Expr* operand;
};

/// An initialiser list or constructor. The operands, of any types, are flattened to leaves in order, and each leaf
/// is converted to the scalar of the leaf that it fills. The counts agree, but a subobject has its own operands.
struct ConstructExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Construct;
  Exprs operands;
};

/// The operand has the result's type. The last four update a place.
enum class UnaryOp : u8 { Negate, BitNot, LogicalNot, PreIncrement, PreDecrement, PostIncrement, PostDecrement };

struct UnaryExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Unary;
  UnaryOp op;
  const Expr* operand;
};

enum class BinaryOp : u8 {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft, ///< The count is still to be masked to the type's width.
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  LogicalAnd,
  LogicalOr
};

constexpr bool isComparison(BinaryOp op) { return op >= BinaryOp::Less && op <= BinaryOp::NotEqual; }

/// Acts on each component. Both operands have one type, which is the result's but for a comparison.
struct BinaryExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Binary;
  BinaryOp op;
  bool shortCircuits; ///< For && and || from HLSL 2021 on. The operands are then scalars.
  const Expr* left;
  const Expr* right;
};

/// The condition is a bool, or, without short circuit, bools in the result's shape. Always a value.
struct ConditionalExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Conditional;
  bool shortCircuits;
  const Expr* condition;
  const Expr* whenTrue;
  const Expr* whenFalse;
};

/// Evaluates the value, then the target. The result is the value.
struct AssignExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Assign;
  const Expr* target;
  const Expr* value;
};

/// The value has the target's shape, and the scalar in which to compute. The target's components are converted to
/// that scalar and back. The result is what was stored.
struct CompoundAssignExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::CompoundAssign;
  BinaryOp op;
  const Expr* target;
  const Expr* value;
};

struct CommaExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Comma;
  const Expr* left;
  const Expr* right;
};

/// One argument for each parameter, of that parameter's type, with `this` first. The argument of an out or inout
/// parameter is a Place or a ConvertedArgument. That of `this` may be of any category.
struct CallExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Call;
  const Function* function;
  Exprs arguments;
};

/// A built-in function, method or subscript. The object comes first, and the arguments are as in a CallExpr.
struct BuiltinCallExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::BuiltinCall;
  Builtin builtin;
  Exprs arguments;
  const Type* typeArgument; ///< The T of Load<T>, or null.
};

/// An out or inout argument whose place is not of the parameter's type, which is this node's.
struct ConvertedArgumentExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::ConvertedArgument;
  const Expr* place;
  const Expr* copyIn;  ///< Casts of a Placeholder for the place's value. Null for `out`.
  const Expr* copyOut; ///< Casts of a Placeholder for the parameter's last value, to be stored in the place.
};

struct PlaceholderExpr : Expr {
  static constexpr ExprKind nodeKind = ExprKind::Placeholder;
};

} // namespace dxilc::sema
