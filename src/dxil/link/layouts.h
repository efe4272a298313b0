#pragma once

#include "dxil/link/library.h"

namespace dxilc::link {

/// Whether two types of one module hold the same things at the same places, whatever their structs are called.
bool haveSameShape(const dxil::Module& module, TypeId first, TypeId second);

/// Whether the buffers of two libraries hold the same data at the same offsets, as far as their reflection tells.
/// The compilers, and their targets, have several ways to write one layout as a type.
bool haveSameContents(const Library& first, const dxil::Resource& ofFirst, const Library& second,
                      const dxil::Resource& ofSecond);

/// The struct that stands for one of the resource's elements in its module.
TypeId objectTypeOf(const dxil::Module& module, const dxil::Resource& resource);

} // namespace dxilc::link
