// Overload resolution, and the passing of arguments.

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

struct CallSite {
  const syntax::Name& name;
  Exprs arguments;
  /// Null if none is written.
  const Expr* object = nullptr;
};

// Passing arguments

const Expr* passOut(Context& cx, const Expr* place, const Type* type, Direction direction) {
  // A cast between aggregates of one size is undone on the way back.
  const auto* cast = place->tryAs<CastExpr>();
  if (cast && cast->cast == CastKind::Flat && cast->type->leafCount() == cast->operand->type->leafCount())
    place = cast->operand;
  if (!requireWritable(cx, place, place->loc))
    return errorExpr(cx, place->loc);
  if (place->type->isNumeric() && place->type->components() > type->components() &&
      (direction == Direction::InOut || place->type->scalar == type->scalar))
    return fail(cx, place->loc, "cannot truncate '{}' to the parameter's '{}'", spell(place->type), spell(type));
  warnOfTruncation(cx, type, place->type, place->loc);
  if (place->type->plain == type->plain || distanceToBase(place->type, type) != 0)
    return convert(cx, place, type);
  auto placeholder = [&](const Type* of) { return make<PlaceholderExpr>(cx, place->loc, of); };
  const Expr* copyIn = direction == Direction::InOut ? convert(cx, placeholder(place->type), type) : nullptr;
  const Expr* copyOut = convert(cx, placeholder(type), place->type);
  return make<ConvertedArgumentExpr>(cx, place->loc, type, place, copyIn, copyOut);
}

const Expr* passIn(Context& cx, const Expr* argument, const Type* type) {
  if (argument->type != type)
    warnOfLoss(cx, argument, type, argument->loc);
  return convert(cx, argument, type);
}

bool isGroupShared(const Expr* place) {
  const Variable* root = rootVariable(place);
  return root && root->modifiers.has(Modifier::GroupShared) && place->category != Category::Value;
}

const Expr* passGroupShared(Context& cx, const Expr* argument, const Variable& parameter) {
  if (!isGroupShared(argument) || argument->type->plain != parameter.type->plain)
    return fail(cx, argument->loc, "'{}' needs a groupshared variable of type '{}'", parameter.name,
                spell(parameter.type));
  markModified(cx, argument);
  return argument;
}

const Expr* passArgument(Context& cx, const Expr* argument, const Variable& parameter) {
  if (parameter.modifiers.has(Modifier::GroupShared))
    return passGroupShared(cx, argument, parameter);
  if (parameter.direction == Direction::In)
    return passIn(cx, argument, parameter.type);
  return passOut(cx, argument, parameter.type, parameter.direction);
}

const Expr* passDefault(Context& cx, const FunctionInfo& function, size_t position) {
  const Excursion excursion(cx, function.context);
  const Type* type = function.declaredParameters()[position]->type;
  const syntax::Expr& value = *function.defaults[position];
  // An ordinary function's defaults had their warnings where it was declared.
  Diagnostics muted;
  muted.setErrorLimit(Diagnostics::noLimit);
  if (!function.isInstance)
    cx.at.diagnostics = &muted;
  return checkInitializer(cx, value, type, value.loc);
}

const Expr* passThis(Context& cx, const CallSite& site, const FunctionInfo& method) {
  const Expr* object = site.object ? site.object : thisExpr(cx, site.name.loc);
  if (!object || (object->type != method.owner && distanceToBase(object->type, method.owner) == 0))
    return fail(cx, site.name.loc, "the method '{}' needs an object of type '{}'", method.name, spell(method.owner));
  const bool mayWrite = !method.isConst && (!method.body || method.parameters.front()->isModified);
  if (mayWrite && object->category == Category::Place)
    markModified(cx, object);
  return convert(cx, object, method.owner);
}

const Expr* makeCall(Context& cx, const CallSite& site, FunctionInfo& function) {
  const SourceLoc loc = site.name.loc;
  ExprList arguments;
  if (function.hasThis())
    arguments.push_back(passThis(cx, site, function));
  const auto parameters = function.declaredParameters();
  for (size_t i = 0; i < parameters.size(); ++i)
    arguments.push_back(i < site.arguments.size() ? passArgument(cx, site.arguments[i], *parameters[i])
                                                  : passDefault(cx, function, i));
  if (!function.returnType->is(TypeKind::Void) && !requireComplete(cx, function.returnType, loc))
    return errorExpr(cx, loc);
  if (function.isInstance)
    requireBody(cx, function, loc);
  cx.at.body->callees.push_back(&function);
  const Function* callee = &function;
  const Expr* call = make<CallExpr>(cx, loc, function.returnType, callee, Exprs(cx.arena.copy(arguments)));
  return site.object && !function.hasThis() ? afterObject(cx, site.object, call) : call;
}

// Built-ins

BuiltinContext builtinContext(const Context& cx) { return {cx.types, cx.options.target, cx.language()}; }

/// Nothing after an error.
std::optional<BuiltinRequest> requestFor(Context& cx, BuiltinSet set, const CallSite& site, const Type* object) {
  BuiltinRequest request{set, cx.text(site.name.symbol), site.name.loc, object, site.arguments, nullptr};
  if (!site.name.arguments || site.name.arguments->empty())
    return request;
  request.typeArgument = typeOfArgument(cx, site.name.arguments->front());
  if (!request.typeArgument || site.name.arguments->size() != 1) {
    cx.error(site.name.loc, "'{}' takes no template arguments other than one type", request.name);
    return std::nullopt;
  }
  request.typeArgument = asArgument(cx, request.typeArgument);
  return requireComplete(cx, request.typeArgument, site.name.loc) ? std::optional(request) : std::nullopt;
}

const Expr* passBuiltinArgument(Context& cx, const Expr* argument, const BuiltinParameter& parameter) {
  if (parameter.byReference && isBitField(argument))
    return fail(cx, argument->loc, "a bit-field cannot be passed by reference");
  if (parameter.direction != Direction::In)
    return passOut(cx, argument, parameter.type, parameter.direction);
  warnOfTruncation(cx, argument->type, parameter.type, argument->loc);
  return convert(cx, argument, parameter.type);
}

const Expr* makeBuiltinCall(Context& cx, const CallSite& site, const BuiltinRequest& request,
                            const BuiltinMatch& match) {
  const bool isLiteralResult = match.result->isNumeric() && isLiteral(match.result->scalar);
  const size_t first = site.object && !match.isStatic ? 1 : 0;
  const std::span<const Expr*> arguments = cx.arena.array<const Expr*>(first + site.arguments.size());
  if (first != 0)
    arguments[0] = site.object;
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    const Expr* argument = passBuiltinArgument(cx, site.arguments[i], match.parameters[i]);
    if (isError(argument))
      return argument;
    if (!isLiteralResult && hasLiteralType(argument))
      argument = convertScalar(cx, argument, concrete(argument->type->scalar));
    arguments[first + i] = argument;
  }
  if (match.modifiesObject && site.object)
    markModified(cx, site.object);
  if (cx.at.body->function && takesDerivatives(match.builtin))
    cx.at.body->function->takesDerivatives = true;
  auto* call =
      make<BuiltinCallExpr>(cx, site.name.loc, match.result, match.builtin, Exprs(arguments), request.typeArgument);
  call->category = match.category;
  return isLiteralResult ? fold(cx, call) : call;
}

const Expr* callBuiltin(Context& cx, BuiltinSet set, const CallSite& site, const Type* object) {
  const std::optional<BuiltinRequest> request = requestFor(cx, set, site, object);
  if (!request)
    return errorExpr(cx, site.name.loc);
  BuiltinMatch match;
  if (!resolveBuiltin(builtinContext(cx), *request, match)) {
    reportBuiltinMismatch(builtinContext(cx), *request, *cx.at.diagnostics);
    return errorExpr(cx, site.name.loc);
  }
  if (object && !site.object && !match.isStatic)
    return fail(cx, site.name.loc, "the method '{}' needs an object", request->name);
  return makeBuiltinCall(cx, site, *request, match);
}

BuiltinSet methodsNamed(Context& cx, ObjectKind object, Symbol symbol) {
  const auto [slot, isNew] = cx.builtinMethods.try_emplace(u64{indexOf(symbol)} << 8 | static_cast<u8>(object));
  if (isNew)
    slot->second = findBuiltinMethod(object, cx.text(symbol));
  return slot->second;
}

const Expr* callObjectMethod(Context& cx, const Type* type, const CallSite& site) {
  const BuiltinSet set = methodsNamed(cx, type->object, site.name.symbol);
  if (set != BuiltinSet::None)
    return callBuiltin(cx, set, site, type);
  const std::string_view name = cx.text(site.name.symbol);
  return fail(cx, site.name.loc, "'{}' is not a member of '{}'{}", name, spell(type),
              suggestAmong(name, builtinNames(type->object)));
}

// Choosing among a user's overloads

class OverloadChoice {
public:
  OverloadChoice(Context& cx, const CallSite& site) : cx_(cx), site_(site) {}

  /// False after an error in the template arguments.
  bool start() { return resolveTemplateArguments(cx_, site_.name, explicitValues_); }

  void consider(const Link<Overload>* overloads, u32 horizon) {
    for (const auto* link = overloads; link; link = link->next) {
      const Overload& overload = link->value;
      cx_.spend(1, site_.name.loc);
      if (overload.order > horizon)
        continue;
      tried_.push_back(overload);
      if (FunctionInfo* function = signatureOf(overload))
        rank(*function);
    }
  }

  /// Adds the functions of the namespaces in which the arguments' types were declared.
  void considerAssociated() {
    for (const Expr* argument : site_.arguments) {
      const Type* type = argument->type->innermost();
      const Scope* scope = type->record ? type->record->scope : type->enumeration ? type->enumeration->scope : nullptr;
      while (scope && scope->kind != ScopeKind::Namespace)
        scope = scope->parent;
      const Entity* found = scope ? findOwnMember(cx_, scope, site_.name.symbol) : nullptr;
      if (found && found->is(EntityKind::Functions) && found->overloads != visible_)
        consider(found->overloads, noHorizon);
    }
  }

  void considerVisible(const Link<Overload>* overloads, u32 horizon) {
    visible_ = horizon == noHorizon ? overloads : nullptr;
    consider(overloads, horizon);
  }

  bool hasCandidates() const { return !tried_.empty(); }
  ConversionCost cost() const { return bestCost_; }

  const Expr* finish() {
    if (!best_)
      return reportNoMatch();
    if (!rival_)
      return makeCall(cx_, site_, *best_);
    cx_.error(site_.name.loc, "the call to '{}' with {} is ambiguous", best_->name, spellArgumentTypes());
    for (const FunctionInfo* function : {rival_, best_})
      cx_.note(function->loc, "it could be '{}'", spellSignature(*function));
    return errorExpr(cx_, site_.name.loc);
  }

private:
  FunctionInfo* signatureOf(const Overload& overload) {
    if (overload.function)
      return site_.name.arguments ? nullptr : overload.function;
    SmallVector<const Type*, 8> types;
    for (const Expr* argument : site_.arguments)
      types.push_back(hasLiteralType(argument) ? cx_.types.withScalar(argument->type, concrete(argument->type->scalar))
                                               : argument->type);
    return deduceFunction(cx_, *overload.pattern, asSpan(explicitValues_), asSpan(types), site_.name.loc);
  }

  bool countFits(const FunctionInfo& function) const {
    const size_t count = site_.arguments.size();
    return count == function.defaults.size() || (count < function.defaults.size() && function.defaults[count]);
  }

  ConversionCost costOf(const FunctionInfo& function, size_t position) const {
    const Variable& parameter = *function.declaredParameters()[position];
    if (isError(parameter.type))
      return 0;
    if (parameter.modifiers.has(Modifier::GroupShared) && !isGroupShared(site_.arguments[position]))
      return noConversion;
    instantiateIfNeeded(cx_, parameter.type, site_.name.loc);
    spendOnLeaves(cx_, site_.arguments[position]->type, parameter.type, site_.name.loc);
    return argumentCost(site_.arguments[position]->type, parameter.type, parameter.direction, cx_.language());
  }

  /// Between overloads that convert equally well, the higher wins.
  i32 preference(const FunctionInfo& function) const {
    constexpr i32 notTemplate = 1 << 20;
    const bool isConstObject = site_.object && site_.object->category == Category::ConstPlace;
    i32 score = (function.pattern ? specificity(*function.pattern->declaration) : notTemplate) * 4;
    for (size_t i = 0; i < site_.arguments.size(); ++i)
      if (function.declaredParameters()[i]->direction != Direction::In &&
          site_.arguments[i]->category != Category::Place)
        return -notTemplate;
    return score + (function.isConst == isConstObject ? 1 : 0);
  }

  void rank(FunctionInfo& function) {
    if (!countFits(function) || &function == best_)
      return;
    ConversionCost total = 0;
    for (size_t i = 0; i < site_.arguments.size(); ++i) {
      const ConversionCost cost = costOf(function, i);
      if (cost == noConversion)
        return;
      // Promoted types are the same but for their names, where the first argument weighs most.
      total += cost + (site_.arguments[i]->type->promotion == function.declaredParameters()[i]->type->promotion ? 0
                       : i == 0                                                                                 ? 2
                                                                                                                : 1);
    }
    const i32 advantage = total == bestCost_ ? preference(function) - preference(*best_) : total < bestCost_ ? 1 : -1;
    if (advantage == 0)
      rival_ = &function;
    if (advantage > 0) {
      best_ = &function;
      bestCost_ = total;
      rival_ = nullptr;
    }
  }

  std::string spellArgumentTypes() const {
    std::string text;
    for (const Expr* argument : site_.arguments)
      text += (text.empty() ? "" : ", ") + spell(argument->type);
    return "(" + text + ")";
  }

  void explain(const Overload& overload) {
    const FunctionInfo* function = signatureOf(overload);
    if (!function && overload.pattern)
      return cx_.note(overload.pattern->declaration->loc,
                      "tried this template, whose arguments do not fit or cannot be deduced");
    if (!function)
      return cx_.note(overload.function->loc, "tried '{}', which is not a template",
                      spellSignature(*overload.function));
    if (!countFits(*function))
      return cx_.note(function->loc, "tried '{}', which takes {} arguments", spellSignature(*function),
                      site_.arguments.size() < function->defaults.size() ? "more" : "fewer");
    size_t position = 0;
    while (costOf(*function, position) != noConversion)
      ++position;
    cx_.note(function->loc, "tried '{}', but argument {} is '{}'", spellSignature(*function), position + 1,
             spell(site_.arguments[position]->type));
  }

  const Expr* reportNoMatch() {
    constexpr size_t mostNotes = 12;
    cx_.error(site_.name.loc, "no overload of '{}' takes {}", cx_.text(site_.name.symbol), spellArgumentTypes());
    std::ranges::stable_sort(tried_, {}, &Overload::order);
    for (size_t i = 0; i < std::min(tried_.size(), mostNotes); ++i)
      explain(tried_[i]);
    return errorExpr(cx_, site_.name.loc);
  }

  Context& cx_;
  const CallSite& site_;
  TemplateValueList explicitValues_;
  SmallVector<Overload, 8> tried_;
  const Link<Overload>* visible_ = nullptr;
  FunctionInfo* best_ = nullptr;
  FunctionInfo* rival_ = nullptr;
  ConversionCost bestCost_ = noConversion;
};

const Expr* callOverloads(Context& cx, const Link<Overload>* overloads, const CallSite& site) {
  OverloadChoice choice(cx, site);
  if (!choice.start())
    return errorExpr(cx, site.name.loc);
  choice.consider(overloads, noHorizon);
  return choice.finish();
}

bool isMethodSet(const Link<Overload>* overloads) {
  const Overload& first = overloads->value;
  return first.function ? first.function->owner != nullptr : first.pattern->scope->kind == ScopeKind::Record;
}

/// As in DXC, a built-in that takes the arguments wins over a user's functions of its name. Otherwise null.
const Expr* callHidingBuiltin(Context& cx, const CallSite& site) {
  const Entity builtin = findBuiltinInSight(cx, site.name.symbol);
  if (!builtin.is(EntityKind::BuiltinFunctions) || site.name.arguments)
    return nullptr;
  const BuiltinRequest request{builtin.builtins, cx.text(site.name.symbol), site.name.loc, nullptr, site.arguments,
                               nullptr};
  BuiltinMatch match;
  return resolveBuiltin(builtinContext(cx), request, match) ? makeBuiltinCall(cx, site, request, match) : nullptr;
}

bool hasUserTypeArgument(Exprs arguments) {
  return std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) {
    return argument->type->innermost()->record || argument->type->innermost()->enumeration;
  });
}

const Expr* callValue(Context& cx, const Expr* callee, Exprs arguments, SourceLoc loc) {
  const Expr* call = isError(callee) ? callee : callOperator(cx, "()", contentsOf(cx, callee), arguments, loc);
  return call ? call : fail(cx, loc, "a value of type '{}' cannot be called", spell(callee->type));
}

const Expr* callEntity(Context& cx, const Entity& entity, const CallSite& site) {
  if (entity.is(EntityKind::Functions))
    return callOverloads(cx, entity.overloads, site);
  if (entity.is(EntityKind::BuiltinFunctions))
    return callBuiltin(cx, entity.builtins, site, nullptr);
  const Expr* callee = site.object && entity.is(EntityKind::Field) ? accessField(cx, site.object, entity, site.name.loc)
                                                                   : useEntity(cx, entity, site.name);
  return callValue(cx, callee, site.arguments, site.name.loc);
}

const Expr* callFreeFunction(Context& cx, const Entity& entity, const CallSite& site) {
  if (const Expr* call = callHidingBuiltin(cx, site))
    return call;
  OverloadChoice choice(cx, site);
  if (!choice.start())
    return errorExpr(cx, site.name.loc);
  if (entity.is(EntityKind::Functions))
    choice.considerVisible(entity.overloads, cx.at.horizon);
  choice.considerAssociated();

  if (entity.is(EntityKind::Functions) && choice.cost() == noConversion && cx.at.horizon != noHorizon)
    return callOverloads(cx, entity.overloads, site);
  return choice.hasCandidates() ? choice.finish() : callEntity(cx, resolveName(cx, site.name), site);
}

const Expr* callUnqualified(Context& cx, const Entity& entity, const CallSite& site) {
  const bool mayBeAssociated =
      (!entity || entity.is(EntityKind::BuiltinFunctions)) && hasUserTypeArgument(site.arguments);
  if (mayBeAssociated || (entity.is(EntityKind::Functions) && !isMethodSet(entity.overloads)))
    return callFreeFunction(cx, entity, site);
  return callEntity(cx, entity ? entity : resolveName(cx, site.name), site);
}

/// Only a built-in function takes a string as such.
bool checkArguments(Context& cx, const syntax::CallExpr& expr, ExprList& arguments, bool keepsStrings = false) {
  bool ok = true;
  for (const syntax::Expr* argument : expr.arguments) {
    const Expr* value = checkExpr(cx, *argument);
    arguments.push_back(keepsStrings ? value : asCharacters(cx, value));
    ok &= !isError(arguments.back());
  }
  return ok;
}

const Expr* checkNamedCall(Context& cx, const syntax::CallExpr& expr, const syntax::Name& name) {
  Scope* scope = name.scope ? resolveScope(cx, *name.scope) : nullptr;
  if (name.scope && !scope)
    return errorExpr(cx, name.loc);
  const Entity entity = scope ? findMember(cx, scope, name.symbol) : findUnqualified(cx, name.symbol);
  if (entity.isTypeOrNamespace())
    return construct(cx, typeOfEntity(cx, entity, name), expr.arguments, name.loc);
  ExprList arguments;
  if (!checkArguments(cx, expr, arguments, entity.is(EntityKind::BuiltinFunctions)))
    return errorExpr(cx, name.loc);
  const CallSite site{name, asSpan(arguments)};
  if (!scope)
    return callUnqualified(cx, entity, site);
  if (scope->type && scope->type->is(TypeKind::Object))
    return callObjectMethod(cx, scope->type, site);
  if (scope == cx.globalScope && entity.is(EntityKind::Functions))
    return callFreeFunction(cx, entity, site);
  return callEntity(cx, entity ? entity : resolveName(cx, name), site);
}

const Expr* checkMethodCall(Context& cx, const syntax::CallExpr& expr, const syntax::MemberExpr& callee) {
  const Expr* object = contentsOf(cx, checkExpr(cx, *callee.object));
  ExprList arguments;
  if (!checkArguments(cx, expr, arguments) || isError(object))
    return errorExpr(cx, callee.loc);
  const CallSite site{callee.member, asSpan(arguments), object};
  if (object->type->is(TypeKind::Object))
    return callObjectMethod(cx, object->type, site);
  if (object->type->is(TypeKind::Struct))
    return callEntity(cx, resolveMember(cx, object->type, callee.member), site);
  return fail(cx, callee.loc, "'{}' has no method named '{}'", spell(object->type), cx.text(callee.member.symbol));
}

} // namespace

const Expr* checkCall(Context& cx, const syntax::CallExpr& expr) {
  // A call holds lists of arguments and candidates on the stack.
  const Nested nested(cx, expr.loc, 2);
  const syntax::Expr* callee = expr.callee;
  while (const auto* paren = callee->tryAs<syntax::ParenExpr>())
    callee = paren->inner;
  if (const auto* name = callee->tryAs<syntax::NameExpr>())
    return checkNamedCall(cx, expr, name->name);
  if (const auto* member = callee->tryAs<syntax::MemberExpr>())
    return checkMethodCall(cx, expr, *member);
  const Expr* value = checkExpr(cx, *callee);
  ExprList arguments;
  return checkArguments(cx, expr, arguments) ? callValue(cx, value, asSpan(arguments), expr.loc)
                                             : errorExpr(cx, expr.loc);
}

const Expr* callOperator(Context& cx, std::string_view spelling, const Expr* object, Exprs arguments, SourceLoc loc) {
  if (!object->type->is(TypeKind::Struct) || !object->type->record->scope)
    return nullptr;
  const syntax::Name name{cx.intern(std::string("operator").append(spelling)), loc};
  const Entity member = findMember(cx, object->type->record->scope, name.symbol);
  return member.is(EntityKind::Functions) ? callOverloads(cx, member.overloads, {name, arguments, object}) : nullptr;
}

const Expr* callBuiltinMethod(Context& cx, const Expr* object, const syntax::Name& name, Exprs arguments) {
  const BuiltinSet set = methodsNamed(cx, object->type->object, name.symbol);
  return set == BuiltinSet::None ? nullptr : callBuiltin(cx, set, {name, arguments, object}, object->type);
}

} // namespace dxilc::sema
