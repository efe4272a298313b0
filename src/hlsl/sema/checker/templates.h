#pragma once

// Templates are instantiated by checking their syntax again, in a scope that binds their parameters.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

using TemplateParameters = syntax::List<syntax::TemplateParameter>;
using TemplateValueList = SmallVector<TemplateValue, 4>;

/// While it lives, an error only rules out a template, and the user sees nothing.
class Trial : Excursion {
public:
  Trial(Context& cx, Scope* scope) : Excursion(cx, scope) {
    scratch_.setErrorLimit(Diagnostics::noLimit);
    cx.at.diagnostics = &scratch_;
  }
  bool failed() const { return scratch_.hasErrors(); }

private:
  Diagnostics scratch_;
};

// template_arguments.cpp

/// False after an error. Numbers keep their own types.
bool resolveTemplateArguments(Context& cx, const syntax::Name& name, TemplateValueList& values);
/// A matrix loses its orientation when it becomes a template argument.
const Type* asArgument(Context& cx, const Type* type);
/// A type or a number. Not set after an error.
TemplateValue resolveTemplateArgument(Context& cx, const syntax::TemplateArgument& argument);
/// The type that the argument names, or null if it is an expression.
const Type* typeOfArgument(Context& cx, const syntax::TemplateArgument& argument);
/// Fills in defaults for the values that are missing or not set, and converts numbers to their parameters' types.
bool completeArguments(Context& cx, const syntax::TemplateDecl& decl, const Template& pattern,
                       TemplateValueList& values, SourceLoc loc);
Scope* bindParameters(Context& cx, Scope* parent, TemplateParameters parameters, TemplateValues values);
/// As in `<vector<float, 2>, 3>`, which is how reflection names a struct.
std::string spellArguments(TemplateValues values);

// deduction.cpp

/// Binds a template's parameters by matching what it wrote against types.
class Deduction {
public:
  /// The values that are set on entry were given explicitly.
  Deduction(Context& cx, Scope* scope, TemplateParameters parameters, TemplateValueList& values);

  void matchParameter(const syntax::VariableDecl& parameter, const Type* type);
  void matchType(const syntax::TypeSpec& spec, const Type* type);
  void matchArguments(syntax::List<syntax::TemplateArgument> written, TemplateValues values);
  /// Whether no parameter was deduced in two ways.
  bool isConsistent() const { return consistent_; }

private:
  void matchDimensions(syntax::List<const syntax::Expr*> dimensions, const Type*& type);
  void matchName(const syntax::Name& name, const Type* type);
  void matchAlias(const Template& alias, const syntax::Name& name, const Type* type);
  void bind(const syntax::Name& name, const TemplateValue& value);
  TemplateValueList argumentsOfType(const Entity& entity, const Type* type) const;

  Context& cx_;
  Scope* scope_;
  TemplateParameters parameters_;
  TemplateValueList& values_;
  size_t explicitCount_;
  bool consistent_ = true;
};

/// Of two templates that both match, the one with the higher figure is the more specialised.
i32 specificity(const syntax::TemplateDecl& decl);

// templates.cpp

void declareTemplate(Context& cx, const syntax::TemplateDecl& decl);
/// The type or variable that a struct, alias or variable template gives for the name's arguments.
Entity instantiate(Context& cx, Template& pattern, const syntax::Name& name);
void instantiateRecord(Context& cx, Scope* scope, SourceLoc loc);
/// The signature for a call, or null if the template does not apply. A specialisation gives the result too.
FunctionInfo* deduceFunction(Context& cx, Template& pattern, TemplateValues explicitValues,
                             std::span<const Type* const> argumentTypes, SourceLoc loc, const Type* result = nullptr);
/// Notes that an instance is called, so that its body is checked.
void requireBody(Context& cx, FunctionInfo& function, SourceLoc loc);
void instantiatePendingBodies(Context& cx);
/// Gives a static member of an instance its out-of-line definition, if there is one.
void instantiateStaticMember(Context& cx, Scope* scope, Variable& variable, Symbol symbol);

} // namespace dxilc::sema
