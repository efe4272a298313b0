#pragma once

#include "base/nesting.h"
#include "base/target.h"

namespace dxilc::syntax {

/// What a name means before the source declares anything.
enum class BuiltinName : u8 {
  /// A function, a constant, or nothing at all.
  Other,
  /// float4x4, void, SamplerState, RayDesc, RAY_FLAG
  Type,
  /// A type that may take arguments: vector, Texture2D, RayQuery
  TypeTemplate,
  /// dx, vk. The parser asks about a member by its qualified name, such as "dx::HitObject".
  Namespace
};

/// Of statements, declarations, brackets and operators within one another. `a + b + c` and `else if` do not nest.
constexpr u32 maxNestingDepth = nestingLimit(1024, 256);

struct ParseOptions {
  Language language = Language::Hlsl2021;
  /// Asked at most once for each distinct unqualified name.
  BuiltinName (*classifyBuiltin)(std::string_view name, const Target& target) = nullptr;
  Target target;
};

} // namespace dxilc::syntax
