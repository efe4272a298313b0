#pragma once

#include "dxil/validate/body.h"

namespace dxilc::validate {

/// What is known of the resource behind a handle. Its kind is Invalid if the handle has no such origin.
ops::ResourceProperties propertiesOfHandle(const Body& body, ValueId handle);

/// The range that a call of CreateHandle names, or null.
const dxil::Resource* rangeOfHandle(const Body& body, ValueId handle);

/// For the operations that make or annotate a handle.
void checkHandleCreation(const OpCall& call);

/// For every other operation.
void checkHandleArguments(const OpCall& call);

} // namespace dxilc::validate
