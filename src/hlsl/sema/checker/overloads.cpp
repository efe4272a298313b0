#include "hlsl/sema/checker/overloads.h"

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

/// Where argument-dependent lookup looks: around a type, its bases and its template arguments.
class AssociatedNamespaces {
public:
  AssociatedNamespaces(Context& cx, SourceLoc loc) : cx_(cx), loc_(loc) {}

  void add(const Type* argument) {
    for (size_t i = addType(argument); i < types_.size(); ++i) {
      const Type* type = types_[i];
      instantiateIfNeeded(cx_, type, loc_);
      for (const Type* base = type; base; base = base->record ? base->record->base : nullptr)
        addAround(membersOf(cx_, base));
      for (const TemplateValue& part : partsOfInstance(cx_, type))
        if (part.isType())
          addType(part.type);
        else if (part.pattern)
          addAround(part.pattern->scope);
    }
  }

  SmallVector<Scope*, 4> namespaces;
  /// As in DXC, vectors, matrices and objects belong to the global namespace.
  bool hasBuiltinType = false;

private:
  size_t addType(const Type* type) {
    const size_t position = types_.size();
    type = type->innermost();
    hasBuiltinType |= type->is(TypeKind::Vector) || type->is(TypeKind::Matrix) || type->is(TypeKind::Object);
    cx_.spend(position / 16, loc_);
    if ((type->record || type->enumeration || type->element) && std::ranges::count(types_, type) == 0)
      types_.push_back(type);
    return position;
  }

  void addAround(Scope* scope) {
    if (scope && std::ranges::count(namespaces, namespaceAround(scope)) == 0)
      namespaces.push_back(namespaceAround(scope));
  }

  Context& cx_;
  SourceLoc loc_;
  SmallVector<const Type*, 8> types_;
};

/// Less than any conversion. Promoted types are the same but for their names, where the first argument weighs most.
/// An enum prefers the integer that C++ promotes it to.
ConversionCost slightCost(const Type* argument, const Type* parameter, size_t position) {
  if (argument->is(TypeKind::Enum) && !parameter->is(TypeKind::Enum))
    return parameter->scalar == (argument->enumeration->promotesToInt ? Scalar::Int : argument->scalar) ? 0 : 1;
  const bool isRenamed = argument->scalar == parameter->scalar && argument->promotion != parameter->promotion;
  return !isRenamed ? 0 : position == 0 ? 2 : 1;
}

/// A method hides one with the same parameters that a using-declaration brings from a base.
bool hidesInherited(const FunctionInfo& a, const FunctionInfo& b) {
  return a.owner && b.owner && distanceToBase(a.owner, b.owner) != 0 &&
         sameParameters(a.pattern ? *a.pattern->signature : a, b.pattern ? *b.pattern->signature : b);
}

} // namespace

bool isGroupShared(const Expr* place) {
  const Variable* root = rootVariable(place);
  return root && root->modifiers.has(Modifier::GroupShared) && place->category != Category::Value;
}

bool OverloadChoice::start() {
  return !site_.name.arguments || resolveArgumentsIfKnown(cx_, site_.name, explicitValues_);
}

void OverloadChoice::consider(const Link<Overload>* overloads, bool isLastResort) {
  if (!overloads || std::ranges::count(tried_, overloads) != 0)
    return;
  tried_.push_back(overloads);
  for (const auto* link = overloads; link; link = link->next) {
    cx_.spend(1, site_.name.loc);
    if (FunctionInfo* function = signatureOf(link->value))
      rank({function, isLastResort});
  }
}

void OverloadChoice::considerAssociated(u32 horizon) {
  const auto overloadsIn = [&](const Scope* scope) {
    const Entity* found = findOwnMember(cx_, scope, site_.name.symbol);
    return found && found->is(EntityKind::Functions) ? overloadsWithin(*found, horizon) : nullptr;
  };
  // Mostly all functions of the name are global, and have been considered.
  const Link<Overload>* global = overloadsIn(cx_.globalScope);
  if (!cx_.meaningsOf(site_.name.symbol).isMember && (!global || std::ranges::count(tried_, global) != 0))
    return;
  AssociatedNamespaces associated(cx_, site_.name.loc);
  for (const Expr* argument : site_.arguments)
    associated.add(argument->type);
  for (const Scope* scope : associated.namespaces)
    consider(overloadsIn(scope));
  if (associated.hasBuiltinType)
    consider(global, true);
}

FunctionInfo* OverloadChoice::finish() {
  if (cheapest_.empty())
    return reportNoMatch(), nullptr;
  if (const Candidate* best = findBest(cheapest_, [&](auto& a, auto& b) { return isBetter(a, b); }))
    return best->function;
  constexpr size_t mostNotes = 12;
  cx_.error(site_.name.loc, "the call to '{}' with {} is ambiguous", cheapest_.front().function->name,
            spellArgumentTypes());
  for (size_t i = std::min(cheapest_.size(), mostNotes); i-- > 0;)
    cx_.note(cheapest_[i].function->loc, "it could be '{}'", spellSignature(*cheapest_[i].function));
  return nullptr;
}

FunctionInfo* OverloadChoice::signatureOf(const Overload& overload) {
  if (overload.function)
    return site_.name.arguments ? nullptr : overload.function;
  SmallVector<const Type*, 8> types;
  for (const Expr* argument : site_.arguments)
    types.push_back(storedType(cx_, argument->type));
  return deduceFunction(cx_, *overload.pattern, asSpan(explicitValues_), asSpan(types), site_.name.loc);
}

bool OverloadChoice::countFits(const FunctionInfo& function) const {
  const size_t count = site_.arguments.size();
  return count == function.defaults.size() || (count < function.defaults.size() && function.defaults[count].value);
}

ConversionCost OverloadChoice::costOf(const FunctionInfo& function, size_t position) const {
  const Variable& parameter = *function.declaredParameters()[position];
  if (isError(parameter.type))
    return 0;
  if (parameter.modifiers.has(Modifier::GroupShared) && !isGroupShared(site_.arguments[position]))
    return noConversion;
  instantiateIfNeeded(cx_, parameter.type, site_.name.loc);
  spendOnLeaves(cx_, site_.arguments[position]->type, parameter.type, site_.name.loc);
  return argumentCost(site_.arguments[position]->type, parameter.type, parameter.direction, cx_.language());
}

void OverloadChoice::rank(Candidate candidate) {
  const FunctionInfo& function = *candidate.function;
  if (!countFits(function))
    return;
  ConversionCost total = 0;
  for (size_t i = 0; i < site_.arguments.size(); ++i) {
    const ConversionCost cost = costOf(function, i);
    if (cost == noConversion)
      return;
    total += cost + slightCost(site_.arguments[i]->type, function.declaredParameters()[i]->type, i);
  }
  if (total < cost_) {
    cheapest_.clear();
    cost_ = total;
  }
  cx_.steps += cheapest_.size();
  if (total == cost_ && std::ranges::count(cheapest_, &function, &Candidate::function) == 0)
    cheapest_.push_back(candidate);
}

bool OverloadChoice::canWriteArguments(const FunctionInfo& function) const {
  for (size_t i = 0; i < site_.arguments.size(); ++i)
    if (function.declaredParameters()[i]->direction != Direction::In && site_.arguments[i]->category != Category::Place)
      return false;
  return true;
}

bool OverloadChoice::isBetter(const Candidate& first, const Candidate& second) const {
  const FunctionInfo &a = *first.function, &b = *second.function;
  if (canWriteArguments(a) != canWriteArguments(b))
    return canWriteArguments(a);
  if (first.isLastResort != second.isLastResort)
    return second.isLastResort;
  if (a.hasThis() && b.hasThis() && a.isConst != b.isConst) {
    const Expr* object = site_.object ? site_.object : thisExpr(cx_, site_.name.loc);
    return a.isConst == (object && object->category == Category::ConstPlace);
  }
  if ((a.pattern != nullptr) != (b.pattern != nullptr))
    return b.pattern != nullptr;
  return hidesInherited(a, b) || (a.pattern && isMoreSpecialized(cx_, *a.pattern, *b.pattern, site_.arguments.size()));
}

std::string OverloadChoice::spellArgumentTypes() const {
  std::string text;
  for (const Expr* argument : site_.arguments)
    text += (text.empty() ? "" : ", ") + spell(argument->type);
  return "(" + text + ")";
}

void OverloadChoice::explain(const Overload& overload) {
  const FunctionInfo* function = signatureOf(overload);
  if (!function && overload.pattern)
    return cx_.note(overload.pattern->signature->loc,
                    "tried this template, whose arguments do not fit or cannot be deduced");
  if (!function)
    return cx_.note(overload.function->loc, "tried '{}', which is not a template", spellSignature(*overload.function));
  if (!countFits(*function))
    return cx_.note(function->loc, "tried '{}', which takes {} arguments", spellSignature(*function),
                    site_.arguments.size() < function->defaults.size() ? "more" : "fewer");
  for (size_t i = 0; i < site_.arguments.size(); ++i)
    if (costOf(*function, i) == noConversion)
      return cx_.note(function->loc, "tried '{}', but argument {} is '{}'", spellSignature(*function), i + 1,
                      spell(site_.arguments[i]->type));
}

void OverloadChoice::reportNoMatch() {
  constexpr size_t mostNotes = 12;
  if (cx_.at.diagnostics->excuses(site_.name.symbol, site_.name.loc))
    return;
  cx_.error(site_.name.loc, "no overload of '{}' takes {}", cx_.text(site_.name.symbol), spellArgumentTypes());
  // Nobody reads the notes of a Trial, and deducing again would double the work at each level of one.
  if (cx_.at.diagnostics != &cx_.userDiagnostics)
    return;
  std::vector<Overload> overloads;
  for (const Link<Overload>* link : tried_)
    for (; link; link = link->next)
      overloads.push_back(link->value);
  std::ranges::stable_sort(overloads, {}, &Overload::order);
  const auto isSame = [](const Overload& a, const Overload& b) { return a.order == b.order; };
  overloads.erase(std::unique(overloads.begin(), overloads.end(), isSame), overloads.end());
  for (size_t i = 0; i < std::min(overloads.size(), mostNotes); ++i)
    explain(overloads[i]);
}

} // namespace dxilc::sema
