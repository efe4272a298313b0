#include "hlsl/sema/builtins/matcher.h"
#include "hlsl/sema/conversion.h"

namespace dxilc::sema::builtins {
namespace {

/// Whether a buffer can hold it.
bool isPlainData(const Type* type) {
  const Type* innermost = type->innermost();
  if (type->isUnsized)
    return false;
  return innermost->isNumeric() || innermost->is(ObjectClass::Spirv) ||
         (innermost->is(TypeKind::Struct) && innermost->record->isComplete && !holdsHandles(innermost));
}

std::string checkTypeArgument(const BuiltinContext& context, const BuiltinRequest& request, Builtin builtin) {
  if (builtin != Builtin::RawLoad && builtin != Builtin::RawStore)
    return request.object ? fmt::format("'{}' takes no template argument", request.name) : std::string();
  if (context.language < Language::Hlsl2018)
    return fmt::format("a template argument of '{}' needs HLSL 2018 or later", request.name);
  return {};
}

std::string checkData(const Type* type) {
  return isPlainData(type) ? std::string() : fmt::format("a byte-address buffer cannot hold '{}'", spell(type));
}

std::string checkFiltering(const BuiltinContext& context, const BuiltinRequest& request, bool compares) {
  const Type* texel = request.object->element;
  const bool isNarrow = texel->isNumeric() && texel->scalar != Scalar::Bool && bitWidth(texel->scalar) <= 32;
  if (isNarrow && (isFloat(texel->scalar) || (!compares && context.target.shaderModel.atLeast(6, 7))))
    return {};
  return fmt::format("'{}' cannot sample a texture of '{}'{}", request.name, spell(texel),
                     isNarrow && !compares ? " before shader model 6.7" : "");
}

std::string checkGather(const BuiltinRequest& request, bool isRaw) {
  const Type* texel = request.object->element;
  if (isRaw ? texel->isNumeric() && texel->components() == 1 && isUnsignedInteger(texel->scalar) : texel->isNumeric())
    return {};
  return fmt::format("'{}' cannot read a texture of '{}'", request.name, spell(texel));
}

/// A struct that passes between shaders.
std::string checkShared(const BuiltinRequest& request) {
  const Type* type = request.arguments.back()->type;
  if (!type->is(TypeKind::Struct))
    return {};
  if (holdsHandles(type))
    return fmt::format("'{}' cannot pass '{}', which holds an object", request.name, spell(type));
  if (containsType(type, isLongVector))
    return fmt::format("'{}' cannot pass '{}', which holds a vector of over 4 elements", request.name, spell(type));
  return {};
}

std::string checkFlags(const Expr* argument, u64 valid, std::string_view what) {
  const auto* constant = argument->tryAs<ConstantExpr>();
  if (!constant || isFloat(constant->type->scalar) || (constant->components[0].bits & ~valid) == 0)
    return {};
  return fmt::format("the {} of 'Barrier' may only have the bits {:#x}", what, valid);
}

std::string checkBarrier(const BuiltinContext& context, const BuiltinRequest& request) {
  const std::string problem = checkFlags(request.arguments[0], 15, "memory types");
  const u64 semantics = context.target.shaderModel.atLeast(6, 9) ? 15 : 7;
  return problem.empty() ? checkFlags(request.arguments[1], semantics, "semantic flags") : problem;
}

std::string checkPointerCast(const BuiltinRequest& request, bool keepsPointee) {
  const Type *from = request.arguments[0]->type, *to = request.typeArgument;
  if (!to)
    return fmt::format("'{}' needs the type to point to, as a template argument", request.name);
  const bool isRelated = from->element->plain == to->element->plain || distanceToBase(from->element, to->element) != 0;
  if (keepsPointee && (!isRelated || (from->count != 0 && to->count > from->count)))
    return fmt::format("'{}' cannot turn '{}' into '{}'", request.name, spell(from), spell(to));
  return {};
}

std::string checkSharing(const Type* record) {
  if (record->is(TypeKind::Struct) && find(record->record->attributes, AttributeKind::NodeTrackRWInputSharing))
    return {};
  return fmt::format("'FinishedCrossGroupSharing' needs [NodeTrackRWInputSharing] on '{}'", spell(record));
}

std::string checkMatrices(const BuiltinRequest& request) {
  for (const Expr* argument : request.arguments)
    if (argument->type->is(ObjectKind::LinAlgMatrix) && matrixTypeOf(argument->type) == ops::MatrixType{})
      return fmt::format("'{}' needs a matrix whose type has [[__LinAlgMatrix_Attributes]]", request.name);
  return {};
}

} // namespace

std::string checkConstraints(const BuiltinContext& context, const BuiltinRequest& request, const BuiltinMatch& match) {
  if (request.typeArgument)
    if (std::string problem = checkTypeArgument(context, request, match.builtin); !problem.empty())
      return problem;
  if (match.builtin >= Builtin::Gather && match.builtin <= Builtin::GatherCmpAlphaApart)
    return checkGather(request, match.builtin == Builtin::GatherRaw);
  if (match.builtin >= Builtin::Sample && match.builtin <= Builtin::SampleCmpLevelZero)
    return checkFiltering(context, request, match.builtin >= Builtin::SampleCmp);
  if (isPreview(match.builtin))
    return checkMatrices(request);

  switch (match.builtin) {
  case Builtin::PointerToBase:
  case Builtin::ReinterpretPointer: return checkPointerCast(request, match.builtin == Builtin::PointerToBase);
  case Builtin::LoadAtAddress:
  case Builtin::RawLoad: return checkData(match.result);
  case Builtin::StoreAtAddress:
  case Builtin::RawStore: return checkData(match.parameters[1].type);
  case Builtin::Select:
    return match.parameters[1].type == match.parameters[2].type ? "" : "'select' needs samplers of one type";
  case Builtin::DispatchMesh:
  case Builtin::TraceRay:
  case Builtin::ReportHit:
  case Builtin::CallShader:
  case Builtin::HitAttributes: return checkShared(request);
  case Builtin::BarrierByType:
  case Builtin::BarrierByResource:
  case Builtin::BarrierByRecord: return checkBarrier(context, request);
  case Builtin::FinishedCrossGroupSharing: return checkSharing(request.object->element);
  default: return {};
  }
}

} // namespace dxilc::sema::builtins
