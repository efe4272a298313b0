#pragma once

// Structured and byte-address buffers as places. `buffer` is the resource's type and `resource` its two slots.
// Their scalars support Place::atomic. With `status`, each load sets it to the i32 for CheckAccessFullyMapped.

#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

inline Value handleOf(Context& context, Values resource) { return context.builder.handle(resource[0], resource[1]); }

const Place* structuredElement(Context& context, const Type* buffer, Values resource, Value index,
                               Value* status = nullptr);

/// The `type` at a byte address, for Store<T> and atomics.
const Place* bytesAt(Context& context, const Type* buffer, Values resource, Value address, const Type* type);
/// For Load<T>. As in DXC, it takes a matrix that is not in an aggregate as row-major, whatever its orientation.
const Place* bytesAt(Context& context, const Type* buffer, Values resource, Value address, const Type* type,
                     Value* status);

/// The distance in bytes between a structured buffer's elements.
u32 strideOf(Context& context, const Type* buffer);

} // namespace dxilc::lower
