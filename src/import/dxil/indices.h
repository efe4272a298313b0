#pragma once

#include "ir/builder.h"

#include <utility>

namespace dxilc::dxil_import {

/// `index + count * scale`, without instructions that do nothing.
ir::Value addScaled(ir::Builder& builder, ir::Value index, ir::Value count, u32 scale);

/// The same for an index of a getelementptr, which stays a product so that `divideIndex` can find it again.
ir::Value addSubscript(ir::Builder& builder, ir::Value index, ir::Value subscript, u32 stride);

/// Multiplies a whole index. The factor comes first, which tells it from a subscript.
ir::Value scaleIndex(ir::Builder& builder, ir::Value index, u32 factor);

/// Parts the index of an element into that of its array and its place there.
std::pair<ir::Value, ir::Value> divideIndex(ir::Builder& builder, ir::Value index, u32 length);

} // namespace dxilc::dxil_import
