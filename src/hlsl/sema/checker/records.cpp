// Structs and enums.

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

void declareTag(Context& cx, const syntax::Decl& decl, const Type* type) {
  Entity entity = Entity::ofType(type, decl.loc);
  entity.isTag = true;
  declare(cx, decl.name.symbol, entity);
  if (decl.name.symbol == Symbol::Empty)
    cx.unnamedTypes[&decl] = type;
}

/// The scope of an earlier declaration of the same struct or enum, or null.
Scope* findEarlierTag(Context& cx, const syntax::Decl& decl, ScopeKind kind) {
  Scope* owner = decl.name.scope ? resolveScope(cx, *decl.name.scope) : nullptr;
  const Entity* earlier = owner ? findOwnMember(cx, owner, decl.name.symbol) : findInnermost(cx, decl.name.symbol);
  if (earlier && earlier->hidden)
    earlier = earlier->hidden;
  Scope* scope = earlier && earlier->isTag ? membersOf(cx, earlier->type) : nullptr;
  if (scope && scope->kind == kind) {
    if (cx.observer)
      cx.observer->redeclared(earlier->loc, decl.loc);
    return scope;
  }
  if (owner)
    cx.error(decl.loc, "'{}' matches no declaration in '{}'", cx.text(decl.name.symbol), owner->name);
  return nullptr;
}

/// A struct or enum in a template is another type in each instance.
void makeDependent(Context& cx, Scope* scope, const syntax::Decl& decl) {
  const bool isMember = !cx.at.inBlock && decl.name.symbol != Symbol::Empty;
  scope->type = isMember ? dependentMember(cx, cx.at.scope->type, decl.name.symbol) : uniqueDependent(cx);
  // A second definition must not pass for the same type.
  if (membersOf(cx, scope->type))
    scope->type = uniqueDependent(cx);
  termOf(cx, scope->type)->members = scope;
}

/// Builds the data of one struct.
class RecordBuilder {
public:
  RecordBuilder(Context& cx, Scope* scope, size_t mostFields)
      : cx_(cx), scope_(scope), record_(*scope->record), fields_(cx.arena.array<Field>(mostFields)) {}

  void addBase(const syntax::TypeSpec& spec) {
    const Type* base = resolveType(cx_, spec);
    if (isDependent(base) && base == scope_->type)
      return cx_.error(spec.loc, "the type '{}' is incomplete", record_.name);
    scope_->hasUnknownBase |= isDependent(base);
    if (!requireComplete(cx_, base, spec.loc))
      return;
    if (!base->is(TypeKind::Struct))
      return cx_.error(spec.loc, "'{}' cannot be a base: it is not a struct", spell(base));
    if (record_.isInterface)
      return cx_.error(spec.loc, "an interface cannot have a base");
    if (scope_->isGeneric())
      cx_.boundSyntax.insert(&spec);
    if (base->record->scope)
      inherit(base->record->scope, !scope_->isSubstituted || cx_.boundSyntax.contains(&spec));
    if (base->record->isInterface)
      return;
    if (record_.base)
      return cx_.error(spec.loc, "a struct may have only one base that is not an interface");
    record_.base = base;
    account(base, spec.loc);
  }

  void addField(const syntax::VariableDecl& decl) {
    const WrittenType written = resolveWrittenType(cx_, *decl.type);
    Field field{cx_.text(decl.name.symbol),
                applyDimensions(cx_, written, decl.dimensions, decl.loc),
                semanticOf(cx_, decl.annotations),
                decl.loc,
                checkModifiers(cx_, *decl.type, DeclPlace::Field, decl.loc),
                checkPayloadAccess(cx_, decl)};
    field.alias = written.alias;
    if (written.qualifiers.isConst)
      field.modifiers.add(Modifier::Const);
    warnOfPromotion(cx_, field.type, decl.loc);
    field.attributes = checkAttributes(cx_, decl.attributes, AttributeSubject::Field);
    if (field.type->innermost()->is(ObjectClass::Spirv))
      noteRequirements(cx_, field.type, field.attributes);
    rejectBindings(cx_, decl.annotations, true);
    if (!isValidFieldType(field))
      field.type = cx_.types.error();
    checkPayloadField(cx_, record_, field, decl);
    if (!decl.bitWidth)
      unitBits_ = 0;
    else if (!placeBitField(decl, field))
      return;
    Entity entity = Entity::ofType(scope_->type, decl.loc);
    entity.kind = EntityKind::Field;
    entity.field = static_cast<u32>(record_.fields.size());
    declare(cx_, decl.name.symbol, entity);
    append(field);
  }

  /// `struct { ... };` in a struct is a field with no name, whose members are found as if they were the outer struct's.
  void addAnonymous(const syntax::RecordDecl& decl) {
    const Type* type = typeOfDefinition(cx_, decl);
    unitBits_ = 0;
    inherit(membersOf(cx_, type), true);
    append({.type = type, .loc = decl.loc});
  }

private:
  void inherit(Scope* base, bool isBound) {
    cx_.prepend(scope_->bases, base);
    if (isBound)
      cx_.prepend(scope_->boundBases, base);
  }

  void append(const Field& field) {
    fields_[record_.fields.size()] = field;
    record_.fields = fields_.first(record_.fields.size() + 1);
    record_.hasBitFields |= field.bitWidth != 0;
    account(field.type, field.loc);
  }
  bool isValidFieldType(const Field& field) {
    if (!requireComplete(cx_, field.type, field.loc))
      return false;
    if (record_.isInterface)
      cx_.error(field.loc, "an interface cannot have fields");
    else if (field.type->isUnsized)
      cx_.error(field.loc, "an array in a struct needs a size");
    else if (field.type->is(TypeKind::String))
      cx_.error(field.loc, "a field cannot be a string");
    else if (storedType(cx_, field.type) != field.type)
      cx_.error(field.loc, "a field cannot have the type of a literal, which has no size");
    else
      return true;
    return false;
  }

  /// False if the declaration makes no field. Bit-fields share a unit while their types have one size and they fit.
  bool placeBitField(const syntax::VariableDecl& decl, Field& field) {
    const Type* type = field.type;
    const ConstantExpr* written = requireIntegerConstant(cx_, *decl.bitWidth, "the width of a bit-field");
    if (!written || isError(type))
      return true;
    const u64 width = written->components.front().bits;
    const u32 typeBits = type->scalar == Scalar::Bool ? 32 : bitWidth(type->scalar);
    if ((!type->is(TypeKind::Scalar) && !type->is(TypeKind::Enum)) || isFloat(type->scalar))
      cx_.error(decl.loc, "a bit-field must be an integer, not '{}'", spell(type));
    else if (width > typeBits || (width == 0 && !field.name.empty()))
      cx_.error(decl.loc, "the width of a bit-field of '{}' must be from 1 to {}", spell(type), typeBits);
    else if (decl.annotations)
      cx_.error(decl.loc, "a bit-field cannot have a semantic or other annotations");
    // For Vulkan, a unit is a member of one type.
    const bool changesType = cx_.options.target.isVulkan() && unitBits_ != 0 && !record_.fields.empty() &&
                             record_.fields.back().type->plain != type->plain;
    if (width == 0 || unitBits_ != typeBits || changesType || usedBits_ + width > typeBits)
      usedBits_ = 0;
    unitBits_ = typeBits;
    field.bitOffset = static_cast<u8>(usedBits_);
    field.bitWidth = static_cast<u8>(width);
    usedBits_ += field.bitWidth;
    return width != 0;
  }

  void account(const Type* part, SourceLoc loc) {
    record_.hasObjects |= part->hasObjects();
    record_.leafCount += part->leafCount();
    u32 depth = 1;
    for (; part->is(TypeKind::Array); part = part->element)
      ++depth;
    record_.hasBitFields |= part->record && part->record->hasBitFields;
    record_.depth = std::max(record_.depth, depth + (part->record ? part->record->depth : 0));
    if (record_.leafCount > maxLeafCount || record_.depth > maxRecordDepth)
      cx_.userDiagnostics.fatal(loc, "the struct is too {}",
                                record_.depth > maxRecordDepth ? "deeply nested" : "large");
  }

  Context& cx_;
  Scope* scope_;
  Record& record_;
  std::span<Field> fields_;
  u32 unitBits_ = 0;
  u32 usedBits_ = 0;
};

/// Whether the first of the members is a struct with no name, which the next does not use as its type.
bool isAnonymousMember(syntax::List<const syntax::Decl*> members) {
  const syntax::Decl* first = members.front();
  if (!first->is<syntax::RecordDecl>() || first->name.symbol != Symbol::Empty)
    return false;
  const auto* variable = members.size() > 1 ? members[1]->tryAs<syntax::VariableDecl>() : nullptr;
  const auto* alias = members.size() > 1 ? members[1]->tryAs<syntax::TypedefDecl>() : nullptr;
  return (variable ? variable->type->definition : alias ? alias->type->definition : nullptr) != first;
}

/// The bodies of methods see their whole struct, and the whole of the structs around it.
void checkWaitingMethods(Context& cx, size_t first) {
  cx.at.isInRecord = false;
  for (size_t i = first; i < cx.waitingMethods.size(); ++i)
    finishFunction(cx, *cx.waitingMethods[i], *cx.waitingMethods[i]->declaration);
  cx.waitingMethods.resize(first);
}

Scalar underlyingScalar(Context& cx, const syntax::EnumDecl& decl) {
  if (!decl.underlying)
    return Scalar::Int;
  const Type* type = resolveType(cx, *decl.underlying);
  if (type->is(TypeKind::Scalar) && !isFloat(type->scalar))
    return type->scalar;
  if (!isError(type))
    cx.error(decl.underlying->loc, "the underlying type of an enum must be an integer, not '{}'", spell(type));
  return Scalar::Int;
}

void declareEnumerator(Context& cx, const syntax::EnumDecl& decl, Scope* scope, Symbol symbol, const Expr* value) {
  const Entity entity = Entity::ofConstant(value, value->loc);
  const bool isRepeated = findOwnMember(cx, scope, symbol) != nullptr;
  declareIn(cx, scope, symbol, entity);
  if (!decl.isScoped && !isRepeated)
    declare(cx, symbol, entity);
}

void defineUnknownEnumerators(Context& cx, const syntax::EnumDecl& decl, Scope* scope) {
  scope->hasBeenDefined = true;
  for (const syntax::Enumerator& enumerator : decl.enumerators) {
    if (enumerator.value) {
      const Excursion excursion(cx);
      cx.at.scope = scope;
      requireIntegerConstant(cx, *enumerator.value, "the value of an enumerator");
    }
    declareEnumerator(cx, decl, scope, enumerator.name,
                      unknownValue(cx, dependentMember(cx, scope->type, enumerator.name), enumerator.loc));
  }
}

void defineEnumerators(Context& cx, const syntax::EnumDecl& decl, Scope* scope) {
  const Type* type = scope->type;
  scope->hasBeenDefined = true;
  SmallVector<ConstantExpr*, 16> constants;
  SmallVector<Enumerator, 16> enumerators;
  const bool isOpen = !decl.underlying && !decl.isScoped;
  Number next;
  for (const syntax::Enumerator& enumerator : decl.enumerators) {
    if (enumerator.value) {
      const Excursion excursion(cx);
      cx.at.scope = scope;
      if (const ConstantExpr* value = requireIntegerConstant(cx, *enumerator.value, "the value of an enumerator"))
        next = value->components.front();
    }
    const Scalar scalar = isOpen && next.integer() > i64{lowBits(31)} ? Scalar::UInt : type->scalar;
    const Number* value = cx.nodes.make<Number>(convertNumber(next, Scalar::Int64, scalar));
    constants.push_back(make<ConstantExpr>(cx, enumerator.loc, cx.types.scalar(scalar), Numbers(value, 1)));
    declareEnumerator(cx, decl, scope, enumerator.name, constants.back());
    enumerators.push_back({cx.text(enumerator.name), value->integer()});
    next.bits = value->bits + 1;
  }
  scope->enumeration->enumerators = cx.arena.copy(enumerators);
  // With no underlying type written, a plain enum is unsigned unless an enumerator is negative.
  auto isNegative = [](const ConstantExpr* constant) { return constant->components.front().integer() < 0; };
  if (isOpen && std::none_of(constants.begin(), constants.end(), isNegative))
    scope->enumType->scalar = Scalar::UInt;
  auto isInt = [](const ConstantExpr* constant) { return constant->type->scalar == Scalar::Int; };
  scope->enumeration->promotesToInt = isOpen && std::ranges::all_of(constants, isInt);
  // Until the closing brace, enumerators have the underlying type.
  for (ConstantExpr* constant : constants)
    constant->type = type;
}

} // namespace

Scope* makeRecordScope(Context& cx, Scope* parent, std::string_view name, SourceLoc loc) {
  Scope* scope = cx.makeScope(ScopeKind::Record, parent, name);
  scope->record = cx.arena.make<Record>(qualify(cx, parent, name), loc);
  scope->record->scope = scope;
  scope->type = cx.types.intern({.kind = TypeKind::Struct, .record = scope->record});
  return scope;
}

void defineRecord(Context& cx, Scope* scope, const syntax::RecordDecl& decl) {
  const Nested nested(cx, decl.loc, 4);
  const bool isOutermost = !cx.at.isInRecord;
  const size_t firstWaiting = cx.waitingMethods.size();
  const Excursion excursion(cx, scope);
  Record& record = *scope->record;
  cx.at.isInRecord = scope->hasBeenDefined = true;
  scope->declaration = &decl;
  record.loc = decl.loc;
  record.isClass = decl.recordKind == syntax::RecordKind::Class;
  record.isInterface = decl.recordKind == syntax::RecordKind::Interface;
  record.attributes = checkAttributes(cx, decl.attributes, AttributeSubject::Struct);
  cx.spend(decl.members.size(), decl.loc);
  RecordBuilder builder(cx, scope, decl.members.size());
  for (const syntax::TypeSpec* base : decl.bases)
    builder.addBase(*base);
  // The struct is a member of itself only from its opening brace.
  scope->symbol = decl.name.symbol;
  for (size_t i = 0; i < decl.members.size(); ++i) {
    const syntax::Decl* member = decl.members[i];
    const auto* variable = member->tryAs<syntax::VariableDecl>();
    if (variable && !variable->type->modifiers.has(syntax::Modifier::Static))
      builder.addField(*variable);
    else
      checkDeclaration(cx, *member);
    if (isAnonymousMember(decl.members.subspan(i)))
      builder.addAnonymous(member->as<syntax::RecordDecl>());
  }
  record.isComplete = true;

  if (isOutermost)
    checkWaitingMethods(cx, firstWaiting);
}

void defineGenericRecord(Context& cx, const Type* type, const syntax::RecordDecl& decl) {
  Scope* scope = makeRecordScope(cx, cx.at.scope, cx.text(decl.name.symbol), decl.loc);
  scope->type = type;
  termOf(cx, type)->members = scope;
  defineRecord(cx, scope, decl);
}

void declareRecord(Context& cx, const syntax::RecordDecl& decl) {
  Scope* scope = findEarlierTag(cx, decl, ScopeKind::Record);
  if (decl.name.scope && !scope)
    return;
  if (decl.name.scope && scope->isSubstituted && !scope->hasBeenDefined)
    return declareSpecializedRecord(cx, scope, decl);
  if (!scope || (decl.isDefinition && scope->declaration && scope->declaration->isDefinition)) {
    if (decl.name.scope)
      return reportRedefinition(cx, scope->name, decl.loc, scope->record->loc);
    scope = makeRecordScope(cx, cx.at.scope, cx.text(decl.name.symbol), decl.loc);
    if (scope->isDependent)
      makeDependent(cx, scope, decl);
    declareTag(cx, decl, scope->type);
  }
  if (cx.at.inBlock)
    scope->localsBefore = static_cast<u32>(cx.locals.size());
  if (decl.isDefinition || !scope->declaration)
    scope->declaration = &decl;
  // A struct within an instance is checked when it is first needed.
  if (cx.at.scope->isSubstituted && scope->localsBefore == 0 && decl.name.symbol != Symbol::Empty)
    scope->placeIn(cx.makeView(cx.at.scope));
  else if (decl.isDefinition)
    defineRecord(cx, scope, decl);
}

void introduceRecord(Context& cx, const syntax::Name& name) {
  Scope* outer = namespaceAround(cx.at.scope);
  Entity entity = Entity::ofType(makeRecordScope(cx, outer, cx.text(name.symbol), name.loc)->type, name.loc);
  entity.isTag = true;
  declareIn(cx, outer, name.symbol, entity);
  // The template that mentions it must go on seeing it.
  findOwnMember(cx, outer, name.symbol)->order = 0;
}

void declareEnum(Context& cx, const syntax::EnumDecl& decl) {
  Scope* scope = findEarlierTag(cx, decl, ScopeKind::Enum);
  if (!decl.isDefinition && !decl.isScoped && !decl.underlying && !scope)
    cx.error(decl.loc, "an enum with no underlying type cannot be declared before its definition");
  if (!scope || (decl.isDefinition && scope->hasBeenDefined)) {
    const std::string_view name = cx.text(decl.name.symbol);
    scope = cx.makeScope(ScopeKind::Enum, cx.at.scope, name);
    scope->enumeration = cx.arena.make<Enum>(qualify(cx, cx.at.scope, name), decl.isScoped, scope);
    // It is unique, and its scalar may yet change, so it is not interned.
    Type* made = cx.arena.make<Type>(
        Type{.kind = TypeKind::Enum, .scalar = underlyingScalar(cx, decl), .enumeration = scope->enumeration});
    scope->type = made->plain = scope->enumType = made;
    if (scope->isDependent)
      makeDependent(cx, scope, decl);
    declareTag(cx, decl, scope->type);
    if (cx.at.inBlock)
      scope->localsBefore = static_cast<u32>(cx.locals.size());
  }
  if (decl.isDefinition)
    scope->isDependent ? defineUnknownEnumerators(cx, decl, scope) : defineEnumerators(cx, decl, scope);
}

const Type* typeOfDefinition(Context& cx, const syntax::Decl& definition) {
  const auto found = cx.unnamedTypes.find(&definition);
  if (found != cx.unnamedTypes.end())
    return found->second;
  cx.error(definition.loc, "a type cannot be defined here");
  return cx.types.error();
}

void instantiateIfNeeded(Context& cx, const Type* type, SourceLoc loc) {
  const Record* record = type->innermost()->record;
  Scope* scope = record && !record->isComplete ? record->scope : nullptr;
  if (scope && !scope->hasBeenDefined && !scope->isSpecialized &&
      (scope->pattern ? scope->pattern->scope != nullptr : scope->isSubstituted && scope->localsBefore == 0))
    instantiateRecord(cx, scope, loc);
}

bool requireComplete(Context& cx, const Type* type, SourceLoc loc) {
  const Type* inner = type->innermost();
  if (inner->isNumeric() || isError(inner))
    return !isError(inner);
  instantiateIfNeeded(cx, inner, loc);
  if (!inner->is(TypeKind::Void) && (!inner->is(TypeKind::Struct) || inner->record->isComplete))
    return true;
  cx.error(loc, "the type '{}' is incomplete", spell(inner));
  return false;
}

} // namespace dxilc::sema
