#pragma once

#include "dxil/link/passes.h"
#include "dxil/link/plan.h"

namespace dxilc::link {

struct Merged : Linked {
  /// Where a library's variable for a resource has another type than the joined one, its code names a stand-in.
  Reshapes standIns;
  std::vector<ValueId> constructors;
};

/// Copies what the plan lists into one module, and reports what does not fit together. Throws DamagedLibrary.
Merged merge(const Plan& plan, const Options& options, Diagnostics& diagnostics);

} // namespace dxilc::link
