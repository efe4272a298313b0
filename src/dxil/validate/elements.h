#pragma once

#include "ops/semantics.h"

#include <span>

// What the rules for signatures, for resources and for the operations on them share.

namespace dxilc::validate {

constexpr u32 streamCount = 4;

/// A signature element as its place in the pipeline has it.
struct ElementRole {
  ElementRole(const ops::SignatureElement& element, Stage stage, ops::SignatureKind signature)
      : meaning(ops::interpret(element.kind, ops::signaturePointOf(stage, signature, element.kind), {6, 9})),
        kind(meaning == ops::Interpretation::NotAllowed  ? ops::SemanticKind::Invalid
             : meaning == ops::Interpretation::Arbitrary ? ops::SemanticKind::Arbitrary
                                                         : element.kind) {}

  ops::Interpretation meaning;
  ops::SemanticKind kind;
};

/// With or without snorm or unorm.
constexpr bool isHalfOrFloat(ops::ComponentType type) {
  using enum ops::ComponentType;
  return type == F16 || type == F32 || (type >= SNormF16 && type <= UNormF32);
}

constexpr bool isLinear(ops::Interpolation mode) {
  return mode >= ops::Interpolation::Linear && mode < ops::Interpolation::Invalid;
}

/// Zero for a value that names no primitive.
constexpr u32 vertexCountOf(ops::InputPrimitive primitive) {
  using enum ops::InputPrimitive;
  if (primitive >= Patch1 && primitive <= Patch32)
    return static_cast<u32>(primitive) - static_cast<u32>(Patch1) + 1;
  if (primitive == LineAdjacent || primitive == TriangleAdjacent)
    return primitive == LineAdjacent ? 4 : 6;
  return primitive <= Triangle ? static_cast<u32>(primitive) : 0;
}

inline u64 scalarCountOf(std::span<const ops::SignatureElement> elements) {
  u64 count = 0;
  for (const ops::SignatureElement& element : elements)
    count += u64{element.rows} * element.columns;
  return count;
}

} // namespace dxilc::validate
