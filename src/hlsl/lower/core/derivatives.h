#pragma once

// A large struct in a read-only buffer is read field by field, where each is used. That could move the read of a
// texture's coordinate into a branch, where the other lanes of the quad lack it, and its derivatives are undefined.

#include "hlsl/lower/core/expressions.h"

#include <vector>

namespace dxilc::lower {

class Derivatives {
public:
  /// The value of a variable of `user`, read here and now if that function could take a derivative of it.
  Operand protect(Context& context, const sema::Function& user, const Operand& value) {
    const bool isAtRisk = value.place && value.place->mayDifferByLane() && areTakenIn(context.program, user);
    return isAtRisk ? readAhead(context, value.place) : value;
  }

private:
  static const Place* readAhead(Context& context, const Place* place);
  /// Or in what it calls.
  bool areTakenIn(const sema::Program& program, const sema::Function& function);

  /// By Function::index. Empty until first asked.
  std::vector<bool> areTaken_;
};

} // namespace dxilc::lower
