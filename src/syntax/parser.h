#pragma once

#include "base/diagnostics.h"
#include "base/target.h"
#include "syntax/tree.h"

namespace dxilc::preprocess {
class Preprocessor;
}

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

struct ParseOptions {
  Language language = Language::Hlsl2021;
  /// Asked at most once for each distinct unqualified name.
  BuiltinName (*classifyBuiltin)(std::string_view name, Language language) = nullptr;
};

/// Parses all that the preprocessor gives. After an error, the tree lacks the statement or declaration that held it.
TranslationUnit parse(preprocess::Preprocessor& preprocessor, const ParseOptions& options, SymbolTable& symbols,
                      Arena& arena, Diagnostics& diagnostics);

} // namespace dxilc::syntax
