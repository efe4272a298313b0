// The built-in types that take template arguments.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

constexpr u32 maxVectorLength = 1024;

/// Reads a built-in template's arguments, and reports the first that does not fit.
class BuiltinArguments {
public:
  BuiltinArguments(Context& cx, const syntax::Name& name, TemplateValues values)
      : cx_(cx), name_(name), values_(values) {}

  /// With no fallback, the argument is required.
  const Type* type(const Type* fallback = nullptr) {
    const TemplateValue* value = next(fallback != nullptr);
    if (value && !value->isType())
      reject("argument {} of '{}' must be a type", position_, text());
    return value && ok_ ? value->type : fallback ? fallback : cx_.types.error();
  }

  u32 number(u32 lowest, u32 highest, std::optional<u32> fallback = std::nullopt) {
    const TemplateValue* value = next(fallback.has_value());
    if (value && !value->isNumber)
      reject("argument {} of '{}' must be a number", position_, text());
    else if (value && (value->number.bits < lowest || value->number.bits > highest))
      reject("argument {} of '{}' must be from {} to {}, not {}", position_, text(), lowest, highest,
             value->number.integer());
    return value && ok_ ? static_cast<u32>(value->number.bits) : fallback.value_or(lowest);
  }

  void anyNumber() {
    if (const TemplateValue* value = next(false); value && !value->isNumber)
      reject("argument {} of '{}' must be a number", position_, text());
  }

  /// Any number will do: it only reaches reflection.
  u32 sampleCount() {
    if (position_ < values_.size() && values_[position_].isNumber)
      return static_cast<u32>(values_[position_++].number.bits);
    return number(0, 0, 0);
  }

  bool finish() {
    if (position_ < values_.size())
      reject("too many template arguments for '{}'", text());
    return ok_;
  }

  template <class... Args> void reject(fmt::format_string<Args...> pattern, Args&&... args) {
    if (std::exchange(ok_, false))
      cx_.error(name_.loc, pattern, std::forward<Args>(args)...);
  }

private:
  std::string_view text() const { return cx_.text(name_.symbol); }

  const TemplateValue* next(bool isOptional) {
    if (position_++ < values_.size())
      return ok_ ? &values_[position_ - 1] : nullptr;
    if (!isOptional)
      reject("too few template arguments for '{}'", text());
    return nullptr;
  }

  Context& cx_;
  const syntax::Name& name_;
  TemplateValues values_;
  size_t position_ = 0;
  bool ok_ = true;
};

const Type* resolveVectorOrMatrix(Context& cx, bool isMatrix, const syntax::Name& name, TemplateValues values) {
  BuiltinArguments arguments(cx, name, values);
  const Type* element = arguments.type(cx.types.scalar(Scalar::Float));
  if (!element->is(TypeKind::Scalar))
    arguments.reject("the elements of a {} must be scalars, not '{}'", cx.text(name.symbol), spell(element));
  const bool mayBeLong = !isMatrix && cx.options.target.shaderModel.atLeast(6, 9) && !cx.options.target.isVulkan();
  const u32 rows = isMatrix ? arguments.number(1, 4, 4) : 1;
  const u32 columns = arguments.number(1, mayBeLong ? maxVectorLength : 4, 4);
  if (!arguments.finish())
    return cx.types.error();
  Type type = *(isMatrix ? cx.types.matrix(element->scalar, rows, columns) : cx.types.vector(element->scalar, columns));
  type.norm = element->norm;
  return cx.types.intern(type);
}

const Type* resolveIsSame(Context& cx, const syntax::Name& name, TemplateValues values) {
  BuiltinArguments arguments(cx, name, values);
  const Type* first = arguments.type();
  const Type* second = arguments.type();
  if (!arguments.finish())
    return cx.types.error();
  Scope* scope = makeRecordScope(cx, cx.globalScope, "is_same", name.loc);
  scope->hasBeenDefined = scope->record->isComplete = true;
  // Unlike C++'s, the built-in one sees through `const` and references.
  const Expr* answer = makeScalar(cx, name.loc, Scalar::Bool, {first->plain == second->plain});
  declareIn(cx, scope, cx.intern("value"), Entity::ofConstant(answer));
  return scope->type;
}

/// What it points to may be defined later.
const Type* resolvePointer(Context& cx, const syntax::Name& name, TemplateValues values) {
  BuiltinArguments arguments(cx, name, values);
  const Type* pointee = arguments.type();
  const u32 alignment = arguments.number(0, 1U << 16, 0);
  instantiateIfNeeded(cx, pointee, name.loc);
  if (holdsHandles(pointee) || pointee->kind > TypeKind::Object || (alignment & (alignment - 1)) != 0)
    arguments.reject("a buffer pointer needs a type that a buffer can hold, and an alignment that is a power of two");
  return arguments.finish() ? cx.types.object(ObjectKind::BufferPointer, pointee, alignment) : cx.types.error();
}

const Type* resolveInlineSpirv(Context& cx, ObjectKind kind, const syntax::Name& name, TemplateValues written) {
  TemplateValueList values(written.begin(), written.end());
  for (TemplateValue& value : values)
    chooseTypeOrTemplate(cx, false, value, name.loc);
  BuiltinArguments arguments(cx, name, asSpan(values));
  if (kind == ObjectKind::integral_constant) {
    if (const Type* type = arguments.type(); !type->isNumeric() || type->components() != 1 || isFloat(type->scalar))
      arguments.reject("'integral_constant' needs an integer type, not '{}'", spell(type));
    arguments.anyNumber();
  } else if (kind == ObjectKind::Literal) {
    if (!arguments.type()->is(ObjectKind::integral_constant))
      arguments.reject("'Literal' needs an 'integral_constant'");
  } else {
    const size_t numbers = kind == ObjectKind::SpirvType ? 3 : 1;
    for (size_t i = 0; i < numbers; ++i)
      arguments.number(0, i == 0 ? 0xFFFF : 1U << 30);
    for (size_t i = numbers; i < values.size(); ++i)
      instantiateIfNeeded(cx, arguments.type(), name.loc);
  }
  if (!arguments.finish())
    return cx.types.error();
  return cx.types.object(kind, recordOfArguments(cx, *objectTemplateOf(cx, kind), asSpan(values), name.loc));
}

const Type* resolveLinearAlgebraMatrix(Context& cx, const syntax::Name& name, TemplateValues values) {
  BuiltinArguments arguments(cx, name, values);
  if (cx.options.target.isVulkan())
    arguments.reject("the matrices of linear algebra are not supported in SPIR-V");
  else if (!cx.options.target.shaderModel.atLeast(6, 10))
    arguments.reject("the matrices of linear algebra need shader model 6.10 or later");
  else if (name.arguments && values.size() != 5)
    arguments.reject("a matrix has five attributes: its component type, rows, columns, use and scope");
  const auto choice = [&]<class Enum>(Enum first, Enum last) {
    return static_cast<Enum>(arguments.number(static_cast<u32>(first), static_cast<u32>(last)));
  };
  ops::MatrixType matrix;
  if (name.arguments)
    matrix = {choice(ops::ComponentType::I1, ops::ComponentType::BFloat16), arguments.number(0, maxMatrixExtent),
              arguments.number(0, maxMatrixExtent), choice(ops::MatrixUse::A, ops::MatrixUse::Accumulator),
              choice(ops::MatrixScope::Thread, ops::MatrixScope::ThreadGroup)};
  return arguments.finish() ? cx.types.linearAlgebraMatrix(matrix) : cx.types.error();
}

void checkQueryFlags(Context& cx, const Type& query, SourceLoc loc) {
  constexpr u32 forceOpacityMicromapTwoState = 0x400;
  constexpr u32 allowOpacityMicromaps = 1;
  if ((query.count & forceOpacityMicromapTwoState) != 0 && (query.queryFlags & allowOpacityMicromaps) == 0)
    cx.warning(Warning::RayQueryFlags, loc,
               "RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS as RayQuery's second argument");
}

/// Why a type cannot be the element of a texture or typed buffer, or nothing.
std::string_view faultOfTexel(const Type* type) {
  if (!type->isNumeric() || type->is(TypeKind::Matrix))
    return "it must be a scalar or a vector";
  const bool fits = type->columns <= 4 && type->columns * bitWidth(type->scalar) <= 128;
  return fits ? "" : "it is larger than the four channels of a texel";
}

std::string_view faultOfElement(ObjectKind kind, const Type* type) {
  const ObjectClass objectClass = classOf(kind);
  const bool isConstants = kind == ObjectKind::ConstantBuffer || kind == ObjectKind::TextureBuffer;
  const bool isNodeRecord = objectClass >= ObjectClass::NodeInput;
  if ((isConstants || isNodeRecord) && !type->is(TypeKind::Struct))
    return "it must be a struct";
  // Such a buffer can be declared, though not accessed.
  if (type->isResource() && objectClass <= ObjectClass::Uav)
    return "";
  if (type->is(TypeKind::String) || (holdsHandles(type) && !(isConstants && !containsType(type, isOpaqueState))))
    return "it holds an object";
  const bool isStructured = !isConstants && objectClass <= ObjectClass::Uav;
  return !isStructured && containsType(type, isLongVector) ? "it holds a vector of more than four components" : "";
}

} // namespace

ObjectArguments argumentsOf(ObjectKind kind) {
  static constexpr ObjectArguments table[] = {
#define OBJECT(name, objectClass, arguments) ObjectArguments::arguments,
#include "hlsl/sema/objects.def"
#undef OBJECT
  };
  return table[static_cast<u32>(kind)];
}

const Type* resolveObjectType(Context& cx, ObjectKind kind, const syntax::Name& name, TemplateValues values) {
  using enum ObjectArguments;
  constexpr u32 any = ~u32{0};
  const ObjectArguments form = argumentsOf(kind);
  if (form == Matrix)
    return resolveLinearAlgebraMatrix(cx, name, values);
  if (form == Pointee || form == List)
    return form == Pointee ? resolvePointer(cx, name, values) : resolveInlineSpirv(cx, kind, name, values);
  BuiltinArguments arguments(cx, name, values);
  const bool isTexel = form == Texel || form == TexelAndSamples;
  Type type{.kind = TypeKind::Object, .object = kind};
  if (form != Count && form != Flags)
    type.element = arguments.type((form == Texel && classOf(kind) == ObjectClass::Srv) || isCombinedTexture(kind)
                                      ? cx.types.vector(Scalar::Float, 4)
                                      : nullptr);
  if (form == TexelAndSamples)
    type.count = arguments.sampleCount();
  else if (form == ElementAndCount || form == Count || form == Flags)
    type.count = arguments.number(0, form == Count ? 1 : any);
  if (form == Flags)
    type.queryFlags = arguments.number(0, any, 0);
  if (!arguments.finish() || (type.element && !requireComplete(cx, type.element, name.loc)))
    return cx.types.error();
  if (form == Flags)
    checkQueryFlags(cx, type, name.loc);
  const std::string_view fault = !type.element ? ""
                                 : isTexel     ? faultOfTexel(type.element)
                                               : faultOfElement(kind, type.element);
  if (fault.empty())
    return cx.types.intern(type);
  cx.error(name.loc, "'{}' cannot be the element of a {}: {}", spell(type.element), nameOf(kind), fault);
  return cx.types.error();
}

const Type* resolveBuiltinTemplate(Context& cx, BuiltinTemplate which, const syntax::Name& name,
                                   TemplateValues values) {
  if (which == BuiltinTemplate::ResultId) {
    BuiltinArguments arguments(cx, name, values);
    const Type* type = arguments.type();
    return arguments.finish() ? type : cx.types.error();
  }
  return which == BuiltinTemplate::IsSame ? resolveIsSame(cx, name, values)
                                          : resolveVectorOrMatrix(cx, which == BuiltinTemplate::Matrix, name, values);
}

} // namespace dxilc::sema
