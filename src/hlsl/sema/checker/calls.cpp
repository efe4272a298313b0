// Calls, and the passing of arguments.

#include "base/spelling.h"
#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/overloads.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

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

const Expr* passGroupShared(Context& cx, const Expr* argument, const Variable& parameter) {
  if (!isGroupShared(argument) || argument->type->plain != parameter.type->plain)
    return fail(cx, argument->loc, "'{}' needs a groupshared variable of type '{}'", parameter.name,
                spell(parameter.type));
  markModified(cx, argument);
  return argument;
}

template <class Node> const Expr* writableCopy(Context& cx, const Expr* place) {
  Node* copy = cx.nodes.make<Node>(place->as<Node>());
  copy->category = Category::Place;
  return copy;
}

/// As in DXC, a method may write to a const struct of the calling function, and the write is seen.
const Expr* unlockForMethod(Context& cx, const Expr* place) {
  const Variable* root = place->category == Category::ConstPlace ? rootVariable(place) : nullptr;
  if (!root || root->global || root->storage > Storage::Parameter || root->name == "this" || !place->type->record ||
      holdsContents(root->type->innermost()))
    return place;
  cx.edit(*root).constantLeaves = nullptr;
  cx.edit(*root).isNotConstant = true;
  switch (place->kind) {
  case ExprKind::Variable: return writableCopy<VariableExpr>(cx, place);
  case ExprKind::Member: return writableCopy<MemberExpr>(cx, place);
  case ExprKind::Index: return writableCopy<IndexExpr>(cx, place);
  default: return place;
  }
}

const Expr* passArgument(Context& cx, const Expr* argument, const FunctionInfo& function, size_t position) {
  const Variable& parameter = *function.declaredParameters()[position];
  if (parameter.modifiers.has(Modifier::GroupShared))
    return passGroupShared(cx, argument, parameter);
  if (find(parameter.attributes, AttributeKind::VkReference) && argument->category == Category::Place)
    markModified(cx, argument);
  if (parameter.direction == Direction::In)
    return passIn(cx, argument, parameter.type);
  return passOut(cx, function.owner ? unlockForMethod(cx, argument) : argument, parameter.type, parameter.direction);
}

const Expr* passDefault(Context& cx, const FunctionInfo& function, size_t position) {
  const Variable& parameter = *function.declaredParameters()[position];
  if (!function.defaults[position].value)
    return fail(cx, parameter.loc, "a call leaves out '{}', which has no default", parameter.name);
  if (parameter.direction != Direction::In)
    return fail(cx, parameter.loc, "a call leaves out '{}', whose default cannot be written to", parameter.name);
  // Only a call that is instantiated instantiates a default.
  if (cx.at.isGeneric)
    return errorExpr(cx, function.loc);
  const Excursion excursion(cx, function.defaults[position].scope);
  cx.at.seesWholeStructs = true;
  const Type* type = parameter.type;
  const syntax::Expr& value = *function.defaults[position].value;
  // An ordinary function's defaults had their warnings where it was declared.
  Diagnostics muted;
  muted.setErrorLimit(Diagnostics::noLimit);
  if (!function.isInstance)
    cx.at.diagnostics = &muted;
  return checkInitializer(cx, value, type, value.loc);
}

const Expr* passThis(Context& cx, const CallSite& site, const FunctionInfo& method) {
  const Expr* object = site.object ? site.object : thisExpr(cx, site.name.loc);
  if (object && isError(object))
    return object;
  if (!object || (object->type != method.owner && distanceToBase(object->type, method.owner) == 0))
    return fail(cx, site.name.loc, "the method '{}' needs an object of type '{}'", method.name, spell(method.owner));
  const bool mayWrite = !method.isConst && (!method.body || method.parameters.front()->isModified);
  object = mayWrite ? unlockForMethod(cx, object) : object;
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
    arguments.push_back(i < site.arguments.size() ? passArgument(cx, site.arguments[i], function, i)
                                                  : passDefault(cx, function, i));
  if (!function.returnType->is(TypeKind::Void) && !requireComplete(cx, function.returnType, loc))
    return errorExpr(cx, loc);
  // A template may return an array here, but traits rely on its being ruled out, as it is in C++ and DXC.
  if (cx.at.diagnostics != &cx.userDiagnostics && function.pattern && function.returnType->is(TypeKind::Array) &&
      !function.resultQualifiers.isReference && isDependent(function.pattern->signature->returnType))
    return fail(cx, loc, "'{}' returns an array", function.name);
  if (function.isInstance && cx.isEvaluated())
    requireBody(cx, function, loc);
  cx.at.body->callees.push_back(&function);
  const Function* callee = &function;
  const Expr* call = make<CallExpr>(cx, loc, function.returnType, callee, Exprs(cx.nodes.copy(arguments)));
  return site.object && !function.hasThis() ? afterObject(cx, site.object, call) : call;
}

// Built-ins

BuiltinContext builtinContext(const Context& cx) { return {cx.types, cx.options.target, cx.language()}; }

/// Nothing after an error.
std::optional<BuiltinRequest> requestFor(Context& cx, BuiltinSet set, const CallSite& site, const Type* object) {
  BuiltinRequest request{set, cx.text(site.name.symbol), site.name.loc, object, site.arguments, nullptr};
  if (!site.name.arguments || site.name.arguments->empty())
    return request;
  if (request.name.ends_with("_pointer_cast")) {
    request.typeArgument =
        applyBuiltinTemplate(cx, objectTemplateOf(cx, ObjectKind::BufferPointer)->builtin, site.name);
    return isError(request.typeArgument) ? std::nullopt : std::optional(request);
  }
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
  const std::span<const Expr*> arguments = cx.nodes.array<const Expr*>(first + site.arguments.size());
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
  const bool isSubscript = cx.text(site.name.symbol) == "operator[]";
  const BuiltinSet set = methodsNamed(cx, type->object, isSubscript ? cx.intern("[]") : site.name.symbol);
  if (set != BuiltinSet::None)
    return callBuiltin(cx, set, site, type);
  const std::string_view name = cx.text(site.name.symbol);
  return fail(cx, site.name.loc, "'{}' is not a member of '{}'{}", name, spell(type),
              Suggestion{std::string(closestSpelling(name, builtinNames(type->object)))});
}

// A user's functions

const Expr* callChosen(Context& cx, OverloadChoice& choice, const CallSite& site) {
  FunctionInfo* function = choice.finish();
  return function ? makeCall(cx, site, *function) : errorExpr(cx, site.name.loc);
}

const Expr* callOverloads(Context& cx, const Entity& functions, const CallSite& site) {
  OverloadChoice choice(cx, site);
  if (!choice.start() || functions.hasUnknownOverloads)
    return errorExpr(cx, site.name.loc);
  choice.consider(functions.overloads);
  return callChosen(cx, choice, site);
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
  if (!resolveBuiltin(builtinContext(cx), request, match))
    return nullptr;
  // Code for older shader models has its own functions of these names.
  const bool isTooNew = isPreview(match.builtin) && !cx.options.target.shaderModel.atLeast(6, 10);
  return isTooNew ? nullptr : makeBuiltinCall(cx, site, request, match);
}

bool hasUserTypeArgument(Exprs arguments) {
  return std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) {
    const Type* type = argument->type->innermost();
    return type->record || type->enumeration;
  });
}

const Expr* callValue(Context& cx, const Expr* callee, Exprs arguments, SourceLoc loc) {
  const Expr* call = isError(callee) ? callee : callOperator(cx, "()", contentsOf(cx, callee), arguments, loc);
  return call ? call : fail(cx, loc, "a value of type '{}' cannot be called", spell(callee->type));
}

const Expr* callEntity(Context& cx, const Entity& entity, const CallSite& site) {
  if (entity.is(EntityKind::Functions))
    return callOverloads(cx, entity, site);
  if (entity.is(EntityKind::BuiltinFunctions))
    return callBuiltin(cx, entity.builtins, site, nullptr);
  const Expr* callee = site.object && entity.is(EntityKind::Field) ? accessField(cx, site.object, entity, site.name.loc)
                                                                   : useEntity(cx, entity, site.name);
  return callValue(cx, callee, site.arguments, site.name.loc);
}

/// A call in a template sees later functions only if its arguments depend on a parameter, and only through their types.
u32 horizonOfArguments(Context& cx, const syntax::Name& name) {
  const Scope& scope = *cx.at.scope;
  if (scope.isGeneric())
    cx.boundSyntax.insert(&name);
  return scope.isSubstituted && !cx.boundSyntax.contains(&name) ? noHorizon : scope.horizon;
}

const Expr* callFreeFunction(Context& cx, const Lookup& found, const CallSite& site, bool followsArguments) {
  if (const Expr* call = callHidingBuiltin(cx, site))
    return call;
  OverloadChoice choice(cx, site);
  if (!choice.start() || found.entity.hasUnknownOverloads)
    return errorExpr(cx, site.name.loc);
  if (found.entity.is(EntityKind::Functions))
    choice.consider(found.entity.overloads);
  if (followsArguments)
    choice.considerAssociated(horizonOfArguments(cx, site.name));
  return choice.hasCandidates() ? callChosen(cx, choice, site)
                                : callEntity(cx, requireFound(cx, found, site.name), site);
}

/// Whether the lookup of an unqualified name leaves room for other functions than it found.
bool mayMeanOthers(const Context& cx, const Entity& entity, const CallSite& site) {
  if (entity.is(EntityKind::BuiltinFunctions))
    return cx.at.scope->isSubstituted || hasUserTypeArgument(site.arguments);
  return !entity || (entity.is(EntityKind::Functions) && !isMethodSet(entity.overloads));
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

/// A call that waits for an instance may still have a mistake between its angle brackets.
const Expr* abandonCall(Context& cx, const syntax::Name& callee) {
  if (TemplateValueList values; cx.at.scope->isDependent)
    resolveTemplateArguments(cx, callee, values);
  return errorExpr(cx, callee.loc);
}

/// Reports a call of members of a template that no instance could make valid, whatever its arguments.
bool rejectHopelessCall(Context& cx, const Entity& methods, const syntax::Name& name) {
  bool hasTemplate = false, hasStatic = false;
  for (const auto* link = methods.overloads; link; link = link->next) {
    hasTemplate |= link->value.pattern != nullptr;
    hasStatic |= !(link->value.pattern ? link->value.pattern->signature : link->value.function)->hasThis();
  }
  if (name.arguments && !hasTemplate)
    cx.error(name.loc, "'{}' is not a template", cx.text(name.symbol));
  else if (!hasStatic && !cx.at.isUnevaluated && !thisExpr(cx, name.loc))
    cx.error(name.loc, "the method '{}' needs an object", cx.text(name.symbol));
  else
    return false;
  return true;
}

const Expr* checkNamedCall(Context& cx, const syntax::CallExpr& expr, const syntax::Name& name) {
  const Lookup found = lookUp(cx, name);
  const Entity& entity = found.entity;
  if (entity.isTypeOrNamespace())
    return construct(cx, resolveNamedType(cx, entity, name).type, expr.arguments, name.loc);
  if (cx.at.scope->isDependent && entity.is(EntityKind::Functions) && !entity.mayGainOverloads &&
      (entity.hasUnknownOverloads || (name.arguments && isMethodSet(entity.overloads))) &&
      rejectHopelessCall(cx, entity, name))
    return errorExpr(cx, name.loc);
  const bool isObject = found.scope && found.scope->type && found.scope->type->is(TypeKind::Object);
  ExprList arguments;
  if (!checkArguments(cx, expr, arguments, entity.is(EntityKind::BuiltinFunctions))) {
    if (found.scope && !isObject)
      requireFound(cx, found, name);
    return abandonCall(cx, name);
  }
  const CallSite site{name, asSpan(arguments)};
  if (isObject)
    return callObjectMethod(cx, found.scope->type, site);
  if (name.scope ? found.scope == cx.globalScope && entity.is(EntityKind::Functions) : mayMeanOthers(cx, entity, site))
    return callFreeFunction(cx, found, site, !name.scope && expr.callee->is<syntax::NameExpr>());
  return callEntity(cx, requireFound(cx, found, name), site);
}

const Expr* checkMethodCall(Context& cx, const syntax::CallExpr& expr, const syntax::MemberExpr& callee) {
  const Expr* object = contentsOf(cx, checkWhole(cx, *callee.object));
  if (cx.observer) [[unlikely]]
    cx.observer->selected(cx, object->type, callee.member);
  const Entity member = object->type->record ? resolveMember(cx, object->type, callee.member) : Entity();
  ExprList arguments;
  if (!checkArguments(cx, expr, arguments) || isError(object))
    return abandonCall(cx, callee.member);
  const CallSite site{callee.member, asSpan(arguments), object};
  if (object->type->is(TypeKind::Object))
    return callObjectMethod(cx, object->type, site);
  if (object->type->is(TypeKind::Struct))
    return callEntity(cx, member, site);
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
  return member.is(EntityKind::Functions) ? callOverloads(cx, member, {name, arguments, object}) : nullptr;
}

const Expr* callBuiltinMethod(Context& cx, const Expr* object, const syntax::Name& name, Exprs arguments) {
  const BuiltinSet set = methodsNamed(cx, object->type->object, name.symbol);
  return set == BuiltinSet::None ? nullptr : callBuiltin(cx, set, {name, arguments, object}, object->type);
}

} // namespace dxilc::sema
