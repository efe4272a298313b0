#pragma once

#include "base/diagnostics.h"
#include "base/symbols.h"
#include "base/target.h"
#include "hlsl/sema/tree.h"

#include <memory>
#include <string_view>

namespace dxilc::syntax {
struct TranslationUnit;
enum class BuiltinName : u8;
} // namespace dxilc::syntax

namespace dxilc::sema {

struct Options {
  Target target;
  Language language = Language::Hlsl2021;
  std::string_view entryPoint;                 ///< Empty for a library, or to look for none.
  bool rowMajorByDefault = false;              ///< -Zpr
  bool backwardCompatible = false;             ///< -Gec: uniform globals may be written.
  bool payloadQualifiers = false;              ///< Whether read(...) and write(...) are enabled.
  std::span<const std::string> preciseOutputs; ///< The values of -precise-output.
};

/// For syntax::ParseOptions.
syntax::BuiltinName classifyBuiltinName(std::string_view name, const Target& target);

/// Checks a translation unit. The program may be lowered only if no error was reported.
std::unique_ptr<const Program> check(const syntax::TranslationUnit& unit, const Options& options, SymbolTable& symbols,
                                     Diagnostics& diagnostics);

} // namespace dxilc::sema
