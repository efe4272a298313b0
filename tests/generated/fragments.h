#pragma once

#include "base/format.h"
#include "base/integers.h"

#include <functional>
#include <random>
#include <vector>

namespace dxilc::test {

/// Every variable has fixed words in it, since HLSL has no recursion.
using Memory = std::vector<u32>;

/// A type made of uints.
struct Shape {
  std::string name;
  u32 words = 1;
  /// The fields f0, f1 and so on, or the elements of a vector, matrix or array.
  std::vector<const Shape*> members;
  bool isStruct = false;
};

struct Variable {
  std::string name;
  const Shape* shape;
  u32 firstWord;
  bool isWritable;
};

/// Each fragment of a program is its text, and what that text does.
struct Expression {
  std::string text;
  std::function<u32(const Memory&)> value;
};

struct Place {
  std::string text;
  const Shape* shape;
  std::function<u32(const Memory&)> firstWord;
};

enum class Flow { Next, Break, Continue, Return };

struct Statement {
  std::string text;
  std::function<Flow(Memory&)> run;
};

/// Makes expressions, free of side effects, over the variables in scope.
class ExpressionGenerator {
public:
  explicit ExpressionGenerator(u64 seed) : random_(seed) {}

  u32 below(size_t limit) { return static_cast<u32>(random_() % limit); }
  u32 anyWord();

  Expression number(int depth);
  Expression condition(int depth);
  /// A part of a variable with the given shape. Its text is empty if none turned up.
  Place place(const Shape* shape, bool writable, int depth);

  const Shape scalar{"uint"};
  std::vector<Variable> scope;

private:
  Expression constant(u32 value);
  Expression index(u32 count, int depth);
  Place descend(const Place& whole, int depth);

  std::mt19937_64 random_;
};

} // namespace dxilc::test
