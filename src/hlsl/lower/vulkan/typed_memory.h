// Memory that has a type in SPIR-V, as places: buffers, groupshared variables, payloads, inputs and outputs.

#pragma once

#include "hlsl/lower/core/place.h"
#include "hlsl/lower/vulkan/layout.h"
#include "hlsl/lower/vulkan/native.h"

namespace dxilc::lower::vulkan {

struct Memory {
  /// The slots of a resource, or one pointer.
  Values root;
  Packing packing = Packing::None;
  bool isWritable = true;
  /// Only a group of threads sees it.
  bool isOfGroup = false;
  /// In bytes, and only for a pointer.
  u32 alignment = 0;
};

Place* placeIn(Context& context, const Type* type, const Memory& memory, Values path = {});
/// The whole of a variable that `addVariable` has made a resource.
Place* placeOfVariable(Context& context, const Type* type, u32 resource, Packing packing = Packing::None);
/// What a buffer's address points to. An alignment of zero stands for that of the type's scalars.
const Place* placeAt(Context& context, const Type* pointee, Value pointer, u32 alignment);

/// Nothing for a place of another kind.
std::optional<Pointer> pointerTo(Context& context, const Place* place);
/// The resource that a place is the whole of.
std::optional<u32> wholeResourceOf(const Context& context, const Place* place);

/// Gives the old value. `scalar` is the type in memory, which the operands have the width of.
Value atomicAt(Context& context, const Pointer& pointer, ir::Declared scalar, bool isOfGroup, const Atomic& operation);

} // namespace dxilc::lower::vulkan
