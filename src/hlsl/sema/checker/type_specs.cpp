// From types as written to types.

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

using Word = syntax::Modifier;

constexpr u32 maxArrayDimensions = 256;

template <class... Args>
const Type* badType(Context& cx, SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
  cx.error(loc, pattern, std::forward<Args>(args)...);
  return cx.types.error();
}

const Type* applyCaveat(Context& cx, const Entity& entity, const syntax::Name& name) {
  const std::string_view text = cx.text(name.symbol);
  switch (entity.caveat) {
  case TypeCaveat::Needs2018: return badType(cx, name.loc, "'{}' needs HLSL 2018 or later", text);
  case TypeCaveat::Needs16Bit: return badType(cx, name.loc, "'{}' needs -enable-16bit-types", text);
  case TypeCaveat::Auto: return badType(cx, name.loc, "'auto' can only be the type of a variable with an initialiser");
  default: return entity.type;
  }
}

/// Changes the type under any array dimensions.
template <class Change> const Type* changeInnermost(Context& cx, const Type* type, Change change) {
  if (type->is(TypeKind::Array))
    return cx.types.withElement(type, changeInnermost(cx, type->element, change));
  Type changed = *type;
  change(changed);
  return cx.types.intern(changed);
}

const Type* applyUnsigned(Context& cx, const Type* type, SourceLoc loc) {
  if (!type->isNumeric() || type->is(TypeKind::Enum) || !isInteger(type->scalar))
    return badType(cx, loc, "'{}' cannot be unsigned", spell(type));
  // Each unsigned type follows its signed one.
  return isSignedInteger(type->scalar)
             ? cx.types.withScalar(type, Scalar{static_cast<u8>(static_cast<u8>(type->scalar) + 1)})
             : type;
}

const Type* applyNorm(Context& cx, const Type* type, const syntax::TypeSpec& spec) {
  const Type* inner = type->innermost();
  if (!inner->isNumeric() || !isFloat(inner->scalar))
    return badType(cx, spec.loc, "snorm and unorm apply only to floating-point types, not '{}'", spell(type));
  const Norm norm = spec.modifiers.has(Word::Snorm) ? Norm::Signed : Norm::Unsigned;
  return changeInnermost(cx, type, [&](Type& changed) { changed.norm = norm; });
}

const Type* applyOrientation(Context& cx, const Type* type, bool isRowMajor, SourceLoc loc) {
  if (!type->is(TypeKind::Matrix))
    return badType(cx, loc, "'{}' applies only to a matrix, not '{}'", isRowMajor ? "row_major" : "column_major",
                   spell(type));
  const Orientation orientation = isRowMajor ? Orientation::RowMajor : Orientation::ColumnMajor;
  if (type->orientation != Orientation::Default && type->orientation != orientation)
    return badType(cx, loc, "'{}' already has the other orientation", spell(type));
  return changeInnermost(cx, type, [&](Type& changed) { changed.orientation = orientation; });
}

const Type* applyCoherence(Context& cx, const Type* type, const syntax::TypeSpec& spec) {
  const bool isGlobal = spec.modifiers.has(Word::GloballyCoherent);
  const Type* inner = type->innermost();
  const bool isUav = inner->is(TypeKind::Object) && classOf(inner->object) == ObjectClass::Uav;
  if (!isUav && !(isGlobal && inner->is(ObjectKind::RWDispatchNodeInputRecord)))
    return badType(cx, spec.name.loc, "'{}' applies only to a UAV, not '{}'",
                   isGlobal ? "globallycoherent" : "reordercoherent", spell(type));
  if (!isGlobal && !cx.options.target.shaderModel.atLeast(6, 9))
    return badType(cx, spec.loc, "'reordercoherent' needs shader model 6.9 or later");
  const Coherence coherence = std::max(inner->coherence, isGlobal ? Coherence::Global : Coherence::Reorder);
  return changeInnermost(cx, type, [&](Type& changed) { changed.coherence = coherence; });
}

const Type* applyTypeWords(Context& cx, const Type* type, const syntax::TypeSpec& spec) {
  const syntax::Modifiers words = spec.modifiers;
  if (words.has(Word::Unsigned) && !isError(type))
    type = applyUnsigned(cx, type, spec.loc);
  if (words.hasAny({Word::Snorm, Word::Unorm}) && !isError(type))
    type = applyNorm(cx, type, spec);
  if (words.hasAny({Word::RowMajor, Word::ColumnMajor}) && !isError(type))
    type = applyOrientation(cx, type, words.has(Word::RowMajor), spec.loc);
  if (words.hasAny({Word::GloballyCoherent, Word::ReorderCoherent}) && !isError(type))
    type = applyCoherence(cx, type, spec);
  return type;
}

WrittenType typeOfFunction(Context& cx, const FunctionInfo& function, SourceLoc loc) {
  TemplateValueList signature{TemplateValue{asArgument(cx, function.returnType)}};
  for (const Variable* parameter : function.declaredParameters())
    signature.push_back({asArgument(cx, parameter->type)});
  return {anyDependent(asSpan(signature)) ? cx.types.error() : makeFunctionType(cx, asSpan(signature), loc)};
}

/// A number that a function returns is never const.
Qualifiers resultOf(const CallExpr& call) {
  const Qualifiers result = static_cast<const FunctionInfo*>(call.function)->resultQualifiers;
  return {result.isConst && (result.isReference || !call.type->is(TypeKind::Scalar)), result.isReference};
}

/// What names a variable, a field or a function has the type with which that was declared. Any other place is a
/// reference.
WrittenType declaredTypeOf(Context& cx, const syntax::Expr& expr) {
  const Unevaluated unevaluated(cx);
  const auto* name = expr.tryAs<syntax::NameExpr>();
  Entity entity = name ? resolveName(cx, name->name) : Entity();
  if (entity.is(EntityKind::Functions) && !entity.overloads->next && entity.overloads->value.function)
    return typeOfFunction(cx, *entity.overloads->value.function, expr.loc);
  const Expr* value = name ? useEntity(cx, entity, name->name) : checkExpr(cx, expr);
  const auto* member = name || expr.is<syntax::MemberExpr>() ? value->tryAs<MemberExpr>() : nullptr;
  if (member)
    return {value->type, {member->base->type->record->fields[member->field].modifiers.has(Modifier::Const)}};
  if (entity.is(EntityKind::Variable))
    return {value->type, {entity.variable->modifiers.has(Modifier::Const)}};
  if (const auto* call = value->tryAs<CallExpr>())
    return {value->type, resultOf(*call)};
  if (expr.is<syntax::StringLiteralExpr>())
    return {asCharacters(cx, value)->type, {true, true}};
  const bool isPlace = value->category != Category::Value && !name &&
                       !(expr.is<syntax::MemberExpr>() && value->kind == ExprKind::Variable);
  return {value->type, {value->category == Category::ConstPlace, isPlace}};
}

WrittenType resolveDecltype(Context& cx, const syntax::Expr& expr) {
  if (const Type* known = findDependentExpression(cx, expr))
    return {known};
  const DependenceTest dependence(cx);
  const WrittenType declared = declaredTypeOf(cx, expr);
  return dependence.holdsFor(declared.type) ? WrittenType{dependentExpression(cx, expr)} : declared;
}

const Type* applyParameters(Context& cx, const Type* result, const syntax::TypeSpec& spec) {
  TemplateValueList signature{TemplateValue{asArgument(cx, result)}};
  for (const syntax::TypeSpec* parameter : *spec.parameters)
    signature.push_back({asArgument(cx, resolveType(cx, *parameter))});
  const auto hasFailed = [&](const TemplateValue& value) { return value.type == cx.types.error(); };
  return std::ranges::any_of(signature, hasFailed) ? cx.types.error()
                                                   : makeFunctionType(cx, asSpan(signature), spec.loc);
}

/// Applies arguments to the name of an instance within it, or to a name that only an instance will know.
const Type* applyToUnknownTemplate(Context& cx, const Entity& entity, const syntax::Name& name) {
  const TemplateValueList parts = entity.isInjected ? partsOfInstance(cx, entity.type) : TemplateValueList();
  if (!parts.empty() && parts.front().pattern)
    return instantiate(cx, *parts.front().pattern, name).type;
  if (!isDependent(entity.type))
    return badType(cx, name.loc, "'{}' is not a template", cx.text(name.symbol));
  TemplateValueList values;
  return resolveTemplateArguments(cx, name, values)
             ? dependentInstance(cx, parts.empty() ? TemplateValue{entity.type} : parts.front(), asSpan(values))
             : cx.types.error();
}

const Type* applyDimension(Context& cx, const Type* element, const syntax::Expr* size, SourceLoc loc) {
  const TemplateValue length = size ? resolveNumber(cx, *size, "the size of an array")
                                    : TemplateValue::ofNumber(cx.types.scalar(Scalar::UInt), {});
  if (!length.isSet())
    return cx.types.error();
  if (isDependent(element) || length.isDependent())
    return dependentArray(cx, element, length);
  if (!size)
    return isError(makeArrayType(cx, element, 0, loc)) ? cx.types.error() : cx.types.unsizedArray(element);
  const Number value = length.number;
  // As an extension, an array may be empty, but that still rules out a template.
  const bool mayBeEmpty = cx.at.diagnostics == &cx.userDiagnostics;
  if ((value.bits == 0 && !mayBeEmpty) || (isSignedInteger(length.type->scalar) && value.integer() < 0))
    return badType(cx, syntax::startOf(*size), "an array cannot have {} elements", value.integer());
  return makeArrayType(cx, element, value.bits, loc);
}

} // namespace

/// Whether a name is a struct's own, and no typedef. `typedef struct S S;` is both.
bool isTagOf(const Entity& entity, std::string_view name) {
  const Type* type = entity.type;
  if (!type->record)
    return type->is(TypeKind::Object);
  const Scope* scope = type->record->scope;
  return entity.isTag || !scope || scope->name.substr(0, scope->name.find('<')) == name;
}

Entity entityOfSpec(Context& cx, const syntax::TypeSpec& spec) {
  if (spec.typeOf) {
    const WrittenType declared = resolveDecltype(cx, *spec.typeOf);
    return Entity::ofType(declared.type, declared.qualifiers);
  }
  if (spec.name.symbol == Symbol::Empty)
    return Entity::ofType(typeOfDefinition(cx, *spec.definition));
  // Most types are a plain name that nothing hides.
  if (!spec.name.scope && !spec.ignoresValues)
    if (Entity entity = findUnqualified(cx, spec.name.symbol); entity.isTypeOrNamespace()) {
      if (cx.observer) [[unlikely]]
        cx.observer->lookedUp(cx, spec.name, entity, nullptr);
      return entity;
    }
  if (spec.introducesRecord && !findUnqualified(cx, spec.name.symbol, Wanted::TypeOrNamespace))
    introduceRecord(cx, spec.name);
  Lookup found = lookUp(cx, spec.name, spec.ignoresValues ? Wanted::TypeOrNamespace : Wanted::Anything);
  // In `Light Light, other;` the type is read first. And many built-in types have names that suit variables.
  const bool isValue = found.entity.kind >= EntityKind::Variable && !found.entity.isTypeOrNamespace();
  if (isValue && (spec.wasType || findBuiltin(cx, spec.name.symbol).isTypeOrNamespace()))
    found = lookUp(cx, spec.name, Wanted::TypeOrNamespace);
  const Entity entity = requireFound(cx, found, spec.name, Wanted::TypeOrNamespace);
  if (spec.namesRecord && entity.is(EntityKind::Type) && !isError(entity.type) &&
      !isTagOf(entity, cx.text(spec.name.symbol)))
    return Entity::ofType(badType(cx, spec.name.loc, "'{}' is not the name of a struct, so no keyword goes before it",
                                  cx.text(spec.name.symbol)));
  return entity;
}

WrittenType resolveNamedType(Context& cx, const Entity& entity, const syntax::Name& name) {
  switch (entity.kind) {
  case EntityKind::None: return {cx.types.error()};
  case EntityKind::TypeTemplate: {
    const Entity instance = instantiate(cx, *entity.pattern, name);
    return {instance.type, instance.qualifiers};
  }
  case EntityKind::ObjectTemplate:
  case EntityKind::BuiltinTemplate: return {applyBuiltinTemplate(cx, entity, name)};
  case EntityKind::Type:
  case EntityKind::Dependent:
    if (name.arguments)
      return {applyToUnknownTemplate(cx, entity, name)};
    return {entity.caveat == TypeCaveat::None ? entity.type : applyCaveat(cx, entity, name), entity.qualifiers};
  default: return {badType(cx, name.loc, "'{}' is not a type", cx.text(name.symbol))};
  }
}

WrittenType resolveWrittenType(Context& cx, const syntax::TypeSpec& spec) {
  const Nested nested(cx, spec.loc);
  cx.steps += stepsPerDeclaration;
  const Entity entity = entityOfSpec(cx, spec);
  auto [type, qualifiers, alias] = resolveNamedType(cx, entity, spec.name);
  if (entity.isAlias)
    alias = cx.arena.make<Alias>(cx.text(spec.name.symbol), type, entity.loc);
  if (!spec.modifiers.empty())
    type = applyTypeWords(cx, type, spec);
  // As in DXC, the pragma does not reach into the typedef of an array.
  if (spec.packing != syntax::MatrixPacking::Unset && type->is(TypeKind::Matrix) &&
      type->orientation == Orientation::Default)
    type = applyOrientation(cx, type, spec.packing == syntax::MatrixPacking::RowMajor, spec.loc);
  if (spec.parameters)
    return {applyParameters(cx, type, spec)};
  qualifiers.isConst |= spec.modifiers.has(Word::Const) && !qualifiers.isReference;
  return {applyDimensions(cx, {type, qualifiers}, spec.dimensions, spec.loc), qualifiers, alias};
}

bool isAuto(Context& cx, const syntax::TypeSpec& spec) {
  return spec.name.symbol == cx.autoWord && spec.name.isSimple() &&
         findUnqualified(cx, spec.name.symbol, Wanted::TypeOrNamespace).caveat == TypeCaveat::Auto;
}

const Type* storedType(Context& cx, const Type* type) {
  if (!type->innermost()->isNumeric() || !isLiteral(type->innermost()->scalar) || type->isUnsized)
    return type;
  return type->is(TypeKind::Array) ? cx.types.array(storedType(cx, type->element), type->count)
                                   : cx.types.withScalar(type, concrete(type->scalar));
}

const Type* makeArrayType(Context& cx, const Type* element, u64 count, SourceLoc loc) {
  if (isError(element))
    return element;
  if (element->is(TypeKind::Void) || element->is(TypeKind::String))
    return badType(cx, loc, "there are no arrays of '{}'", spell(element));
  if (element->isUnsized)
    return badType(cx, loc, "the elements of an array cannot be arrays with no size");
  u32 dimensions = 1;
  for (const Type* inner = element; inner->is(TypeKind::Array); inner = inner->element)
    ++dimensions;
  if (dimensions > maxArrayDimensions)
    return badType(cx, loc, "an array may have at most {} dimensions", maxArrayDimensions);
  if (count > maxLeafCount || count * element->leafCount() > maxLeafCount)
    return badType(cx, loc, "the array is too large");
  return cx.types.array(element, static_cast<u32>(count));
}

const Type* applyDimensions(Context& cx, WrittenType element, syntax::List<const syntax::Expr*> dimensions,
                            SourceLoc loc) {
  if (element.qualifiers.isReference && !dimensions.empty())
    return badType(cx, loc, "there are no arrays of references, which is what '__decltype' gives for an element");
  for (size_t i = dimensions.size(); i-- > 0;)
    element.type = applyDimension(cx, element.type, dimensions[i], loc);
  return element.type;
}

} // namespace dxilc::sema
