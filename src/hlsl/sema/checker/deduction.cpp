// Finding a template's arguments by matching what it wrote against types, and which of two is the more specialised.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

/// Types that differ only in how they are stored match each other.
bool isSameArgument(const TemplateValue& a, const TemplateValue& b) {
  return a.isType() && b.isType() ? a.type->plain == b.type->plain && a.qualifiers == b.qualifiers : a == b;
}

/// Binds the parameters of one template. What they are matched against may depend on those of another.
class Deduction {
public:
  Deduction(Context& cx, const Definition& definition, TemplateValues explicitValues = {})
      : cx_(cx), definition_(definition), values_(explicitValues.begin(), explicitValues.end()),
        explicitCount_(values_.size()), numberTypes_(definition.written->parameters.size()) {
    values_.resize(std::max(values_.size(), numberTypes_.size()));
  }

  bool match(const TemplateValue& written, TemplateValue value, bool isSize = false) {
    if (!written.isDependent())
      return isSameArgument(written, value);
    const Term* term = termOf(cx_, written.type);
    if (!term || term->kind > Term::Kind::Array)
      return true;
    if (written.qualifiers.isConst && (value.qualifiers.isReference || !std::exchange(value.qualifiers.isConst, false)))
      return false;
    const Nested nested(cx_, definition_.written->loc);
    if (term->kind == Term::Kind::Parameter)
      return bind(static_cast<u32>(term->code), value, isSize);
    return value.isType() && !value.qualifiers.isReference &&
           (term->kind == Term::Kind::Array ? matchArray(*term, value) : matchInstance(*term, value));
  }

  bool matchAll(TemplateValues written, TemplateValues values, bool areSizes = false) {
    for (size_t i = 0; i < std::min(written.size(), values.size()); ++i)
      if (!match(written[i], values[i], areSizes))
        return false;
    return true;
  }

  /// A parameter with nothing left to deduce takes whatever converts to it, and an instance also takes what derives
  /// from one.
  bool matchArgument(const Type* parameter, const Type* argument) {
    const Term* term = termOf(cx_, parameter);
    if (!term || term->deduced < bitOfParameter(explicitCount_))
      return true;
    if (term->kind == Term::Kind::Array && term->parts[1].isNumber && argument->is(TypeKind::Array))
      return match(term->parts[0], {argument->element});
    if (term->kind != Term::Kind::Instance)
      return match({parameter}, {argument});
    for (const TemplateValueList before = values_; argument; values_ = before) {
      if (match({parameter}, {argument}))
        return true;
      instantiateIfNeeded(cx_, argument, definition_.written->loc);
      argument = argument->record ? argument->record->base : nullptr;
    }
    return false;
  }

  /// Fills in the defaults, within a Trial. A number that was deduced must have had its parameter's type.
  bool finish(std::span<const Definition> defaults, SourceLoc loc) {
    if (!completeArguments(cx_, definition_, defaults, values_, loc))
      return false;
    for (size_t i = 0; i < numberTypes_.size(); ++i)
      if (numberTypes_[i] && values_[i].isNumber && numberTypes_[i]->plain != values_[i].type->plain)
        return false;
    return true;
  }

  void forgetNumberTypes() { std::ranges::fill(numberTypes_, nullptr); }

  bool hasValuesFor(u64 parameters) const {
    for (size_t i = 0; i < values_.size(); ++i)
      if ((parameters & bitOfParameter(i)) != 0 && !values_[i].isSet())
        return false;
    return true;
  }

  const TemplateValueList& values() const { return values_; }

private:
  bool bind(u32 position, const TemplateValue& value, bool isSize) {
    if (position < explicitCount_)
      return true;
    // As in DXC, of two deductions that agree on a number, only the first must have its type.
    if (value.isNumber && !isSize && !numberTypes_[position])
      numberTypes_[position] = value.type;
    if (values_[position].isSet())
      return isSameArgument(values_[position], value);
    values_[position] = value;
    return true;
  }

  /// An array is const if its elements are.
  bool matchArray(const Term& array, const TemplateValue& value) {
    const Type* type = value.type;
    if (const Term* other = termOf(cx_, type); other && other->kind == Term::Kind::Array)
      return match(array.parts[0], TemplateValue::ofType(other->parts[0].type, value.qualifiers)) &&
             match(array.parts[1], other->parts[1], true);
    return type->is(TypeKind::Array) && (!type->isUnsized || array.parts[1].isNumber) &&
           match(array.parts[0], TemplateValue::ofType(type->element, value.qualifiers)) &&
           match(array.parts[1], TemplateValue::ofNumber(cx_.types.scalar(Scalar::UInt), {type->count}), true);
  }

  /// As in DXC, a parameter of any integer type takes the size of a vector or matrix.
  bool matchInstance(const Term& instance, const TemplateValue& value) {
    const TemplateValue& pattern = instance.parts.front();
    if (const Term* unknown = termOf(cx_, pattern.type); unknown && unknown->kind != Term::Kind::Parameter)
      return true;
    const TemplateValueList parts = partsOfInstance(cx_, value.type);
    const bool mayOmitDefaults = pattern.pattern && pattern.pattern->builtin;
    if (value.qualifiers.isConst || parts.empty() || (parts.size() != instance.parts.size() && !mayOmitDefaults))
      return false;
    const Template* found = parts.front().pattern;
    const bool isFunctionType = found && !found->scope && !found->builtin;
    return (pattern.pattern || !isFunctionType) && matchAll(instance.parts, asSpan(parts), found && found->builtin);
  }

  Context& cx_;
  const Definition& definition_;
  TemplateValueList values_;
  size_t explicitCount_;
  /// Of the numbers that were deduced, or null.
  SmallVector<const Type*, 4> numberTypes_;
};

/// Matching passes over what nothing is deduced from, so the deduced values are then put into what was written.
std::optional<Chosen> matchSpecialization(Context& cx, const Template& pattern, const Definition& partial,
                                          TemplateValues arguments, bool anyNumberFits = false) {
  const SourceLoc loc = partial.written->loc;
  cx.spend(1, loc);
  Deduction deduction(cx, partial);
  if (!deduction.matchAll(partial.form, arguments))
    return std::nullopt;
  if (anyNumberFits)
    deduction.forgetNumberTypes();
  const Nested nested(cx, loc, 4);
  const Trial trial(cx, partial.view);
  if (!deduction.finish({}, loc))
    return std::nullopt;
  cx.at.scope = bindParameters(cx, partial, asSpan(deduction.values()));
  TemplateValueList written;
  const bool matches = resolveTemplateArguments(cx, partial.written->name, written) &&
                       completeArguments(cx, pattern.primary, pattern.defaults, written, loc) && !trial.failed() &&
                       std::ranges::equal(written, arguments, isSameArgument);
  return matches ? std::optional(Chosen{&partial, deduction.values()}) : std::nullopt;
}

SmallVector<Chosen, 2> matchingSpecializations(Context& cx, const Template& pattern, TemplateValues arguments,
                                               bool anyNumberFits) {
  SmallVector<Chosen, 2> matches;
  for (const auto* link = pattern.partialSpecializations; link; link = link->next)
    if (std::optional<Chosen> match = matchSpecialization(cx, pattern, *link->value, arguments, anyNumberFits))
      matches.push_back(std::move(*match));
  return matches;
}

bool isAtLeastAsSpecialized(Context& cx, const Template& a, const Template& b, size_t count) {
  const auto given = a.signature->declaredParameters();
  const auto taken = b.signature->declaredParameters();
  Deduction deduction(cx, b.primary);
  u64 mentioned = 0;
  for (size_t i = 0; i < std::min({count, given.size(), taken.size()}); ++i) {
    if (!deduction.match({taken[i]->type}, {given[i]->type}))
      return false;
    if (const Term* term = termOf(cx, taken[i]->type))
      mentioned |= term->mentioned;
  }
  return deduction.hasValuesFor(mentioned);
}

} // namespace

Chosen chooseDefinition(Context& cx, const Template& pattern, TemplateValues arguments, SourceLoc loc) {
  SmallVector<Chosen, 2> matches = matchingSpecializations(cx, pattern, arguments, false);
  // DXC lets a partial specialisation deduce a number of another type. That is harmless where C++ has no definition.
  const auto* record = pattern.primary.written->inner->tryAs<syntax::RecordDecl>();
  if (matches.empty() && record && !record->isDefinition)
    matches = matchingSpecializations(cx, pattern, arguments, true);
  if (matches.empty())
    return {&pattern.primary, {arguments.begin(), arguments.end()}};
  const auto covers = [&](const Chosen& general, const Chosen& special) {
    return matchSpecialization(cx, pattern, *general.definition, special.definition->form).has_value();
  };
  if (const Chosen* best =
          findBest(matches, [&](const Chosen& a, const Chosen& b) { return covers(b, a) && !covers(a, b); }))
    return *best;
  cx.userDiagnostics.error(loc, "no one specialisation fits '{}{}' best", pattern.name, spellArguments(arguments));
  for (const Chosen& match : matches)
    cx.userDiagnostics.note(match.definition->written->loc, "this one fits");
  return matches.front();
}

FunctionInfo* deduceFunction(Context& cx, Template& pattern, TemplateValues explicitValues,
                             std::span<const Type* const> argumentTypes, SourceLoc loc, const Type* result) {
  const FunctionInfo& signature = *pattern.signature;
  const auto parameters = signature.declaredParameters();
  if (argumentTypes.size() > parameters.size() ||
      (argumentTypes.size() < parameters.size() && !signature.defaults[argumentTypes.size()].value))
    return nullptr;
  Deduction deduction(cx, pattern.primary, explicitValues);
  for (size_t i = 0; i < argumentTypes.size(); ++i)
    if (!deduction.matchArgument(parameters[i]->type, asArgument(cx, argumentTypes[i])))
      return nullptr;
  if (result && !deduction.matchArgument(signature.returnType, asArgument(cx, result)))
    return nullptr;
  const Trial trial(cx, pattern.primary.view);
  if (!deduction.finish(pattern.defaults, loc) || trial.failed())
    return nullptr;
  return instantiateSignature(cx, pattern, asSpan(deduction.values()), loc);
}

bool isMoreSpecialized(Context& cx, const Template& a, const Template& b, size_t count) {
  return isAtLeastAsSpecialized(cx, a, b, count) && !isAtLeastAsSpecialized(cx, b, a, count);
}

} // namespace dxilc::sema
