#pragma once

// The inputs and outputs of a node in a work graph, and the handles that stand for them.

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

bool isNodeInput(const Type* type);
bool isNodeOutput(const Type* type);

/// What the type of an input, an output or a set of output records says: its flags and its record.
ops::NodePort describePort(const Unit& unit, const Type* type);

/// Gives a handle of such a type, as operations take it.
Value annotateNodeHandle(Context& context, Value handle, const Type* type, u32 moreFlags = 0);

/// NodeIoFlag::TrackRwInputSharing if the type's record asks for it, or else zero.
u32 trackingFlagOf(const Type* type);

} // namespace dxilc::lower::d3d
