#pragma once

#include "base/diagnostics.h"
#include "base/symbols.h"
#include "base/target.h"
#include "hlsl/sema/tree.h"

#include <memory>
#include <string_view>

namespace dxilc::syntax {
struct Decl;
enum class BuiltinName : u8;
} // namespace dxilc::syntax

namespace dxilc::sema {

class Observer;

struct Options {
  Target target; ///< Its stage is Library, or else Invalid, since only the entry point has one.
  Language language = Language::Hlsl2021;

  bool rowMajorByDefault = false;  ///< -Zpr
  bool backwardCompatible = false; ///< -Gec: uniform globals may be written.
  bool payloadQualifiers = false;  ///< Whether read(...) and write(...) are enabled.

  bool operator==(const Options&) const = default;
};

struct EntryOptions {
  std::string_view name; ///< Empty for a library, or to look for none.
  Stage stage = Stage::Invalid;
  std::span<const std::string> preciseOutputs; ///< The values of -precise-output.
};

/// For syntax::ParseOptions.
syntax::BuiltinName classifyBuiltinName(std::string_view name, const Target& target);

/// Of the built-in types, constants, namespaces and functions of any target, with their qualifiers. It leaves out
/// the vectors and matrices that have a dimension of 1.
std::vector<std::string> allBuiltinNames();

struct Arenas {
  /// What later declarations may change.
  Arena entities;
  /// Expressions and statements, which never change once they are made.
  Arena nodes;
};

/// Checks a translation unit, in steps. A copy can go on with other declarations, once the arenas are as they were.
class Checker {
public:
  Checker(const Options& options, SymbolTable& symbols, Arenas& arenas, Observer* observer = nullptr);
  Checker(const Checker& other);
  Checker(Checker&& other) noexcept;
  ~Checker();

  /// Takes all the declarations so far, and passes over those that it has had.
  void checkDeclarations(std::span<const syntax::Decl* const> decls, Diagnostics& diagnostics);
  /// The program may be lowered only if no error was reported.
  const Program& finish(SourceLoc end, const EntryOptions& entry, Diagnostics& diagnostics);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace dxilc::sema
