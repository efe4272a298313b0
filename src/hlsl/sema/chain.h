#pragma once

#include "base/small_vector.h"
#include "hlsl/sema/expressions.h"

namespace dxilc::sema {

/// The operators of `a + b - c`, or of `a, b, c`, from left to right. They nest to the left, as deep as the chain is
/// long, so no walk may recurse into `left`.
template <class Link> class Chain {
public:
  explicit Chain(const Link& last) : Chain(last, [](const Link&) { return true; }) {}
  /// Takes in only the operators that are `wanted`.
  template <class Wanted> Chain(const Link& last, Wanted wanted) {
    const Link* link = &last;
    do
      links_.push_back(link);
    while ((link = link->left->template tryAs<Link>()) && wanted(*link));
  }

  /// The leftmost operand.
  const Expr* first() const { return links_.back()->left; }
  auto begin() const { return links_.rbegin(); }
  auto end() const { return links_.rend(); }

  /// Whether the test holds for each operand in turn.
  template <class Test> bool allOperands(Test test) const {
    if (!test(first()))
      return false;
    for (const Link* link : *this)
      if (!test(link->right))
        return false;
    return true;
  }

private:
  SmallVector<const Link*, 8> links_;
};

} // namespace dxilc::sema
