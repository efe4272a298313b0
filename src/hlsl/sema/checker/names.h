#pragma once

// Declaring names and looking them up.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

enum class Wanted : u8 { Anything, TypeOrNamespace };

/// What the innermost block or scope itself has under a name, or null.
Entity* findInnermost(Context& cx, Symbol symbol);
/// What a scope itself has under a name, or null.
Entity* findOwnMember(Context& cx, const Scope* scope, Symbol symbol);

/// Adds a name to the innermost block or scope, and reports a redefinition.
void declare(Context& cx, Symbol symbol, Entity entity);
void declareIn(Context& cx, Scope* scope, Symbol symbol, Entity entity);

/// Looks in a scope and in what it inherits.
Entity findMember(Context& cx, Scope* scope, Symbol symbol, Wanted wanted = Wanted::Anything);
/// Looks outwards from the present position, and last among the built-ins.
Entity findUnqualified(Context& cx, Symbol symbol, Wanted wanted = Wanted::Anything);

/// The scope that a name before `::` stands for. Null after an error.
Scope* resolveScope(Context& cx, const syntax::Name& name);
/// Looks up a name, but for its template arguments. Reports a name that means nothing.
Entity resolveName(Context& cx, const syntax::Name& name, Wanted wanted = Wanted::Anything);

/// `name` after the names of the scopes around it.
std::string_view qualify(Context& cx, const Scope* scope, std::string_view name);

/// "; did you mean 'x'?", or nothing. With no scope, it considers all that is in sight.
std::string suggestName(Context& cx, Symbol symbol, Scope* scope, Wanted wanted = Wanted::Anything);
std::string suggestAmong(std::string_view name, std::span<const std::string_view> candidates);

/// The built-in type, constant, function or namespace of that name, which may be qualified. Made on demand.
Entity makeBuiltinEntity(Context& cx, std::string_view name);
const Entity& findBuiltin(Context& cx, Symbol symbol);
/// Also looks in the built-in namespaces that using-directives name.
Entity findBuiltinInSight(Context& cx, Symbol symbol);

} // namespace dxilc::sema
