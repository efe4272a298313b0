#pragma once

#include "hlsl/syntax/nodes.h"

namespace dxilc::syntax {

struct VariableDecl;

enum class StmtKind : u8 {
  Empty,
  Block,
  Expr,
  Decl,
  If,
  Switch,
  Case,
  For,
  While,
  DoWhile,
  Break,
  Continue,
  Discard,
  Return
};

/// Empty, Break, Continue and Discard are plain Stmts. `loc` is the first token after the attributes.
struct Stmt : Node<StmtKind> {
  List<Attribute> attributes;
};

struct BlockStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::Block;
  List<const Stmt*> statements;
  SourceLoc end;
};

struct ExprStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::Expr;
  const Expr* expr;
};

/// Attributes before a declaration belong to the declarations, not to this statement.
struct DeclStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::Decl;
  List<const Decl*> decls;
};

/// `expr`, or `type name = value`. In that form `expr` is the variable's name.
struct Condition {
  const Expr* expr = nullptr;
  /// May be null.
  const VariableDecl* variable = nullptr;
};

/// A chain of `else if` nests as deep as it is long: walk `otherwise` with a loop.
struct IfStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::If;
  Condition condition;
  const Stmt* then;
  /// May be null.
  const Stmt* otherwise;
};

struct SwitchStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::Switch;
  Condition selector;
  const BlockStmt* body;
};

/// A label alone. What it labels is the next statement of the same block.
struct CaseStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::Case;
  /// Null for `default`.
  const Expr* value;
};

/// `init`, `condition.expr` and `step` may be null.
struct ForStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::For;
  const Stmt* init;
  Condition condition;
  const Expr* step;
  const Stmt* body;
};

struct WhileStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::While;
  Condition condition;
  const Stmt* body;
};

struct DoWhileStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::DoWhile;
  const Stmt* body;
  const Expr* condition;
};

struct ReturnStmt : Stmt {
  static constexpr StmtKind staticKind = StmtKind::Return;
  /// May be null.
  const Expr* value;
};

} // namespace dxilc::syntax
