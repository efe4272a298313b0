// The capabilities and extensions that each part of a module needs.
#pragma once

#include <optional>
#include <string_view>

#include "base/target.h"
#include "ops/spirv.h"

namespace dxilc::spirv {

/// Shader stands for none.
using Capability = spv::Capability;

Capability capabilityOf(spv::Op op);
Capability capabilityOf(spv::Decoration decoration);
Capability capabilityOf(spv::BuiltIn builtin, Stage stage, Version spirv);
Capability capabilityOf(spv::ExecutionMode mode);
Capability capabilityOf(spv::ImageFormat format);

struct Availability { // NOLINT(clang-analyzer-optin.performance.Padding): in the order that reads best as a table
  Capability capability;
  /// For messages.
  std::string_view feature;
  std::string_view extension;
  /// The minor versions of SPIR-V from which the extension is not needed, and before which nothing helps.
  u8 coreSince = 0xFF;
  u8 earliest = 0;
};

/// Null for a capability that every version has.
const Availability* availabilityOf(Capability capability);

} // namespace dxilc::spirv
