#pragma once

#include "base/source_location.h"
#include "ir/data_type.h"
#include "ir/value.h"

#include <optional>

namespace dxilc::ir {

/// A range of bindings, or one way of viewing a descriptor heap. A Handle names it by its index. Resources are listed
/// in the order of their declarations, with $Globals first, since implicit registers follow that order.
struct Resource {
  static constexpr u32 unbounded = ~0U;

  /// As reflection shows it: "name", or "outer.field" for a member of a global struct. Empty for a heap view.
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  /// A tbuffer is an Srv.
  ops::ResourceClass resourceClass = ops::ResourceClass::Srv;
  /// `comparisonOrCounter` is for samplers: a buffer gets its counter when UpdateCounter uses it.
  ops::ResourceProperties properties;
  /// A DataType::Resource. For a cbuffer or tbuffer block and for $Globals, the Struct of its variables, whose name is
  /// the block's. A heap view needs none.
  const DataType* type = nullptr;

  /// Its handle's index is a place in a descriptor heap, and it has no binding.
  bool isHeapView = false;
  /// Which heap that is. The source chooses, whatever the resource's class.
  bool isInSamplerHeap = false;
  /// A heap view that stands for all handles of its type that a function is given. See emit/passed_handles.h.
  bool isPassed = false;
  /// The lengths of an array, outermost first. The first may be `unbounded`.
  std::span<const u32> dimensions;
  /// Each is empty unless the source gives it.
  std::optional<u32> space;
  std::optional<u32> firstRegister;
  /// A resource of a higher rank gets its implicit register later, wherever it is in the list.
  u64 rank = 0;
  /// The name of its variable in a library, if that is not `name`.
  std::string_view symbol;
  /// It is part of a finished interface, and so stays even if no code uses it.
  bool isKept = false;

  /// For Vulkan, where all memory outside the shader is a resource: its variable, and that of its counter. The index of
  /// a handle chooses an element of them if there are dimensions.
  Declared variable = Declared::None;
  Declared counter = Declared::None;

  /// How many registers it takes, or `unbounded`.
  constexpr u32 count() const {
    u32 product = 1;
    for (const u32 length : dimensions) {
      if (length == unbounded)
        return unbounded;
      product *= length;
    }
    return product;
  }
};

} // namespace dxilc::ir
