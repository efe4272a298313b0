#pragma once

// Declaring names and looking them up.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

/// From the widest choice to the narrowest.
enum class Wanted : u8 { Anything, TypeOrNamespace, Namespace };

// scopes.cpp

/// What the innermost block or scope itself has under a name, or null.
Entity* findInnermost(Context& cx, Symbol symbol);
/// What a scope itself has under a name, or null.
Entity* findOwnMember(Context& cx, const Scope* scope, Symbol symbol);
/// Adds a name to the innermost block or scope, and reports a redefinition.
void declare(Context& cx, Symbol symbol, Entity entity);
void declareIn(Context& cx, Scope* scope, Symbol symbol, Entity entity);
void reportRedefinition(Context& cx, std::string_view name, SourceLoc loc, SourceLoc first);
/// `name` after the names of the scopes around it.
std::string_view qualify(Context& cx, const Scope* scope, std::string_view name);
/// A scope encloses itself too.
bool encloses(const Scope* outer, const Scope* inner);
Scope* namespaceAround(Scope* scope);

// lookup.cpp

/// Looks in a scope, and in its bases or the namespaces that it uses.
Entity findMember(Context& cx, Scope* scope, Symbol symbol, Wanted wanted = Wanted::Anything);
/// Looks outwards from the present position, and last among the built-ins.
Entity findUnqualified(Context& cx, Symbol symbol, Wanted wanted = Wanted::Anything);
bool isSameEntity(const Entity& a, const Entity& b);
/// Adds what another namespace has under the same name: more overloads, the same thing again, or an ambiguity.
void mergeEntities(Context& cx, Entity& result, const Entity& other);
const Link<Overload>* overloadsWithin(const Entity& functions, u32 horizon);
const Entity& findBuiltin(Context& cx, Symbol symbol);
/// Also looks in the built-in namespaces that using-directives name.
Entity findBuiltinInSight(Context& cx, Symbol symbol);

// names.cpp

struct Lookup {
  /// Never Ambiguous, since that has been reported.
  Entity entity;
  /// What the qualifier stands for, if there is one.
  Scope* scope = nullptr;
};

/// Looks up a name as written, but for its template arguments. It leaves a name that means nothing to the caller.
Lookup lookUp(Context& cx, const syntax::Name& name, Wanted wanted = Wanted::Anything);
/// Reports a name that means nothing. The result is None after any error.
Entity requireFound(Context& cx, const Lookup& found, const syntax::Name& name, Wanted wanted = Wanted::Anything);
/// Both of those.
Entity resolveName(Context& cx, const syntax::Name& name, Wanted wanted = Wanted::Anything);
/// The scope that a name before `::` stands for. Null after an error. Only a namespace can hold a namespace.
Scope* resolveScope(Context& cx, const syntax::Name& name, Wanted member = Wanted::Anything);
/// The same for a name that has been looked up.
Scope* scopeOfEntity(Context& cx, const Entity& entity, const syntax::Name& name);

// suggestions.cpp

/// With no scope, it considers all that is in sight.
Suggestion suggestName(Context& cx, Symbol symbol, Scope* scope, Wanted wanted = Wanted::Anything);
/// The same name in another namespace, or in a scoped enum.
Suggestion suggestQualifiedName(Context& cx, Symbol symbol, Wanted wanted);
/// "; did you mean 'x'?", or nothing. For a message whose place is not the name.
std::string suggestAmong(std::string_view name, std::span<const std::string_view> candidates);

// builtin_names.cpp

/// The built-in type, constant, function or namespace of that name, which may be qualified. Made on demand.
Entity makeBuiltinEntity(Context& cx, std::string_view name);

} // namespace dxilc::sema
