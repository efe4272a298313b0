#pragma once

#include "generator/context.h"

namespace dxilc::generator {

/// Makes expressions, free of side effects, over the variables in scope. `depth` bounds their nesting.
class Expressions {
public:
  explicit Expressions(Context& context) : context_(context) {}

  Node value(const Type* type, int depth);
  Node scalar(Scalar type, int depth) { return value(context_.typeOf(type), depth); }
  /// A value that converts to the type without a cast.
  Node convertible(const Type* type, int depth);
  /// A list in braces, or an ordinary value.
  Node initializer(const Type* type, int depth);
  Node constant(const Type* type);
  /// A uint below `count`.
  Node index(u32 count, int depth);

  /// A part of a variable that has the type, if one turns up.
  std::optional<Place> placeOf(const Type* type, bool isWritable, int depth);
  /// A part of a variable, of any type.
  Place anyPlace(bool isWritable, int depth);
  /// One step towards a scalar.
  Place partOf(Place whole, int depth);
  Node fieldOf(Node whole, u32 chosen);
  /// A value of some type at some offset.
  Node bytesOf(Node buffer, int depth);

  Node apply(const Operation& operation, std::vector<Node> operands);
  Node binary(std::string_view symbol, Node left, Node right);
  Node binary(std::string_view symbol, Node left, i64 right);
  Node conditional(Node condition, Node yes, Node no);
  Node logical(bool isAnd, Node left, Node right);
  /// Between numeric types of one shape. It first brings the value into range where that is needed.
  Node convert(const Type* type, Node value);
  Node subscript(Node whole, Node index);
  /// The index of one of the `perThread` elements that belong to the running thread.
  Node ownIndex(u32 perThread, Node index);

private:
  std::optional<Node> tryNumeric(const Type* type, int depth);
  std::optional<Node> tryAggregate(const Type* type, int depth);
  std::optional<Node> reuse(const Type* type);
  Node read(const Type* type, int depth);
  Node splat(const Type* type, int depth);
  Node operate(const Type* type, int depth);
  std::optional<Node> acrossWave(const Type* type, int depth);
  std::optional<Node> product(const Type* type, int depth);
  Node test(int depth);
  Node guardedDivision(const Type* type, int depth);
  Node construct(const Type* type, int depth);

  std::string texelAccess(const Type& texture);
  Node swizzle(Node whole, u32 count, bool mayRepeat);
  template <class Row> std::pair<const Row*, const Type*> choose(std::span<const Row> table, const Type* result);

  Context& context_;
};

bool usesWaves(const Node& node, const Program& program);

} // namespace dxilc::generator
