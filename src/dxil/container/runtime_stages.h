#pragma once

#include "dxil/container/runtime_tables.h"
#include "dxil/module/shader.h"

// What the RDAT part of a preview says of an entry point that is neither a node nor a ray-tracing shader.

namespace dxilc::container {

/// Gives the row of the stage's own table, or RuntimeTables::nothing for a stage that has none.
u32 addStageRecord(RuntimeTables& tables, const dxil::EntryPoint& entry, u32 groupSharedBytes);

/// The flags of the entry point's function record.
u32 stageFlagsOf(const dxil::EntryPoint& entry, bool usesViewId);

} // namespace dxilc::container
