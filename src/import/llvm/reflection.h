#pragma once

#include "import/llvm/resources.h"

namespace dxilc::llvm_import {

struct StructMember {
  llvm::Type* type;
  u32 offset;
};

/// Leaves out padding.
SmallVector<StructMember> membersOf(const Shapes& shapes, llvm::Type* record);

ops::ComponentType componentTypeOf(Scalar scalar, bool isSigned);

/// The type of a resource, with its properties. LLVM's types have no names for fields, so those are numbered, but for
/// the members of a constant buffer that `memberNames` gives.
const ir::DataType* describeBuffer(Shapes& shapes, ir::Module& module, const BufferType& buffer, std::string_view name,
                                   std::span<const std::string_view> memberNames);

} // namespace dxilc::llvm_import
