#include "hlsl/lower/core/frame.h"

namespace dxilc::lower {

void NodeScope::refuseDepth() const {
  for (const Frame* inner = context_.frame; inner; inner = inner->caller)
    for (const Frame* outer = inner->caller; outer; outer = outer->caller)
      if (outer->function == inner->function)
        context_.diagnostics.fatal(inner->function->loc, "'{}' calls itself, and recursion is not allowed",
                                   inner->function->name);
  if (context_.depth <= maxDepth)
    context_.fail("branches, loops and cases that fall through are nested more than {} deep", maxRegions);
  context_.fail("calls, statements and expressions are nested more than {} deep", maxDepth);
}

Values endRegion(Context& context, const Type* type) {
  const Values results = context.builder.end();
  return context.builder.isReachable() ? context.arena.copy(results) : context.undefined(type);
}

} // namespace dxilc::lower
