#pragma once

#include "dxil/emit/declarations.h"
#include "dxil/emit/emit.h"

namespace dxilc::emit {

/// What makes a handle of a range.
struct HandleSource {
  u32 rangeId = 0;
  u32 firstRegister = 0;
  /// From shader model 6.6 on, the constant operands of CreateHandleFromBinding and AnnotateHandle.
  dxil::ValueId binding = dxil::ValueId::None;
  dxil::ValueId properties = dxil::ValueId::None;
  /// In a library.
  dxil::ValueId variable = dxil::ValueId::None;
};

/// Binds the resources that the code uses, and lists them and their types in `shader`. The result has an entry for
/// each of the module's resources.
std::vector<HandleSource> emitResources(Declarations& declarations, dxil::Shader& shader, const Options& options,
                                        Diagnostics& diagnostics);

} // namespace dxilc::emit
