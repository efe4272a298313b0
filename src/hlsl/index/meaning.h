#pragma once

#include "hlsl/sema/checker/entities.h"

namespace dxilc::index {

enum class Kind : u8 {
  Namespace,
  Struct,
  Enum,
  Enumerator,
  Alias,
  TemplateParameter,
  Buffer,
  Global,
  Local,
  Parameter,
  Field,
  Function,
  Method,
  Macro,
  Swizzle,
  // These are only completed.
  Keyword,
  Semantic,
  Attribute,
  Word
};

/// What a name stands for.
struct Meaning {
  Symbol name = Symbol::Empty;
  Kind kind = Kind::Word;
  /// The name in one of its declarations. None for what is built in.
  SourceLoc declaration = SourceLoc::None;
  /// None for a macro, and for what only the syntax shows.
  sema::Entity entity;
  /// Null for what a block declares.
  const syntax::Decl* written = nullptr;
  /// What a swizzle or a built-in method is taken from.
  const sema::Type* object = nullptr;

  bool isBuiltin() const { return declaration == SourceLoc::None; }
};

/// Of several overloads, it takes the last.
Meaning meaningOf(Symbol name, const sema::Entity& entity);
Meaning meaningOf(Symbol name, const sema::FunctionInfo& function);
/// A swizzle or a built-in method.
Meaning memberOf(const sema::Type* object, Symbol name);

const sema::FunctionInfo& functionOf(const sema::Overload& overload);

} // namespace dxilc::index
