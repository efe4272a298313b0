#pragma once

// A template is checked where it is written, as far as that is possible: see dependent.h. It is instantiated by
// checking its syntax again, in a scope that binds its parameters and sees only what its definition saw.

#include "hlsl/sema/checker/dependent.h"

namespace dxilc::sema {

using TemplateParameters = syntax::List<syntax::TemplateParameter>;

// template_arguments.cpp

/// False after an error. Numbers keep their own types.
bool resolveTemplateArguments(Context& cx, const syntax::Name& name, TemplateValueList& values);
/// False also if one depends on a parameter. The others then need not be constant, as for a function or a variable.
bool resolveArgumentsIfKnown(Context& cx, const syntax::Name& name, TemplateValueList& values);
/// Not set after an error.
TemplateValue resolveTemplateArgument(Context& cx, const syntax::TemplateArgument& argument);
/// The value of an integer constant expression, which may be dependent. Not set after an error.
TemplateValue resolveNumber(Context& cx, const syntax::Expr& expr, std::string_view what);
/// Some names mean both a type and a template: that of an instance within it, and a template that needs no arguments.
void chooseTypeOrTemplate(Context& cx, bool wantsTemplate, TemplateValue& value, SourceLoc loc);
/// A matrix loses its orientation when it becomes a template argument.
const Type* asArgument(Context& cx, const Type* type);
/// The type that the argument names, or null if it is an expression.
const Type* typeOfArgument(Context& cx, const syntax::TemplateArgument& argument);
/// What `sizeof` measures: a type, or that of a value.
const Type* typeOfOperand(Context& cx, const syntax::TemplateArgument& operand);
/// Fills in defaults for the values that are missing or not set, and converts numbers to their parameters' types.
bool completeArguments(Context& cx, const Definition& definition, std::span<const Definition> defaults,
                       TemplateValueList& values, SourceLoc loc);
Scope* bindParameters(Context& cx, Scope* parent, TemplateParameters parameters, TemplateValues values);
inline Scope* bindParameters(Context& cx, const Definition& definition, TemplateValues values) {
  return bindParameters(cx, definition.view, definition.written->parameters, values);
}
/// A scope in which each parameter stands for itself.
Scope* bindUnknowns(Context& cx, Scope* parent, TemplateParameters parameters);
/// As in `<vector<float, 2>, 3>`, which is how reflection names a struct.
std::string spellArguments(TemplateValues values);

// builtin_templates.cpp

/// The template that an ObjectTemplate or BuiltinTemplate stands for.
Template* builtinTemplateOf(Context& cx, const Entity& entity);
Template* objectTemplateOf(Context& cx, ObjectKind kind);
/// A struct that is never defined, and only stands for the arguments of a built-in template.
const Type* recordOfArguments(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc);
const Type* applyBuiltinTemplate(Context& cx, const Entity& entity, const syntax::Name& name);
/// The result, and then the parameters. Such a type is only good as a template argument.
const Type* makeFunctionType(Context& cx, TemplateValues signature, SourceLoc loc);
/// The template of which the type is an instance, and then its arguments. Nothing for any other type.
TemplateValueList partsOfInstance(Context& cx, const Type* type);

// deduction.cpp

/// A template's own definition or one of its partial specialisations, with the values of its parameters.
struct Chosen {
  const Definition* definition;
  TemplateValueList values;
};

Chosen chooseDefinition(Context& cx, const Template& pattern, TemplateValues arguments, SourceLoc loc);
/// The signature for a call, or null if the template does not apply. A specialisation gives the result too.
FunctionInfo* deduceFunction(Context& cx, Template& pattern, TemplateValues explicitValues,
                             std::span<const Type* const> argumentTypes, SourceLoc loc, const Type* result = nullptr);
/// Whether `b` takes whatever `a` takes as its first `count` arguments, but not the other way round.
bool isMoreSpecialized(Context& cx, const Template& a, const Template& b, size_t count);

/// The one candidate that is better than each other, or null.
template <class Candidates, class Better> auto* findBest(Candidates& candidates, Better isBetter) {
  auto* best = &candidates.front();
  for (auto& candidate : candidates)
    if (&candidate != best && isBetter(candidate, *best))
      best = &candidate;
  const auto isBeaten = [&](auto& candidate) { return &candidate == best || isBetter(*best, candidate); };
  return std::ranges::all_of(candidates, isBeaten) ? best : nullptr;
}

// template_declarations.cpp

/// Goes into a template as it was written.
class GenericScope : Excursion {
public:
  GenericScope(Context& cx, Scope* scope) : Excursion(cx, scope) { cx.at.isGeneric = true; }
};

void declareTemplate(Context& cx, const syntax::TemplateDecl& outermost);
/// Checks the types and defaults of the parameters, which the present scope binds. Returns the types.
std::span<const Type*> checkTemplateParameters(Context& cx, TemplateParameters parameters);
/// Whether a function template is declared again, by one with these parameters and this signature.
bool redeclaresTemplate(const Template& pattern, std::span<const Type* const> parameterTypes,
                        const FunctionInfo& signature);
/// The template, with no arguments, as a part of a dependent type.
TemplateValue valueOfTemplate(Context& cx, Template& pattern);

// specializations.cpp

/// Of a struct or variable template.
void specialize(Context& cx, const syntax::TemplateDecl& decl, Template& pattern);
/// Makes an instance, or a struct within one, what `decl` says and not what the template does.
void declareSpecializedRecord(Context& cx, Scope* scope, const syntax::RecordDecl& decl);
/// Of a function template, or of a method of an instance.
void specializeFunction(Context& cx, const syntax::TemplateDecl& decl, Scope* owner);

// later_definitions.cpp

/// Each `template <...>` before a declaration, outermost first.
SmallVector<const syntax::TemplateDecl*, 2> headersOf(const syntax::TemplateDecl& decl);
/// Takes the definition of a member of a struct template, whose scope as it was written is `owner`.
void defineOutside(Context& cx, const syntax::TemplateDecl& decl, Scope* owner);

struct Located {
  const syntax::Decl* decl;
  Scope* scope;
};

/// The definition of a member of `owner` that was declared in `context`, if that came later. Otherwise the same.
Located findDefinition(Context& cx, const syntax::Decl& declaration, const Scope* owner, Scope* context);
/// Notes the use of a variable. A static member of an instance then gets its initialiser, now or when that comes.
void requireStaticMember(Context& cx, const Variable& variable);

// instantiation.cpp

/// The instance, and whether this call made it.
std::pair<Instance*, bool> findInstance(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc);
/// The type or variable that a struct, alias or variable template gives for the name's arguments.
Entity instantiate(Context& cx, Template& pattern, const syntax::Name& name);
const Type* makeRecordInstance(Context& cx, const Instance& instance, SourceLoc loc);
Entity instantiateVariable(Context& cx, const Template& pattern, const Chosen& chosen, SourceLoc loc);
/// Checks the members of an instance of a struct template, or of a struct within one.
void instantiateRecord(Context& cx, Scope* scope, SourceLoc loc);
/// Null if the arguments do not fit the signature.
FunctionInfo* instantiateSignature(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc);
/// Notes that an instance is called, so that its body is checked.
void requireBody(Context& cx, FunctionInfo& function, SourceLoc loc);
void instantiatePendingBodies(Context& cx);

} // namespace dxilc::sema
