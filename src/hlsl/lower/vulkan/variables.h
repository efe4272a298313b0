// The variables of SPIR-V that have no binding.

#pragma once

#include "hlsl/lower/core/place.h"
#include "ir/spirv.h"

namespace dxilc::lower::vulkan {

/// Makes the variable a resource, and gives its number. The declaration is still open to changes.
u32 addVariable(ir::Module& module, ir::Declaration variable, bool isWritable);
/// The same for a block that has one size and one value for a whole draw.
u32 addConstants(ir::Module& module, ir::Declaration block);
ir::Declaration& declarationOf(const ir::Module& module, u32 resource);

/// A variable that holds a type of HLSL with no offsets.
ir::Declaration variableOf(Context& context, const Type* type, spv::StorageClass storage, std::string_view name);
/// Adds what the attributes of inline SPIR-V say.
void annotate(Context& context, ir::Declaration& variable, sema::Attributes attributes);

/// The constant or the specialisation constant that a value is. `what` names the user of it, for the error.
ir::Declared idOfConstant(Context& context, Value value, const Type* type, std::string_view what);
const Place* placeOfSpecializationConstant(Context& context, const sema::Variable& variable);

/// Abi::memoryOf.
const Place* declareMemory(Context& context, const sema::Variable& variable);

} // namespace dxilc::lower::vulkan
