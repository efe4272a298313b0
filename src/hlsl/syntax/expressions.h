#pragma once

#include "hlsl/syntax/nodes.h"

namespace dxilc::syntax {

enum class ExprKind : u8 {
  IntLiteral,
  FloatLiteral,
  BoolLiteral,
  StringLiteral,
  Name,
  This,
  Paren,
  Unary,
  Binary,
  Assign,
  Conditional,
  Cast,
  Construct,
  Call,
  Member,
  Index,
  Sizeof,
  InitList,
  Error
};

enum class UnaryOp : u8 { Plus, Minus, Not, Complement, PreIncrement, PreDecrement, PostIncrement, PostDecrement };

enum class BinaryOp : u8 {
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  BitAnd,
  BitXor,
  BitOr,
  LogicalAnd,
  LogicalOr,
  Comma
};

std::string_view spellingOf(UnaryOp op);
std::string_view spellingOf(BinaryOp op);

/// `loc` is where a caret should point: an operator, a member's name, or else the first token.
struct Expr : Node<ExprKind> {};

/// The place of an expression's first token.
SourceLoc startOf(const Expr& expr);
SourceLoc startOf(const Name& name);
SourceRange rangeOf(const Expr& expr);

/// Also a character literal, as an int with no suffix.
struct IntLiteralExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::IntLiteral;
  u64 value;
  bool isDecimal;
  bool hasUnsignedSuffix;
  /// 1 for `l`, 2 for `ll`.
  u8 longSuffixes;
  bool isCharacter;
};

using preprocess::FloatSuffix;

struct FloatLiteralExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::FloatLiteral;
  /// With the suffix `f`, already rounded to a float. `1.#INF` is infinity.
  double value;
  FloatSuffix suffix;
};

struct BoolLiteralExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::BoolLiteral;
  bool value;
};

/// Adjacent literals are joined, and escapes are decoded.
struct StringLiteralExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::StringLiteral;
  std::string_view value;
};

struct NameExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Name;
  Name name;
};

struct ThisExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::This;
};

struct ParenExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Paren;
  const Expr* inner;
  /// The closing bracket, here and below.
  SourceLoc end;
};

struct UnaryExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Unary;
  UnaryOp op;
  const Expr* operand;
};

/// `a + b + c` nests to the left, as deep as the chain is long: walk `left` with a loop, not by recursion.
struct BinaryExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Binary;
  BinaryOp op;
  const Expr* left;
  const Expr* right;
};

/// `target = value`, or `target op= value` if it is compound.
struct AssignExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Assign;
  bool isCompound;
  BinaryOp op;
  const Expr* target;
  const Expr* value;
};

struct ConditionalExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Conditional;
  const Expr* condition;
  const Expr* whenTrue;
  const Expr* whenFalse;
};

/// `(type)operand`
struct CastExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Cast;
  const TypeSpec* type;
  const Expr* operand;
};

/// `type(arguments)`
struct ConstructExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Construct;
  const TypeSpec* type;
  List<const Expr*> arguments;
  SourceLoc end;
};

/// The callee is a NameExpr for a function, a MemberExpr for a method, and anything for `operator()`.
struct CallExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Call;
  const Expr* callee;
  List<const Expr*> arguments;
  SourceLoc end;
};

/// A field, a swizzle or a method: `v.xy`, `buffer.Load<T>`, `object.Base::method`.
/// If no name follows the period, the symbol is empty and the place is the period's.
struct MemberExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Member;
  const Expr* object;
  Name member;
};

struct IndexExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Index;
  const Expr* object;
  const Expr* index;
  SourceLoc end;
};

struct SizeofExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Sizeof;
  TemplateArgument operand;
  SourceLoc end;
};

/// `{ a, b }`, as an initialiser or within another list.
struct InitListExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::InitList;
  List<const Expr*> elements;
  SourceLoc end;
};

/// What is missing after a syntax error: an operand, or the rest of a list. `loc` is the token before it.
struct ErrorExpr : Expr {
  static constexpr ExprKind staticKind = ExprKind::Error;
};

} // namespace dxilc::syntax
