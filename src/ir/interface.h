#pragma once

#include "base/source_location.h"
#include "base/target.h"
#include "ir/value.h"
#include "ops/operands.h"

#include <string_view>
#include <vector>

namespace dxilc::ir {

/// A range of bindings, or one way of viewing a descriptor heap. A Handle names it by its index.
struct Resource {
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  ops::ResourceClass resourceClass;
};

/// What the application and the other stages see of a module.
struct Interface {
  std::vector<Resource> resources;
};

} // namespace dxilc::ir
