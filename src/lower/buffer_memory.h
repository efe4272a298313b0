#pragma once

// Structured and byte-address buffers as places. `buffer` is the resource's type and `resource` its two slots.
// Their scalars support Place::atomic. With `status`, each load sets it to the i32 for CheckAccessFullyMapped.

#include "lower/place.h"

namespace dxilc::lower {

inline Value handleOf(Context& context, Values resource) { return context.builder.handle(resource[0], resource[1]); }

const Place* structuredElement(Context& context, const Type* buffer, Values resource, Value index,
                               Value* status = nullptr);

/// The `type` at a byte address, laid out as Load<T> and Store<T> have it.
const Place* bytesAt(Context& context, const Type* buffer, Values resource, Value address, const Type* type,
                     Value* status = nullptr);

/// The distance in bytes between a structured buffer's elements.
u32 strideOf(Context& context, const Type* buffer);

} // namespace dxilc::lower
