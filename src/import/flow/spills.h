#pragma once

// A value may not simply be used after its loop, so it goes through locals, which the optimiser promotes.

#include "ir/builder.h"

namespace dxilc::flow {

/// Declares a local for each of the parts, of which only the types matter.
ir::Values declareSpills(ir::Builder& builder, Arena& arena, ir::Values parts);

/// Stores the parts, and gives what later uses must reload: locals, or constants.
ir::Values spill(ir::Builder& builder, Arena& arena, ir::Values parts, ir::Values locals);

ir::Values reload(ir::Builder& builder, Arena& arena, ir::Values spilled);

} // namespace dxilc::flow
