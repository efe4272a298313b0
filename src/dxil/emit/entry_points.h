#pragma once

#include "dxil/emit/declarations.h"
#include "dxil/emit/emit.h"

namespace dxilc::emit {

/// The entry point's metadata, with packed signatures. Needs: its function's body.
dxil::EntryPoint describeEntryPoint(Declarations& declarations, const ir::EntryPoint& entry, const Options& options,
                                    Diagnostics& diagnostics);

/// Sets the linkage and attributes of a function that has a body, and gives its annotation.
dxil::FunctionAnnotation describeFunction(Declarations& declarations, ir::FunctionId function, const Options& options);

} // namespace dxilc::emit
