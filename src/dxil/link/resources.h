#pragma once

#include "dxil/link/plan.h"

namespace dxilc::link {

/// The declarations of one resource in several libraries.
struct JoinedResource {
  /// Their variables. The first has reflection if any has.
  std::vector<Global> declarations;
  /// What they say together. It has no id and no symbol.
  dxil::Resource record;
};

/// Joins the plan's resources by name, and sorts them by it. Reports those whose declarations disagree.
std::vector<JoinedResource> joinResources(const Plan& plan, Diagnostics& diagnostics);

} // namespace dxilc::link
