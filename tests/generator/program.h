#pragma once

#include "generator/operations.h"

#include <optional>

namespace dxilc::generator {

constexpr u32 maxThreads = 8;

/// An expression or a statement. Its text says how it is written, and the rest what it does.
struct Node {
  enum class Kind : u8 {
    Literal,     ///< The value `number`.
    Variable,    ///< The cells from `number` on.
    Pick,        ///< The leaves `picks` of $0: a field, a swizzle or a transpose.
    Index,       ///< $0[$1], of an array, a vector or a matrix.
    Element,     ///< $0[$1], of a structured or typed buffer, or of a texture.
    Bytes,       ///< What the byte-address buffer $0 holds at offset $1.
    Convert,     ///< The leaves of all children in order, or one leaf repeated, converted one by one.
    Apply,       ///< `operation`.
    Fold,        ///< `operation` over the components of $0.
    Product,     ///< Of two matrices or vectors, with sums of `number` terms.
    Wave,        ///< `waveOperation`.
    Conditional, ///< $0 ? $1 : $2. It also stands for && and ||.
    Call,        ///< Of the function `number`. A method's object is $0.
    Assign,      ///< $0 = $1, through `operation` if any. Then the old value is its own, and goes to $2 if any.
    Block,       ///< Its children in order.
    If,          ///< $0, then $1 or $2.
    Loop,        ///< for ($0; $1; $2) $3. If `number` is 1, the first test is skipped.
    Switch,      ///< On $0. The other children are cases.
    Case,        ///< With the label `number`, or `defaultLabel`.
    Break,
    Continue,
    Return,
    Barrier,
  };
  static constexpr i64 defaultLabel = -1;

  Kind kind;
  /// Null for a statement.
  const Type* type = nullptr;
  /// `$0` is the first child, `$,` is all of them with commas, and `$+` is those that have not been named yet.
  std::string text;
  std::vector<Node> children;
  i64 number = 0;
  std::vector<u32> picks;
  const Operation* operation = nullptr;
  const WaveOperation* waveOperation = nullptr;
};

bool isPlace(const Node& node);
Node literal(const Type* type, i64 value);
Node cast(const Type* type, Node value);
Node block(std::vector<Node> statements);

struct Function {
  enum class Direction : u8 { In, Out, InOut, This };

  struct Parameter {
    Node variable;
    Direction direction;
  };

  bool isMethod() const { return !parameters.empty() && parameters[0].direction == Direction::This; }
  /// With its result, its name after `scope`, and its parameters.
  std::string heading(std::string_view scope = {}) const;

  std::string name;
  const Type* result = nullptr;
  std::vector<Parameter> parameters;
  Node body;
  bool writesThis = false;
};

/// A type or a global variable, which is written out only if something names it.
struct Declaration {
  std::string name;
  std::string text;
};

/// Every variable has cells of its own, one for each leaf, since HLSL has no recursion.
struct Cell {
  Scalar type;
  /// Otherwise each thread has a copy.
  bool isShared = false;
  /// Of a bit-field.
  u32 bits = 0;
  std::optional<i64> initial;
};

struct Binding {
  /// 't', 'u' or 'b'.
  char table;
  u32 index;
  u32 firstCell;
  Layout layout;
  /// Null for a constant buffer.
  const Type* type;
};

/// A compute shader of one group, with its inputs.
struct Program {
  std::string source() const;
  /// Whether a place is in a buffer or in groupshared memory.
  bool isShared(const Node& place) const;

  Types types;
  std::vector<Declaration> declarations;
  /// A function calls only earlier ones. The last is the entry point.
  std::vector<Function> functions;
  std::vector<Cell> cells;
  std::vector<Binding> bindings;
  u32 threads = 1;
  u32 threadIndexCell = 0;
  /// For the compiler.
  std::string flags;
};

} // namespace dxilc::generator
