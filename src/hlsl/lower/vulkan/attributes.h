// The attributes of inline SPIR-V that may stand on any declaration.

#pragma once

#include "hlsl/sema/tree.h"
#include "ir/spirv.h"

namespace dxilc::lower::vulkan {

/// Adds the capabilities and extensions.
void addRequirements(ir::Declaration& declaration, sema::Attributes attributes);
/// Adds the decorations that take no ids, to the declaration or to one of its members.
void addDecorations(ir::Declaration& declaration, sema::Attributes attributes, std::optional<u32> member = {});

} // namespace dxilc::lower::vulkan
