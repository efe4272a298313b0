#pragma once

// The notation of builtins.def, which is parsed while the compiler is built:
//
//     Real<n>(Real<n> incident, Real<n> normal, Real ratio)
//     T(int<coordinates+1> location, Offset offset?, out uint! status?)
//
// A numeric type is a family and a shape. The arguments of one family meet in one scalar, as the operands of an
// operator do, unless one is a `ref`, which decides alone. The shapes are:
//
//     (none)       a scalar
//     <3>  <3,4>   a vector or matrix at least that large, or a scalar to repeat
//     <n>  <m,k>   likewise, where each letter is the smallest extent that an argument gives it
//     <axes>  <coordinates>  <coordinates+1>    a vector whose length the object decides
//     <*>          all scalars, all vectors or all matrices, cut to the smallest, with any scalars repeated
//
// `?` marks an optional parameter, `...` any further arguments, and `&` a result that is a place.

#include "hlsl/sema/types.h"

#include <array>
#include <initializer_list>
#include <string_view>

namespace dxilc::sema::builtins {

/// A bit for each Scalar.
using ScalarSet = u32;

constexpr ScalarSet setOf(std::initializer_list<Scalar> scalars) {
  ScalarSet set = 0;
  for (const Scalar scalar : scalars)
    set |= 1U << static_cast<u32>(scalar);
  return set;
}
constexpr bool contains(ScalarSet set, Scalar scalar) { return (set >> static_cast<u32>(scalar) & 1) != 0; }

struct Family {
  std::string_view name;
  /// What the arguments become when they do not meet in a member.
  Scalar fallback;
  ScalarSet members = 0;
  /// Whether it refuses arguments that are neither members nor literals.
  bool isStrict = false;
};

constexpr ScalarSet realScalars =
    setOf({Scalar::LiteralFloat, Scalar::Min16Float, Scalar::Half, Scalar::Half32, Scalar::Float});
constexpr ScalarSet integers16 = setOf({Scalar::Int16, Scalar::UInt16});
constexpr ScalarSet integers32 = setOf({Scalar::Int, Scalar::UInt});
constexpr ScalarSet integers64 = setOf({Scalar::Int64, Scalar::UInt64});
constexpr ScalarSet numberScalars = realScalars | integers16 | integers32 | integers64 |
                                    setOf({Scalar::Double, Scalar::LiteralInt, Scalar::Min16Int, Scalar::Min16UInt});

inline constexpr std::array families{
    Family{"Real", Scalar::Float, realScalars},
    Family{"Number", Scalar::Float, numberScalars},
    Family{"Any", Scalar::Float, numberScalars | setOf({Scalar::Bool})},
    Family{"Floating", Scalar::Float, realScalars | setOf({Scalar::Double})},
    Family{"Integer", Scalar::Int, integers16 | integers32 | integers64},
    Family{"Integer32", Scalar::Int, integers32},
    Family{"Integer64", Scalar::Int64, integers64},
    Family{"Original64", Scalar::Int64, integers64},
    Family{"Packable", Scalar::Int, integers16 | integers32},
    Family{"Clampable", Scalar::Int, setOf({Scalar::Int16, Scalar::Int}), true},
    Family{"Unsigned", Scalar::UInt, setOf({Scalar::UInt, Scalar::UInt64}), true},
    Family{"Atomic32", Scalar::Int, integers32, true},
    Family{"Atomic64", Scalar::Int64, integers64, true},
    Family{"Bits16", Scalar::Half, integers16 | setOf({Scalar::Half}), true},
    Family{"Bits32", Scalar::Float, integers32 | setOf({Scalar::Half32, Scalar::Float}), true},
    Family{"uint!", Scalar::UInt, setOf({Scalar::UInt}), true},
    Family{"float!", Scalar::Float, setOf({Scalar::Float}), true},
    Family{"double!", Scalar::Double, setOf({Scalar::Double}), true},
    Family{"bool", Scalar::Bool},
    Family{"int", Scalar::Int},
    Family{"uint", Scalar::UInt},
    Family{"float", Scalar::Float},
    Family{"double", Scalar::Double},
    Family{"int16_t", Scalar::Int16},
    Family{"uint16_t", Scalar::UInt16},
    Family{"float16_t", Scalar::Half},
    Family{"uint64_t", Scalar::UInt64},
    Family{"int8_t4_packed", Scalar::PackedInt8},
    Family{"uint8_t4_packed", Scalar::PackedUInt8},
};

enum class Form : u8 {
  Numeric,
  Void,
  String,
  Element,    ///< `T`: the object's type argument.
  Texel,      ///< The scalar of `T`, with a shape.
  Data,       ///< The call's type argument, if it has one.
  Item,       ///< What a heap or an array of nodes holds.
  Index,      ///< A uint for each of the object's coordinates, and no more.
  Offset,     ///< An int for each of a texture's axes. A cube has no such parameter.
  Sizes,      ///< One uint parameter for each dimension of a texture.
  Struct,     ///< Any struct.
  RayDesc,    ///< That struct.
  Object,     ///< One kind of object.
  AnySampler, ///< Either kind of sampler.
  Sampled,    ///< The texture that a feedback texture describes.
  Uav,
  NodeRecord,
  TrianglePositions,
  // Linear algebra converts by its own rules, so these keep the argument's numbers, which have 16, 32 or 64 bits.
  OwnScalar,
  OwnVector,
  SharedArray ///< Of scalars or vectors.
};

enum class Shape : u8 { Scalar, Vector, Matrix, Any };

/// A number from 1 to 4, or one of these.
enum Extent : u8 { M = 5, N, K, Axes, Coordinates, CoordinatesAndLevel };

enum class Passing : u8 { In, Out, InOut, Ref };

/// The type of a parameter or result.
struct Term {
  Form form = Form::Void;
  /// The index of a family, or an ObjectKind.
  u8 which = 0;
  Shape shape = Shape::Scalar;
  u8 rows = 1;
  u8 columns = 1;
  Passing passing = Passing::In;
  bool isOptional = false;
};

struct Signature {
  Term result;
  std::array<Term, 9> parameters{};
  u8 parameterCount = 0;
  bool isVariadic = false;
  bool isStatic = false;
  bool isMutating = false;
  bool givesPlace = false;
};

} // namespace dxilc::sema::builtins
