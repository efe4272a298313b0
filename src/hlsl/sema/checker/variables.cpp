// Global, static and local variables.

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/dxc_habits.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

using Word = syntax::Modifier;

Storage storageOf(const Context& cx, const Type* type, Modifiers modifiers) {
  if (type->is(TypeKind::Object) && classOf(type->object) == ObjectClass::Subobject)
    return Storage::Subobject;
  if (modifiers.has(Modifier::GroupShared))
    return Storage::GroupShared;
  if (modifiers.has(Modifier::Static))
    return Storage::Static;
  return cx.at.inBlock ? Storage::Local : Storage::Uniform;
}

Variable::Global* addGlobal(Context& cx, Variable& variable) {
  const BufferBlock* buffer = variable.storage == Storage::Uniform ? cx.at.buffer : nullptr;
  auto* global = cx.arena.make<Variable::Global>(qualify(cx, cx.at.scope, variable.name));
  if (buffer)
    global->qualifiedName = dxc::nameInBuffer(cx, *buffer, global->qualifiedName);
  global->buffer = buffer;
  global->owner = cx.at.inBlock ? cx.at.body->function : nullptr;
  variable.global = global;
  return global;
}

/// A global is listed after its initialiser is checked, which may instantiate others that it needs first.
void listGlobal(Context& cx, Variable& variable) {
  if (cx.at.scope->isDependent)
    return;
  variable.index = static_cast<u32>(cx.program.globals.size());
  cx.program.globals.push_back(&variable);
}

void setInitializer(Context& cx, Variable& variable, const Expr* value) {
  variable.initializer = value;
  variable.isNotConstant = false;
  const bool isFixed = variable.modifiers.has(Modifier::Const) && variable.storage != Storage::Uniform;
  if (!isFixed || !variable.type->isNumeric() || variable.type->components() != 1)
    return;
  // A constant scalar is replaced where it is used, so later phases never see it.
  if (!isFloat(variable.type->scalar))
    variable.initializer = fold(cx, value);
  if (const auto* constant = variable.initializer->tryAs<ConstantExpr>())
    variable.constantLeaves = constant->components.data();
}

void initialize(Context& cx, Variable& variable, const syntax::VariableDecl& decl, const Expr* deduced) {
  if (variable.storage == Storage::Subobject)
    variable.initializer = checkSubobjectInitializer(cx, *decl.initializer, variable.type);
  else
    setInitializer(cx, variable, deduced ? deduced : checkInitializer(cx, *decl.initializer, variable.type, decl.loc));
}

/// Checks an initialiser with a body of its own, which collects what it uses.
class GlobalInitializer {
public:
  explicit GlobalInitializer(Context& cx) : cx_(cx), outer_(cx.at.body) {
    body_.function = cx.at.inBlock ? outer_->function : nullptr;
    cx.at.body = &body_;
  }
  GlobalInitializer(const GlobalInitializer&) = delete;
  GlobalInitializer& operator=(const GlobalInitializer&) = delete;
  ~GlobalInitializer() { cx_.at.body = outer_; }

  void finish(Variable& variable) {
    Variable::Global& global = *cx_.arena.make<Variable::Global>(*variable.global);
    variable.global = &global;
    body_.usedGlobals.insert(body_.usedGlobals.end(), global.usedGlobals.begin(), global.usedGlobals.end());
    body_.callees.insert(body_.callees.end(), global.callees.begin(), global.callees.end());
    global.usedGlobals = sortedUses(cx_, body_.usedGlobals);
    global.callees = sortedUses(cx_, body_.callees);
    if (!global.owner)
      return;
    outer_->usedGlobals.insert(outer_->usedGlobals.end(), global.usedGlobals.begin(), global.usedGlobals.end());
    outer_->callees.insert(outer_->callees.end(), global.callees.begin(), global.callees.end());
  }

private:
  Context& cx_;
  Body* outer_;
  Body body_;
};

/// Why the variable cannot have its type, or nothing.
std::string_view faultOfVariable(const Context& cx, const Variable& variable, const syntax::VariableDecl& decl) {
  const Type* type = variable.type;
  const bool isUniform = variable.storage == Storage::Uniform;
  if (type->isUnsized && !decl.initializer && !(isUniform && type->innermost()->isResource()))
    return "an array needs a size or an initialiser, unless it is a global array of resources";
  if (variable.storage == Storage::GroupShared && cx.at.scope->kind == ScopeKind::Record)
    return "a member cannot be groupshared";
  if (variable.storage == Storage::Subobject && (cx.at.inBlock || !decl.initializer))
    return "a subobject must be a global with an initialiser";
  if (type->record && type->record->isInterface)
    return "an interface has no values";
  if (isUniform && type->is(TypeKind::Array) && holdsContents(type->innermost()) &&
      type->innermost()->element->hasObjects())
    return "the contents of an array of buffers cannot hold objects";
  if (isUniform && type->hasObjects() && containsType(type, isOpaqueState))
    return "a global that is not static cannot hold such an object";
  if (variable.storage == Storage::GroupShared && type->hasObjects() && containsType(type, isOpaqueState))
    return "groupshared memory cannot hold such an object";
  if (isUniform && cx.options.target.shaderModel.atLeast(6, 9) && containsType(type, isLongVector))
    return "a constant buffer cannot hold a vector of more than four components";
  return {};
}

const Expr* deduceAuto(Context& cx, const syntax::VariableDecl& decl) {
  if (!decl.initializer || decl.initializer->is<syntax::InitListExpr>() || !decl.dimensions.empty())
    return fail(cx, decl.loc, "'auto' needs an expression to take its type from");
  if (!cx.since(Language::Hlsl202x))
    cx.warning(Warning::Cxx11Extensions, decl.type->loc, "'auto' is an extension from HLSL 202x");
  const Expr* value = settle(cx, checkExpr(cx, *decl.initializer));
  const Type* type = value->type;
  const bool isUnnamed = type->is(TypeKind::Object) && (classOf(type->object) == ObjectClass::Heap ||
                                                        classOf(type->object) == ObjectClass::Subobject);
  return isUnnamed || type->is(TypeKind::String) ? fail(cx, decl.loc, "'auto' cannot stand for '{}'", spell(type))
                                                 : value;
}

/// `RayQuery<0> q = RayQuery<0>();` says no more than `RayQuery<0> q;`.
bool makesNewQuery(const Variable& variable, const syntax::Expr& initializer) {
  const auto* constructor = initializer.tryAs<syntax::ConstructExpr>();
  return variable.type->is(ObjectKind::RayQuery) && constructor && constructor->arguments.empty();
}

void declareString(Context& cx, const syntax::VariableDecl& decl) {
  if (cx.at.inBlock || cx.at.scope != cx.globalScope)
    cx.error(decl.loc, "a string must be declared at the top level");
  const Type* type = cx.types.string();
  const Expr* text = decl.initializer ? checkInitializer(cx, *decl.initializer, type, decl.loc)
                                      : make<StringExpr>(cx, decl.loc, type, std::string_view());
  declare(cx, decl.name.symbol, Entity::ofConstant(text, decl.loc));
}

void declareEffectObject(Context& cx, const syntax::VariableDecl& decl, Variable& variable) {
  cx.warning(Warning::EffectsSyntax, decl.loc, "the effect object '{}' is ignored", variable.name);
  variable.storage = Storage::Builtin;
  declare(cx, decl.name.symbol, Entity::ofVariable(&variable));
}

void defineQualified(Context& cx, const syntax::VariableDecl& decl) {
  const Lookup found = lookUp(cx, decl.name);
  const Entity entity = requireFound(cx, found, decl.name);
  if (!entity)
    return;
  if (!entity.is(EntityKind::Variable) || !entity.variable->global)
    return cx.error(decl.loc, "'{}' is not a static member", cx.text(decl.name.symbol));
  // One instance of a template may have an initialiser of its own.
  if (decl.initializer && entity.variable->initializer && !found.scope->isSubstituted)
    return cx.error(decl.loc, "'{}' already has an initialiser", entity.variable->name);
  const Excursion excursion(cx, cx.makeView(found.scope));
  defineStaticMember(cx, *entity.variable, decl);
}

/// The name of a variable template goes on meaning the template.
bool isTemplated(const Context& cx) { return !cx.at.inBlock && cx.at.scope->kind == ScopeKind::TemplateParameters; }

/// Whether a variable in a template as it was written may be a constant, or have a size, that only an instance knows.
bool isUnknownConstant(const Variable& variable) {
  const bool isConstant = variable.modifiers.has(Modifier::Const) && variable.type->innermost()->isNumeric();
  return variable.initializer ? isError(variable.initializer) && (isConstant || variable.type->is(TypeKind::Array))
                              : isConstant && variable.storage == Storage::Static;
}

void finishGlobal(Context& cx, const syntax::VariableDecl& decl, Variable& variable, const Expr* deduced) {
  Variable::Global& global = *addGlobal(cx, variable);
  bindGlobal(cx, decl, variable, global);
  // Within a buffer an initialiser is a default for tools, which decompiled shaders often have.
  const bool isLooseUniform = variable.storage == Storage::Uniform && !variable.global->buffer &&
                              !find(variable.attributes, AttributeKind::VkConstantId);
  if (decl.initializer && (isLooseUniform || variable.storage == Storage::GroupShared) && !variable.type->hasObjects())
    cx.warning(Warning::Remark, decl.loc, "the initialiser of '{}' is ignored, because it is not static",
               variable.name);
  if (decl.initializer)
    initialize(cx, variable, decl, deduced);
  else if (variable.storage == Storage::Static && cx.at.scope->kind == ScopeKind::Record && !cx.at.inBlock &&
           cx.at.scope->isSubstituted)
    cx.unusedMembers[&variable] = {&variable, &decl, cx.at.scope};
  if (cx.options.target.isVulkan())
    checkVulkanGlobal(cx, decl, variable, global);
  listGlobal(cx, variable);
}

/// Declares the name, so that the initialiser sees it. Null if nothing is left of the variable at run time.
Variable* introduce(Context& cx, const syntax::VariableDecl& decl, const Expr* deduced, bool isStatic) {
  WrittenType written = deduced ? WrittenType{deduced->type} : resolveWrittenType(cx, *decl.type);
  written.type = storedType(cx, written.type);
  Variable* variable =
      cx.makeVariable(cx.text(decl.name.symbol), applyDimensions(cx, written, decl.dimensions, decl.loc), decl.loc);
  variable->alias = written.alias;
  variable->modifiers = checkModifiers(cx, *decl.type, cx.at.inBlock ? DeclPlace::Local : DeclPlace::Global, decl.loc);
  if (written.qualifiers.isConst)
    variable->modifiers.add(Modifier::Const);
  if (isStatic)
    variable->modifiers.add(Modifier::Static);
  warnOfPromotion(cx, variable->type, decl.loc);
  variable->storage = storageOf(cx, variable->type, variable->modifiers);
  if (variable->storage == Storage::Uniform)
    variable->type = dxc::typeOfUniform(cx, variable->type);
  variable->semantic = semanticOf(cx, decl.annotations);
  variable->attributes =
      checkAttributes(cx, decl.attributes, cx.at.inBlock ? AttributeSubject::Other : AttributeSubject::Global);
  noteRequirements(cx, variable->type, variable->attributes);
  if (variable->type->is(TypeKind::String))
    return declareString(cx, decl), nullptr;
  if (variable->type->innermost()->is(ObjectKind::EffectObject))
    return declareEffectObject(cx, decl, *variable), nullptr;
  // A static member may be of its own struct, so its type need only be complete where it is used.
  const bool isOnlyDeclared = !decl.initializer && !cx.at.inBlock && cx.at.scope->kind == ScopeKind::Record &&
                              variable->type->innermost()->record;
  if (!isOnlyDeclared && !requireComplete(cx, variable->type, decl.loc))
    variable->type = cx.types.error();
  else if (const std::string_view fault = faultOfVariable(cx, *variable, decl); !fault.empty())
    cx.error(decl.loc, "'{}' cannot be declared as '{}': {}", variable->name, spell(variable->type), fault);
  if (!isTemplated(cx))
    declare(cx, decl.name.symbol, Entity::ofVariable(variable));
  return variable;
}

} // namespace

Variable* declareVariable(Context& cx, const syntax::VariableDecl& decl, bool isStatic) {
  if (decl.bitWidth)
    cx.error(decl.loc, "only a field can have a width in bits");
  if (decl.name.scope && !isTemplated(cx))
    return defineQualified(cx, decl), nullptr;
  std::optional<GlobalInitializer> uses;
  if (!cx.at.inBlock || decl.type->modifiers.has(Word::Static))
    uses.emplace(cx);
  const Expr* deduced = isAuto(cx, *decl.type) ? deduceAuto(cx, decl) : nullptr;
  Variable* variable = introduce(cx, decl, deduced, isStatic);
  if (variable && uses) {
    finishGlobal(cx, decl, *variable, deduced);
    uses->finish(*variable);
  } else if (variable) {
    variable->index = cx.at.body->variableCount++;
    watchLocal(cx, *variable);
    rejectBindings(cx, decl.annotations);
    if (!variable->semantic.empty())
      cx.error(decl.loc, "a local variable cannot have a semantic");
    if (decl.initializer && !makesNewQuery(*variable, *decl.initializer))
      initialize(cx, *variable, decl, deduced);
  }
  if (variable && cx.at.scope->isDependent && isUnknownConstant(*variable))
    variable->type = cx.types.error();
  return variable;
}

void defineStaticMember(Context& cx, Variable& variable, const syntax::VariableDecl& decl) {
  if ((!isError(variable.type) && !requireComplete(cx, variable.type, decl.loc)) || !decl.initializer)
    return;
  GlobalInitializer uses(cx);
  initialize(cx, variable, decl, nullptr);
  uses.finish(variable);
}

} // namespace dxilc::sema
