#pragma once

#include "dxil/emit/emit.h"
#include "dxil/emit/usage.h"

namespace dxilc::emit {

struct Binding {
  /// A library may leave these to the linker.
  static constexpr u32 unassigned = ~0U;

  /// In ir::Module::resources.
  u32 resource;
  u32 space;
  u32 firstRegister;
};

/// Gives registers to the resources that are used, just as DXC does. The result is in the order of range IDs.
std::vector<Binding> assignBindings(const ir::Module& module, std::span<const ResourceUse> uses, const Options& options,
                                    Diagnostics& diagnostics);

} // namespace dxilc::emit
