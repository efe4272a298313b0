#pragma once

#include "base/nesting.h"
#include "hlsl/lower/core/expressions.h"

#include <optional>

namespace dxilc::lower {

/// One expansion of a function.
struct Frame {
  const sema::Function* function;
  const Frame* caller;
  /// By Variable::index. A variable that is never modified is bound to its value.
  std::span<Operand> variables;
  /// Counts expansions in the order in which they begin.
  u32 serial;

  /// What a `return` leaves. There is none if the only one is the function's last statement.
  std::optional<ir::Region> exit;
  /// With an exit, the result is either passed to it or, if this is a place, stored here.
  Operand result;

  ir::Region breakTarget{};
  ir::Region continueTarget{};
};

/// Moves the builder to a node for a while, and guards the limits on nesting and on size.
class NodeScope {
public:
  NodeScope(Context& context, SourceLoc loc, u32 steps = 1) : context_(context), outerLoc_(context.builder.location()) {
    if (loc != SourceLoc::None)
      context.builder.setLocation(loc);
    if (++context.depth > maxDepth || context.builder.depth() > maxRegions)
      refuseDepth();
    context.spend(steps);
  }
  NodeScope(const NodeScope&) = delete;
  ~NodeScope() {
    --context_.depth;
    context_.builder.setLocation(outerLoc_);
  }

private:
  static constexpr u32 maxDepth = nestingLimit(4096, 640);
  /// The optimiser recurses into regions.
  static constexpr u32 maxRegions = nestingLimit(8192, 1024);

  [[noreturn]] void refuseDepth() const;

  Context& context_;
  SourceLoc outerLoc_;
};

/// Closes the innermost region, whose exits give a value of `type`.
Values endRegion(Context& context, const Type* type);

} // namespace dxilc::lower
