// Signatures, redeclarations and bodies.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

Direction directionOf(syntax::Modifiers words) {
  using Word = syntax::Modifier;
  if (words.has(Word::InOut) || (words.has(Word::In) && words.has(Word::Out)) || words.has(Word::GroupShared))
    return Direction::InOut;
  return words.has(Word::Out) ? Direction::Out : Direction::In;
}

std::string_view faultOfParameter(const Variable& parameter) {
  const Type* type = parameter.type->innermost();
  const Modifiers modifiers = parameter.modifiers;
  if (type->is(TypeKind::Object) && classOf(type->object) == ObjectClass::Stream &&
      parameter.direction != Direction::InOut)
    return "a stream needs 'inout'";
  if (type->is(TypeKind::Object) && classOf(type->object) == ObjectClass::Subobject)
    return "a subobject must be a global";
  if (type->record && type->record->isInterface)
    return "a parameter cannot be of an interface type";
  if (type->is(ObjectClass::Patch) && parameter.direction == Direction::Out)
    return "a patch can only be an input";
  if (modifiers.has(Modifier::Uniform) && parameter.direction == Direction::Out)
    return "a parameter that is only an output cannot be uniform";
  const bool isMeshOutput =
      modifiers.has(Modifier::Indices) || modifiers.has(Modifier::Vertices) || modifiers.has(Modifier::Primitives);
  if (isMeshOutput && parameter.direction == Direction::In)
    return "indices, vertices and primitives must be out parameters";
  return modifiers.has(Modifier::Payload) && parameter.direction == Direction::Out ? "a payload cannot be 'out'" : "";
}

/// Assignments, increments and `->` cannot be overloaded.
bool isOverloadable(std::string_view name) {
  const std::string_view op = name.substr(std::string_view("operator").size());
  const bool isComparison = op == "==" || op == "!=" || op == "<=" || op == ">=";
  return isComparison || (!op.ends_with('=') && op != "++" && op != "--" && op != "->");
}

Variable* makeParameter(Context& cx, const syntax::VariableDecl& decl, u32 index) {
  const WrittenType written = resolveWrittenType(cx, *decl.type);
  const Type* type = storedType(cx, applyDimensions(cx, written, decl.dimensions, decl.loc));
  if (type->is(TypeKind::Void) || type->is(TypeKind::String)) {
    cx.error(decl.loc, "a parameter cannot be of type '{}'", spell(type));
    type = cx.types.error();
  }
  Variable* parameter = cx.makeVariable(cx.text(decl.name.symbol), type, decl.loc, index, Storage::Parameter,
                                        directionOf(decl.type->modifiers));
  parameter->alias = written.alias;
  parameter->modifiers = checkModifiers(cx, *decl.type, DeclPlace::Parameter, decl.loc);
  if (written.qualifiers.isConst)
    parameter->modifiers.add(Modifier::Const);
  warnOfPromotion(cx, type, decl.loc);
  if (const std::string_view fault = faultOfParameter(*parameter); !fault.empty())
    cx.error(decl.type->loc, "{}", fault);
  parameter->semantic = semanticOf(cx, decl.annotations, &parameter->semanticLoc);
  parameter->attributes = checkAttributes(cx, decl.attributes, AttributeSubject::Parameter);
  rejectBindings(cx, decl.annotations);
  return parameter;
}

void makeParameters(Context& cx, FunctionInfo& function) {
  const syntax::FunctionDecl& decl = *function.declaration;
  const u32 first = function.hasThis() ? 1 : 0;
  const std::span<const Variable*> parameters = cx.arena.array<const Variable*>(first + decl.parameters.size());
  if (function.hasThis()) {
    Variable* self = cx.makeVariable("this", function.owner, decl.loc, 0U, Storage::Parameter, Direction::InOut);
    if (function.isConst)
      self->modifiers.add(Modifier::Const);
    parameters[0] = self;
  }
  function.defaults = cx.arena.array<DefaultArgument>(decl.parameters.size());
  std::optional<BlockScope> names;
  if (decl.mayNameParameters)
    names.emplace(cx);
  for (u32 i = 0; i < decl.parameters.size(); ++i) {
    Variable* parameter = makeParameter(cx, *decl.parameters[i], first + i);
    parameters[first + i] = parameter;
    if (names)
      declare(cx, decl.parameters[i]->name.symbol, Entity::ofVariable(parameter));
    if (const syntax::Expr* value = decl.parameters[i]->initializer)
      function.defaults[i] = {value, cx.makeView(cx.at.scope)};
  }
  function.parameters = parameters;
}

std::optional<Stage> stageNamedBy(Context& cx, const Attribute& shader) {
  const std::string_view text = shader.arguments.front().text;
  std::vector<std::string_view> names;
  for (u8 index = 0; index <= static_cast<u8>(Stage::Node); ++index) {
    const Stage stage{index};
    if (stage != Stage::Library && names.emplace_back(stageName(stage)) == text)
      return stage;
  }
  cx.error(shader.loc, "'{}' is not a shader stage{}", text, suggestAmong(text, names));
  return std::nullopt;
}

std::optional<Stage> stageOfAttributes(Context& cx, Attributes attributes) {
  std::optional<Stage> stage;
  for (const Attribute& attribute : attributes) {
    const std::optional<Stage> named =
        attribute.kind == AttributeKind::Shader ? stageNamedBy(cx, attribute) : std::nullopt;
    if (named && stage && stage != named)
      cx.error(find(attributes, AttributeKind::Shader)->loc, "a function can be a shader of only one stage");
    else if (named)
      stage = named;
  }
  return stage;
}

/// In a library, an attribute that only one stage has makes an entry point of a function without [shader].
std::optional<Stage> impliedStage(Attributes attributes) {
  static constexpr std::pair<AttributeKind, Stage> implications[] = {
      {AttributeKind::PatchConstantFunc, Stage::Hull},  {AttributeKind::Domain, Stage::Domain},
      {AttributeKind::MaxVertexCount, Stage::Geometry}, {AttributeKind::Instance, Stage::Geometry},
      {AttributeKind::ClipPlanes, Stage::Vertex},       {AttributeKind::EarlyDepthStencil, Stage::Pixel}};
  for (const auto& [kind, stage] : implications)
    if (find(attributes, kind))
      return stage;
  return std::nullopt;
}

/// Reports faults in the defaults once. Each call checks them again, to have a copy of its own.
void checkDefaults(Context& cx, const FunctionInfo& function, const syntax::FunctionDecl& decl) {
  bool followsDefault = false;
  for (size_t i = 0; i < decl.parameters.size(); ++i) {
    const Variable& parameter = *function.declaredParameters()[i];
    if (followsDefault && !function.defaults[i].value)
      cx.error(parameter.loc, "a parameter that follows one with a default needs a default too");
    followsDefault = function.defaults[i].value != nullptr;
    const syntax::Expr* value = decl.parameters[i]->initializer;
    if (!value || (function.isInstance && !function.context->isGeneric()))
      continue;

    const Excursion excursion(cx, function.defaults[i].scope);
    Body unused;
    cx.at.body = &unused;
    cx.at.seesWholeStructs = cx.at.isRehearsal = true;
    cx.at.isGeneric = cx.at.scope->isDependent;
    const Type* type = parameter.type;
    cx.edit(parameter).initializer = checkInitializer(cx, *value, type, parameter.loc);
  }
}

bool haveSameSignature(const Overload& a, const Overload& b) {
  if (a.pattern && b.pattern)
    return redeclaresTemplate(*a.pattern, b.pattern->primary.parameterTypes, *b.pattern->signature);
  return a.function && b.function && sameParameters(*a.function, *b.function);
}

const FunctionInfo& functionOf(const Overload& overload) {
  return overload.pattern ? *overload.pattern->signature : *overload.function;
}

/// A namespace cannot have a function of its own beside a like one that a using-declaration brings.
void rejectClashes(Context& cx, const Entity& functions, const Overload& added, SourceLoc loc) {
  const Scope* here = cx.at.scope;
  const bool isOwn = functionOf(added).scope == here;
  if (cx.at.inBlock || here->kind != ScopeKind::Namespace || (isOwn && !functions.isForeign))
    return;
  for (const auto* link = functions.overloads; link; link = link->next, ++cx.steps)
    if ((functionOf(link->value).scope == here) != isOwn && haveSameSignature(link->value, added)) {
      cx.error(loc, "a using-declaration and this namespace both supply '{}'", spellSignature(functionOf(added)));
      return cx.note(functionOf(link->value).loc, "the other is declared here");
    }
}

FunctionInfo* findRedeclared(Context& cx, const Entity* entity, const FunctionInfo& function) {
  if (!entity || !entity->is(EntityKind::Functions))
    return nullptr;
  for (const auto* link = entity->overloads; link; link = link->next, ++cx.steps)
    if (link->value.function && link->value.function->scope == function.scope &&
        sameParameters(*link->value.function, function))
      return link->value.function;
  return nullptr;
}

bool repeatsDefault(const FunctionInfo& earlier, const FunctionInfo& later) {
  for (size_t i = 0; i < later.defaults.size(); ++i)
    if (earlier.defaults[i].value && later.defaults[i].value)
      return true;
  return false;
}

bool checkRedeclaration(Context& cx, const FunctionInfo& earlier, const FunctionInfo& later) {
  const bool isKnown = !isError(earlier.returnType) && !isError(later.returnType);
  if (isKnown && earlier.returnType->plain != later.returnType->plain)
    cx.error(later.loc, "overloads of '{}' cannot differ only in their result", later.name);
  else if ((earlier.declaration->body && later.declaration->body) || (later.owner && !later.declaration->name.scope))
    cx.error(later.loc, "'{}' is already defined", later.name);
  else if (repeatsDefault(earlier, later))
    cx.error(later.loc, "a default argument of '{}' is given again", later.name);
  else
    return true;
  cx.note(earlier.loc, "it was first declared here");
  return false;
}

/// The function that a declaration stands for, or null after an error.
FunctionInfo* enterFunction(Context& cx, const syntax::FunctionDecl& decl, Scope* scope) {
  FunctionInfo* function = makeFunction(cx, decl, scope);
  if (FunctionInfo* earlier = findRedeclared(cx, findOwnMember(cx, scope, decl.name.symbol), *function)) {
    if (!checkRedeclaration(cx, *earlier, *function))
      return nullptr;
    mergeFunction(cx, *earlier, *function);
    return earlier;
  }
  if (decl.name.scope) {
    cx.error(decl.loc, "'{}' matches no declaration in '{}'", spellSignature(*function), scope->name);
    return nullptr;
  }
  addOverload(cx, decl.name.symbol, decl.loc, {function, nullptr, 0});
  if (!function->isInstance && !scope->isDependent)
    listFunction(cx, *function);
  return function;
}

} // namespace

FunctionInfo* makeFunction(Context& cx, const syntax::FunctionDecl& decl, Scope* owner) {
  auto* function = cx.arena.make<FunctionInfo>();
  function->name = cx.text(decl.name.symbol);
  function->scope = function->home = owner;
  function->loc = decl.loc;
  function->declaration = &decl;
  function->context = cx.at.scope;
  function->owner = owner->kind == ScopeKind::Record ? owner->type : nullptr;
  function->isInstance = cx.at.scope->isInTemplate() && owner->localsBefore == 0;
  function->isConst = decl.isConst;
  function->attributes = checkAttributes(cx, decl.attributes, AttributeSubject::Function);

  function->modifiers = checkModifiers(cx, *decl.returnType, DeclPlace::Function, decl.loc);
  function->stage = stageOfAttributes(cx, function->attributes);
  if (!function->stage && !function->attributes.empty() && cx.options.target.stage == Stage::Library &&
      !function->modifiers.has(Modifier::Static))
    function->stage = impliedStage(function->attributes);
  if (function->owner && decl.body && !decl.name.scope)
    function->modifiers.add(Modifier::Inline);
  const WrittenType result = resolveWrittenType(cx, *decl.returnType);
  function->returnType = storedType(cx, applyDimensions(cx, result, decl.returnDimensions, decl.loc));
  function->resultQualifiers = result.qualifiers;
  function->semantic = semanticOf(cx, decl.annotations, &function->semanticLoc);
  if (decl.returnType->definition)
    cx.error(decl.loc, "a function's result must name a type that is defined before it");
  rejectBindings(cx, decl.annotations);
  if (decl.isConst && !function->hasThis())
    cx.error(decl.loc, "only a method that is not static can be const");
  if (function->returnType->is(TypeKind::String))
    cx.error(decl.loc, "a function cannot return a string");
  if (decl.isConversion)
    cx.error(decl.loc, "HLSL has no conversion operators");
  else if (decl.isOperator && !function->owner)
    cx.error(decl.loc, "an operator must be a member of a struct");
  else if (decl.isOperator && !isOverloadable(function->name))
    cx.error(decl.loc, "'{}' cannot be overloaded", function->name);
  makeParameters(cx, *function);
  const bool keepsCalls =
      function->modifiers.has(Modifier::Export) || find(function->attributes, AttributeKind::NoInline);
  for (const Variable* parameter : function->parameters)
    if (keepsCalls && parameter->modifiers.has(Modifier::GroupShared))
      cx.error(parameter->loc, "a function that is exported or [noinline] cannot have a groupshared parameter");
  return function;
}

bool sameParameters(const FunctionInfo& a, const FunctionInfo& b) {
  const auto left = a.declaredParameters();
  const auto right = b.declaredParameters();
  return a.isConst == b.isConst &&
         std::equal(left.begin(), left.end(), right.begin(), right.end(), [](const Variable* x, const Variable* y) {
           return x->type->plain == y->type->plain && x->type->promotion == y->type->promotion &&
                  (x->direction == Direction::In) == (y->direction == Direction::In) &&
                  x->modifiers.has(Modifier::GroupShared) == y->modifiers.has(Modifier::GroupShared);
         });
}

void addOverload(Context& cx, Symbol symbol, SourceLoc loc, Overload overload, bool isForeign) {
  overload.order = cx.declarationCount + 1;
  // A call of a member of a template is checked where it is written only if it is static and leaves no choice.
  const bool isInTemplate = cx.at.scope->isDependent && !cx.at.inBlock;
  if (Entity* earlier = findInnermost(cx, symbol); earlier && earlier->is(EntityKind::Functions)) {
    rejectClashes(cx, *earlier, overload, loc);
    ++cx.declarationCount;
    earlier->hasUnknownOverloads |= isInTemplate;
    earlier->isForeign |= isForeign;
    return cx.prepend(earlier->overloads, overload);
  }
  Entity entity = Entity::of(EntityKind::Functions, loc);
  entity.overloads = cx.arena.make<Link<Overload>>(overload, nullptr);
  entity.isForeign = isForeign;
  const auto isUnknown = [](const Variable* parameter) { return isError(parameter->type); };
  entity.hasUnknownOverloads =
      isInTemplate && (overload.pattern || overload.function->hasThis() ||
                       std::ranges::any_of(overload.function->declaredParameters(), isUnknown));
  declare(cx, symbol, entity);
}

void useOverload(Context& cx, Symbol symbol, SourceLoc loc, Overload overload) {
  const Entity* earlier = findInnermost(cx, symbol);
  for (const auto* link = earlier && earlier->is(EntityKind::Functions) ? earlier->overloads : nullptr; link;
       link = link->next, ++cx.steps)
    if (link->value.function == overload.function && link->value.pattern == overload.pattern)
      return;
  addOverload(cx, symbol, loc, overload, true);
}

void mergeFunction(Context& cx, FunctionInfo& function, const FunctionInfo& later) {
  if (cx.observer)
    cx.observer->redeclared(function.loc, later.loc);
  for (size_t i = 0; i < function.defaults.size(); ++i)
    if (later.defaults[i].value)
      function.defaults[i] = later.defaults[i];
  const bool isTooLate = function.body && !later.declaration->body && !later.attributes.empty();
  if (isTooLate) {
    cx.warning(Warning::Unnamed, later.attributes.front().loc,
               "'{}' is already defined, so these attributes are ignored", function.name);
  } else if (!later.attributes.empty()) {
    SmallVector<Attribute, 8> attributes(later.attributes.begin(), later.attributes.end());
    for (const Attribute& attribute : function.attributes)
      if (!find(later.attributes, attribute.kind))
        attributes.push_back(attribute);
    function.attributes = cx.arena.copy(attributes);
  }
  function.stage = later.stage && !isTooLate ? later.stage : function.stage;
  // The declaration in the struct says whether a method is static.
  Modifiers ignored;
  if (function.owner)
    ignored.add(Modifier::Static);
  function.modifiers.bits |= later.modifiers.bits & ~ignored.bits;
  if (!later.declaration->body)
    return;
  function.declaration = later.declaration;
  function.context = later.context;
  function.loc = later.loc;
  function.returnType = later.returnType;
  if (!later.semantic.empty()) {
    function.semantic = later.semantic;
    function.semanticLoc = later.semanticLoc;
  }
  SmallVector<const Variable*, 8> parameters(later.declaredParameters().begin(), later.declaredParameters().end());
  if (function.hasThis())
    parameters.insert(parameters.begin(), function.parameters.front());
  function.parameters = cx.arena.copy(parameters);
  for (u32 i = 0; i < function.parameters.size(); ++i)
    cx.edit(*function.parameters[i]).index = i;
}

void listFunction(Context& cx, FunctionInfo& function) {
  function.isListed = true;
  function.index = static_cast<u32>(cx.program.functions.size());
  cx.program.functions.push_back(&function);
  cx.functions.push_back(&function);
}

void declareFunction(Context& cx, const syntax::FunctionDecl& decl) {
  Scope* scope = decl.name.scope ? resolveScope(cx, *decl.name.scope) : cx.at.scope;
  if (!scope)
    return;
  if (cx.at.inBlock && decl.body)
    return cx.error(decl.loc, "a function cannot be defined inside another");
  if (decl.name.scope && !encloses(cx.at.scope, scope))
    return cx.error(decl.loc, "a member of '{}' cannot be defined in '{}'", scope->name, cx.at.scope->name);
  // A function that a block declares belongs to the namespace, and a template may not know its types yet.
  if (cx.at.inBlock && scope->isDependent)
    return declare(cx, decl.name.symbol, Entity::ofConstant(errorExpr(cx, decl.loc), decl.loc));
  scope = cx.at.inBlock ? namespaceAround(scope) : scope;
  const Excursion excursion(cx, scope);
  if (FunctionInfo* function = enterFunction(cx, decl, scope))
    finishFunction(cx, *function, decl);
}

void finishFunction(Context& cx, FunctionInfo& function, const syntax::FunctionDecl& decl) {
  if (cx.at.isInRecord)
    return cx.waitingMethods.push_back(&function);
  checkDefaults(cx, function, decl);
  if (decl.body && (!function.isInstance || function.context->isGeneric()))
    checkBody(cx, function);
}

void checkBody(Context& cx, FunctionInfo& function) {
  const syntax::FunctionDecl& decl = *function.declaration;
  const Excursion excursion(cx, function.context);
  const BlockScope block(cx);
  Body body{&function, static_cast<u32>(function.parameters.size())};
  cx.at.body = &body;
  cx.at.seesWholeStructs = true;
  cx.at.isGeneric = function.context->isDependent;
  if (!function.returnType->is(TypeKind::Void) && !isError(function.returnType) &&
      !requireComplete(cx, function.returnType, decl.loc))
    function.returnType = cx.types.error();
  for (size_t i = 0; i < decl.parameters.size(); ++i) {
    Variable* parameter = &cx.edit(*function.declaredParameters()[i]);
    if (!isError(parameter->type) && !requireComplete(cx, parameter->type, parameter->loc))
      parameter->type = cx.types.error();
    if (parameter->direction == Direction::Out && parameter->type->is(TypeKind::Scalar) && !function.isInstance &&
        !find(parameter->attributes, AttributeKind::MaybeUnused))
      body.outParameters.track(*parameter);
    declare(cx, decl.parameters[i]->name.symbol, Entity::ofVariable(parameter));
  }
  const u32 errors = cx.at.diagnostics->errorCount();
  function.bodyOrder = ++cx.declarationCount;
  function.body = checkFunctionBlock(cx, *decl.body);
  function.end = decl.body->end;
  function.variableCount = body.variableCount;
  function.usedGlobals = sortedUses(cx, body.usedGlobals);
  function.callees = sortedUses(cx, body.callees);
  const bool isFaulty = cx.at.diagnostics->errorCount() != errors;
  if (!isFaulty)
    warnOfUnusedLocals(cx);
  if (cx.at.isGeneric && isFaulty)
    cx.faultyBodies.insert(&decl);
  else if (!cx.at.isGeneric && !isFaulty)
    checkFlow(cx, function);
}

std::string spellSignature(const FunctionInfo& function) {
  std::string parameters;
  for (const Variable* parameter : function.declaredParameters()) {
    parameters += parameters.empty() ? "" : ", ";
    parameters += parameter->direction == Direction::In    ? ""
                  : parameter->direction == Direction::Out ? "out "
                                                           : "inout ";
    parameters += spell(parameter->type);
  }
  return spell(function.returnType) + " " + std::string(function.name) + "(" + parameters + ")";
}

} // namespace dxilc::sema
