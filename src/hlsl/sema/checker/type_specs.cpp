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
  if (!type->innermost()->is(TypeKind::Matrix))
    return badType(cx, loc, "'{}' applies only to a matrix, not '{}'", isRowMajor ? "row_major" : "column_major",
                   spell(type));
  const Orientation orientation = isRowMajor ? Orientation::RowMajor : Orientation::ColumnMajor;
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

Entity entityOfSpec(Context& cx, const syntax::TypeSpec& spec) {
  if (spec.typeOf)
    return Entity::ofType(typeOfUnevaluated(cx, *spec.typeOf));
  if (spec.name.symbol == Symbol::Empty)
    return Entity::ofType(typeOfDefinition(cx, *spec.definition));
  if (spec.introducesRecord && !findUnqualified(cx, spec.name.symbol, Wanted::TypeOrNamespace))
    introduceRecord(cx, spec.name);
  return resolveName(cx, spec.name, Wanted::TypeOrNamespace);
}

const Type* applyDimension(Context& cx, const Type* element, const syntax::Expr* size, SourceLoc loc) {
  if (!size)
    return isError(makeArrayType(cx, element, 0, loc)) ? cx.types.error() : cx.types.unsizedArray(element);
  const ConstantExpr* count = requireIntegerConstant(cx, *size, "the size of an array");
  if (!count)
    return cx.types.error();
  const Number value = count->components.front();
  // As an extension, an array may be empty, but that still rules out a template.
  const bool mayBeEmpty = cx.at.diagnostics == &cx.userDiagnostics;
  if ((value.bits == 0 && !mayBeEmpty) || (isSignedInteger(count->type->scalar) && value.integer() < 0))
    return badType(cx, syntax::startOf(*size), "an array cannot have {} elements", value.integer());
  return makeArrayType(cx, element, value.bits, loc);
}

} // namespace

const Type* typeOfEntity(Context& cx, const Entity& entity, const syntax::Name& name) {
  switch (entity.kind) {
  case EntityKind::None: return cx.types.error();
  case EntityKind::TypeTemplate: return instantiate(cx, *entity.pattern, name).type;
  case EntityKind::ObjectTemplate: return resolveObjectType(cx, entity.object, name);
  case EntityKind::BuiltinTemplate: return resolveBuiltinTemplate(cx, entity.builtinTemplate, name);
  case EntityKind::Type: break;
  default: return badType(cx, name.loc, "'{}' is not a type", cx.text(name.symbol));
  }
  if (!name.arguments)
    return entity.caveat == TypeCaveat::None ? entity.type : applyCaveat(cx, entity, name);
  // Within an instance, the template's name means both the instance and the template.
  if (const Record* record = entity.type->record; record && record->scope && record->scope->pattern)
    return instantiate(cx, *record->scope->pattern, name).type;
  return badType(cx, name.loc, "'{}' is not a template", cx.text(name.symbol));
}

WrittenType resolveWrittenType(Context& cx, const syntax::TypeSpec& spec) {
  const Nested nested(cx, spec.loc);
  cx.steps += stepsPerDeclaration;
  const Entity entity = entityOfSpec(cx, spec);
  const Type* type = typeOfEntity(cx, entity, spec.name);
  if (!spec.modifiers.empty())
    type = applyTypeWords(cx, type, spec);
  // As in DXC, the pragma does not reach into the typedef of an array.
  if (spec.packing != syntax::MatrixPacking::Unset && type->is(TypeKind::Matrix) &&
      type->orientation == Orientation::Default)
    type = applyOrientation(cx, type, spec.packing == syntax::MatrixPacking::RowMajor, spec.loc);
  return {applyDimensions(cx, type, spec.dimensions, spec.loc), entity.isConst || spec.modifiers.has(Word::Const)};
}

bool isAuto(Context& cx, const syntax::TypeSpec& spec) {
  return spec.name.symbol == cx.autoWord && spec.name.isSimple() &&
         findUnqualified(cx, spec.name.symbol, Wanted::TypeOrNamespace).caveat == TypeCaveat::Auto;
}

const Type* makeArrayType(Context& cx, const Type* element, u64 count, SourceLoc loc) {
  if (isError(element))
    return element;
  if (element->is(TypeKind::Void) || element->is(TypeKind::String))
    return badType(cx, loc, "there are no arrays of '{}'", spell(element));
  if (element->isUnsized)
    return badType(cx, loc, "only the first dimension of an array may lack a size");
  u32 dimensions = 1;
  for (const Type* inner = element; inner->is(TypeKind::Array); inner = inner->element)
    ++dimensions;
  if (dimensions > maxArrayDimensions)
    return badType(cx, loc, "an array may have at most {} dimensions", maxArrayDimensions);
  if (count > maxLeafCount || count * element->leafCount() > maxLeafCount)
    return badType(cx, loc, "the array is too large");
  return cx.types.array(element, static_cast<u32>(count));
}

const Type* applyDimensions(Context& cx, const Type* element, syntax::List<const syntax::Expr*> dimensions,
                            SourceLoc loc) {
  for (size_t i = dimensions.size(); i-- > 0;)
    element = applyDimension(cx, element, dimensions[i], loc);
  return element;
}

} // namespace dxilc::sema
