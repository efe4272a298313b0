#include "hlsl/sema/builtins/matcher.h"

#include "hlsl/sema/literal_types.h"

#include <algorithm>
#include <limits>

namespace dxilc::sema::builtins {
namespace {

/// The scalar that an argument brings to its family.
Scalar scalarOfArgument(const Type* type) {
  return type->scalar == Scalar::PackedInt8 || type->scalar == Scalar::PackedUInt8 ? Scalar::UInt : type->scalar;
}

/// The type of a literal that does not shape the result: unsigned unless it is negative, as in DXC.
Scalar scalarOfLiteral(const Expr* literal) {
  if (literal->type->scalar == Scalar::LiteralFloat)
    return Scalar::Float;
  const LiteralRange range = rangeOfLiteral(literal);
  const Scalar narrowest = range.narrowestScalar();
  if (range.low < 0 || literal->kind != ExprKind::Constant)
    return narrowest;
  return narrowest == Scalar::Int64 ? Scalar::UInt64 : Scalar::UInt;
}

/// Without 16-bit types, a built-in computes a `half` as the float that it is.
Scalar asResult(Scalar scalar) { return scalar == Scalar::Half32 ? Scalar::Float : scalar; }

bool isSamplerType(const Type* type) {
  return type->is(TypeKind::Object) && classOf(type->object) == ObjectClass::Sampler;
}

bool isNodeRecordType(const Type* type) {
  return type->is(TypeKind::Object) && (receiverOf(type->object).group & (OneInput | SharedInput | Inputs | Outputs));
}

/// Whether linear algebra can take a scalar or a vector of this type.
bool hasExactNumbers(const Type* type) {
  return type->isNumeric() && !type->is(TypeKind::Matrix) && type->scalar != Scalar::Bool &&
         !isMinPrecision(type->scalar);
}

/// Binds the families and extents of one signature to the arguments of one call.
class Matcher {
public:
  Matcher(const BuiltinContext& context, const BuiltinRequest& request, const Signature& signature)
      : context_(context), types_(context.types), request_(request), signature_(signature),
        receiver_(request.object ? receiverOf(request.object->object) : Receiver{}) {}

  Mismatch match(BuiltinMatch& match) {
    if (!pairTerms())
      return {Mismatch::Count};
    for (u32 i = 0; i < termCount_; ++i)
      if (terms_[i]->form == Form::Numeric && !bind(*terms_[i], request_.arguments[i]))
        return {Mismatch::Argument, i};

    match.parameters.clear();
    match.cost = 0;
    for (u32 i = 0; i < request_.arguments.size(); ++i) {
      const Type* given = request_.arguments[i]->type;
      const BuiltinParameter parameter = i < termCount_ ? parameterFor(*terms_[i], given) : furtherParameter(given);
      const ConversionCost cost = costOf(given, parameter);
      if (cost == noConversion)
        return {i < termCount_ && terms_[i]->form == Form::Struct ? Mismatch::Struct : Mismatch::Argument, i};
      match.cost += cost;
      match.parameters.push_back(parameter);
    }
    match.result = resultType();
    return {};
  }

private:
  static constexpr u16 unbound = std::numeric_limits<u16>::max();

  /// Finds the term of each argument.
  bool pairTerms() {
    const size_t count = request_.arguments.size();
    for (u32 i = 0; i < signature_.parameterCount; ++i) {
      const Term& term = signature_.parameters[i];
      for (u32 copies = copiesOf(term, receiver_); copies > 0; --copies) {
        if (termCount_ == count)
          return term.isOptional;
        terms_[termCount_++] = &term;
      }
    }
    return termCount_ == count || signature_.isVariadic;
  }

  bool bind(const Term& term, const Expr* argument) {
    return argument->type->isNumeric() && bindShape(term, argument->type) && bindScalar(term, argument);
  }

  bool bindShape(const Term& term, const Type* type) {
    if (type->is(TypeKind::Scalar) || type->is(TypeKind::Enum))
      return true;
    const Shape shape = type->is(TypeKind::Vector) ? Shape::Vector : Shape::Matrix;
    if (term.shape == Shape::Any && anyShape_ == Shape::Scalar)
      anyShape_ = shape;
    return shapeOf(term) == shape && bindExtent(term.rows, type->rows) && bindExtent(term.columns, type->columns);
  }

  bool bindExtent(u8 extent, u16 given) {
    if (extent < M || extent > K)
      return given >= valueOf(extent);
    extents_[extent - M] = std::min(extents_[extent - M], given);
    return true;
  }

  bool bindScalar(const Term& term, const Expr* argument) {
    const Family& family = families[term.which];
    const u32 bit = 1U << term.which;
    if (family.members == 0 || (decided_ & bit) != 0)
      return true;
    Scalar scalar = scalarOfArgument(argument->type);
    if (argument->type->is(TypeKind::Enum) && term.passing == Passing::In && contains(family.members, Scalar::Int))
      scalar = scalarOfEnum(term, argument->type);
    if (isLiteral(scalar)) {
      const bool shapesResult = signature_.result.form == Form::Numeric && signature_.result.which == term.which;
      if (!shapesResult || family.isStrict || !contains(family.members, Scalar::LiteralFloat))
        scalar = scalarOfLiteral(argument);
    } else if (family.isStrict && !contains(family.members, scalar)) {
      return false;
    }
    scalars_[term.which] = (bound_ & bit) != 0 ? commonScalar(scalars_[term.which], scalar) : scalar;
    bound_ |= bit;
    if (term.passing == Passing::Ref)
      decided_ |= bit;
    return true;
  }

  /// Beside another type, an enum counts as it does for an operator.
  Scalar scalarOfEnum(const Term& term, const Type* type) const {
    for (u32 i = 0; i < termCount_; ++i)
      if (terms_[i]->form == Form::Numeric && terms_[i]->which == term.which && request_.arguments[i]->type != type)
        return scalarBeside(type, request_.arguments[i]->type);
    return type->enumeration->promotesToInt ? Scalar::Int : type->scalar;
  }

  Shape shapeOf(const Term& term) const { return term.shape == Shape::Any ? anyShape_ : term.shape; }

  u32 valueOf(u8 extent) const {
    if (extent < M)
      return extent;
    if (extent <= K)
      return extents_[extent - M] == unbound ? 1 : extents_[extent - M];
    return extent == Axes ? receiver_.axes : receiver_.coordinates() + (extent == CoordinatesAndLevel);
  }

  Scalar scalarOf(const Term& term) const {
    const Family& family = families[term.which];
    if ((bound_ >> term.which & 1) != 0 && contains(family.members, scalars_[term.which]))
      return scalars_[term.which];
    if (context_.target.native16Bit || bitWidth(family.fallback) != 16)
      return family.fallback;
    return isFloat(family.fallback)           ? Scalar::Min16Float
           : isSignedInteger(family.fallback) ? Scalar::Min16Int
                                              : Scalar::Min16UInt;
  }

  const Type* shaped(const Term& term, Scalar scalar) const {
    const Shape shape = shapeOf(term);
    if (shape == Shape::Matrix)
      return types_.matrix(scalar, valueOf(term.rows), valueOf(term.columns));
    if (shape == Shape::Scalar)
      return types_.scalar(scalar);
    const bool isVariable = term.columns >= M && term.columns <= K;
    return isVariable ? types_.vector(scalar, valueOf(term.columns)) : scalarOrVector(scalar, valueOf(term.columns));
  }

  const Type* scalarOrVector(Scalar scalar, u32 length) const {
    return length == 1 ? types_.scalar(scalar) : types_.vector(scalar, length);
  }

  BuiltinParameter parameterFor(const Term& term, const Type* given) const {
    const Type* type = parameterType(term, given);
    switch (term.passing) {
    case Passing::In: return {type};
    case Passing::Out: return {type, Direction::Out};
    case Passing::InOut: return {type, Direction::InOut};
    case Passing::Ref: break;
    }
    return {type ? given : nullptr, Direction::InOut, true};
  }

  BuiltinParameter furtherParameter(const Type* given) const {
    return {given->isNumeric() ? types_.withScalar(given, concrete(given->scalar)) : given};
  }

  /// Null if the argument cannot be passed.
  const Type* parameterType(const Term& term, const Type* given) const {
    const auto takenIf = [given](bool fits) { return fits ? given : nullptr; };
    switch (term.form) {
    case Form::Numeric: return shaped(term, scalarOf(term));
    case Form::Element: return request_.object->element;
    case Form::Data: return storedType(given);
    case Form::Index: return indexType(given);
    case Form::Offset: return given->is(TypeKind::Matrix) ? nullptr : scalarOrVector(Scalar::Int, receiver_.axes);
    case Form::Sizes: return given->isNumeric() && given->components() == 1 ? types_.scalar(Scalar::UInt) : nullptr;
    case Form::String: return takenIf(given->is(TypeKind::String));
    case Form::Struct: return takenIf(given->is(TypeKind::Struct));
    case Form::RayDesc: return takenIf(given->is(TypeKind::Struct) && given->record->builtin == BuiltinStruct::RayDesc);
    case Form::Object: return objectType(static_cast<ObjectKind>(term.which), given);
    case Form::AnySampler: return isSamplerType(given) ? given : objectType(ObjectKind::SamplerState, given);
    case Form::Sampled:
      return takenIf(given->is(receiver_.isArrayed ? ObjectKind::Texture2DArray : ObjectKind::Texture2D));
    case Form::Uav: return takenIf(given->is(TypeKind::Object) && classOf(given->object) == ObjectClass::Uav);
    case Form::NodeRecord: return takenIf(isNodeRecordType(given));
    case Form::OwnScalar: return given->is(TypeKind::Vector) ? nullptr : ownType(given, TypeKind::Scalar);
    case Form::OwnVector: return ownType(given, TypeKind::Vector);
    case Form::SharedArray: return takenIf(given->is(TypeKind::Array) && hasExactNumbers(given->element));
    default: return nullptr;
    }
  }

  const Type* ownType(const Type* given, TypeKind shape) const {
    if (!hasExactNumbers(given))
      return nullptr;
    const Scalar scalar = concrete(given->scalar);
    return shape == TypeKind::Vector ? types_.vector(scalar, given->columns) : types_.scalar(scalar);
  }

  const Type* indexType(const Type* given) const {
    const u32 count = receiver_.coordinates();
    return given->isNumeric() && given->components() == count ? scalarOrVector(Scalar::UInt, count) : nullptr;
  }

  const Type* objectType(ObjectKind kind, const Type* given) const {
    if (given->is(kind))
      return given;
    return given->is(ObjectKind::HeapSampler) || given->is(ObjectKind::HeapResource) ? types_.object(kind) : nullptr;
  }

  /// What ByteAddressBuffer's Store writes.
  const Type* storedType(const Type* given) const {
    if (request_.typeArgument)
      return request_.typeArgument;
    if (context_.language < Language::Hlsl2018)
      return given->isNumeric() && given->components() == 1 ? types_.scalar(Scalar::UInt) : nullptr;
    if (given->isNumeric() && isLiteral(given->scalar))
      return types_.withScalar(given, isFloat(given->scalar) ? Scalar::Float : Scalar::UInt);
    return given;
  }

  ConversionCost costOf(const Type* given, const BuiltinParameter& parameter) const {
    if (!parameter.type)
      return noConversion;
    if (given->plain == parameter.type->plain)
      return 0;
    return argumentCost(given, parameter.type, parameter.direction, context_.language);
  }

  const Type* resultType() const {
    const Term& term = signature_.result;
    const Type* element = request_.object ? request_.object->element : nullptr;
    switch (term.form) {
    case Form::Numeric: return shaped(term, asResult(scalarOf(term)));
    case Form::Element: return element;
    case Form::Texel: return shaped(term, asResult(element->scalar));
    case Form::Data: return request_.typeArgument ? request_.typeArgument : types_.scalar(Scalar::UInt);
    case Form::Item: return types_.object(itemKind(), element);
    case Form::Object: return types_.object(static_cast<ObjectKind>(term.which), element);
    case Form::TrianglePositions: return types_.builtinStruct(BuiltinStruct::TrianglePositions);
    case Form::AnySampler: return parameterType(term, request_.arguments.back()->type);
    default: return types_.voidType();
    }
  }

  ObjectKind itemKind() const {
    switch (request_.object->object) {
    case ObjectKind::ResourceHeap: return ObjectKind::HeapResource;
    case ObjectKind::SamplerHeap: return ObjectKind::HeapSampler;
    case ObjectKind::NodeOutputArray: return ObjectKind::NodeOutput;
    default: return ObjectKind::EmptyNodeOutput;
    }
  }

  const BuiltinContext& context_;
  TypeTable& types_;
  const BuiltinRequest& request_;
  const Signature& signature_;
  const Receiver receiver_;

  std::array<const Term*, 12> terms_;
  u32 termCount_ = 0;
  /// For each family, where its bit of `bound_` is set.
  std::array<Scalar, families.size()> scalars_;
  u32 bound_ = 0;
  /// The families that a `ref` has settled.
  u32 decided_ = 0;
  std::array<u16, 3> extents_{unbound, unbound, unbound};
  Shape anyShape_ = Shape::Scalar;
};

} // namespace

Mismatch matchOverload(const BuiltinContext& context, const BuiltinRequest& request, const Overload& overload,
                       BuiltinMatch& match) {
  const Signature& signature = overload.signature;
  const Mismatch mismatch = Matcher(context, request, signature).match(match);
  if (mismatch.kind != Mismatch::None)
    return mismatch;
  match.builtin = overload.builtin;
  match.isStatic = signature.isStatic;
  match.modifiesObject = signature.isMutating;
  match.category = !signature.givesPlace                ? Category::Value
                   : isWritable(request.object->object) ? Category::Place
                                                        : Category::ConstPlace;
  return mismatch;
}

} // namespace dxilc::sema::builtins
