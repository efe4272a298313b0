// <dx/linalg.h>. Its public names and the order of their template parameters are DXC's, and its numbers DXIL's.

#pragma once

#include <string_view>

namespace dxilc::preprocess {

inline constexpr std::string_view linearAlgebraHeader = R"(#pragma once
#include <enable_if>
#include <type_traits>
#if __SHADER_TARGET_MINOR >= 10 && __HLSL_VERSION >= 2021

namespace dxil {
enum class ComponentType : uint {
  Invalid, I1, I16, U16, I32, U32, I64, U64, F16, F32, F64, SNormF16, UNormF16, SNormF32, UNormF32, SNormF64, UNormF64,
  PackedS8x32, PackedU8x32, I8, U8, F8_E4M3FN, F8_E5M2, BFloat16, LastEntry
};
}

namespace dx {
namespace linalg {

struct ComponentType {
  enum ComponentEnum { I16 = 2, U16, I32, U32, I64, U64, F16, F32, F64, I8 = 19, U8, F8_E4M3FN, F8_E5M2, BFloat16 };
};
struct MatrixUse { enum MatrixUseEnum { A, B, Accumulator }; };
struct MatrixScope { enum MatrixScopeEnum { Thread, Wave, ThreadGroup }; };
struct MatrixLayout {
  enum MatrixLayoutEnum {
    RowMajor, ColMajor, MulOptimal, MulOptimalTranspose, OuterProductOptimal, OuterProductOptimalTranspose
  };
};
typedef ComponentType::ComponentEnum ComponentEnum;
typedef MatrixUse::MatrixUseEnum MatrixUseEnum;
typedef MatrixScope::MatrixScopeEnum MatrixScopeEnum;
typedef MatrixLayout::MatrixLayoutEnum MatrixLayoutEnum;

// The scalar that holds a component. Those that HLSL has no scalar for are packed into a uint.
template <ComponentEnum Component> struct __Lane {
  typedef uint Scalar;
  static const int components = Component == ComponentType::BFloat16 ? 2 : 4;
};
template <typename Scalar> struct __ComponentOf { static const ComponentEnum value = (ComponentEnum)0; };
#define __DXILC_NATIVE(Name, Native) \
  template <> struct __Lane<ComponentType::Name> { typedef Native Scalar; static const int components = 1; }; \
  template <> struct __ComponentOf<Native> { static const ComponentEnum value = ComponentType::Name; };
__DXILC_NATIVE(F32, float)
__DXILC_NATIVE(F64, double)
__DXILC_NATIVE(I32, int)
__DXILC_NATIVE(U32, uint)
__DXILC_NATIVE(I64, int64_t)
__DXILC_NATIVE(U64, uint64_t)
#ifdef __HLSL_ENABLE_16_BIT
__DXILC_NATIVE(F16, half)
__DXILC_NATIVE(I16, int16_t)
__DXILC_NATIVE(U16, uint16_t)
#else
template <> struct __ComponentOf<half> { static const ComponentEnum value = ComponentType::F32; };
#endif
#undef __DXILC_NATIVE

// The vector that holds some number of components.
template <ComponentEnum Component, int Count> struct __Packed {
  typedef typename __Lane<Component>::Scalar Scalar;
  static const int lanes = (Count + __Lane<Component>::components - 1) / __Lane<Component>::components;
};

#define __DXILC_IF(condition, ...) typename hlsl::enable_if<(condition), __VA_ARGS__ >::type
#define __DXILC_IS_NUMBER(Scalar) hlsl::is_arithmetic<Scalar>::value
#define __DXILC_HOLDS(Element, Scalar) (hlsl::is_same<typename hlsl::strip_vector_type<Element>::type, Scalar>::value)

// Vectors

template <ComponentEnum Component, uint Count> struct VectorRef {
  ByteAddressBuffer Buf;
  uint Offset;
};

template <typename Scalar, int Lanes, ComponentEnum Component> struct InterpretedVector {
  static const ComponentEnum Interpretation = Component;
  static const int Size = Lanes * __Lane<Component>::components;
  vector<Scalar, Lanes> Data;
};

template <ComponentEnum Component, typename Scalar, int Lanes>
InterpretedVector<Scalar, Lanes, Component> MakeInterpretedVector(vector<Scalar, Lanes> data) {
  InterpretedVector<Scalar, Lanes, Component> interpreted;
  interpreted.Data = data;
  return interpreted;
}

template <ComponentEnum To, ComponentEnum From, typename Scalar, int Lanes> struct __Conversion {
  typedef __Packed<To, Lanes * __Lane<From>::components> Packed;
  typedef InterpretedVector<typename Packed::Scalar, Packed::lanes, To> Result;
  static Result apply(vector<Scalar, Lanes> data) {
    Result converted;
    __builtin_LinAlg_Convert(converted.Data, data, From, To);
    return converted;
  }
};
template <ComponentEnum Same, typename Scalar, int Lanes> struct __Conversion<Same, Same, Scalar, Lanes> {
  typedef InterpretedVector<Scalar, Lanes, Same> Result;
  static Result apply(vector<Scalar, Lanes> data) { return MakeInterpretedVector<Same>(data); }
};
template <ComponentEnum To, ComponentEnum From, typename Scalar, int Lanes>
typename __Conversion<To, From, Scalar, Lanes>::Result Convert(vector<Scalar, Lanes> data) {
  return __Conversion<To, From, Scalar, Lanes>::apply(data);
}

template <uint Align = 64, typename Scalar, int Lanes>
__DXILC_IF(__DXILC_IS_NUMBER(Scalar), void)
InterlockedAccumulate(RWByteAddressBuffer buffer, uint offset, vector<Scalar, Lanes> data) {
  __builtin_LinAlg_VectorAccumulateToDescriptor(buffer, offset, Align, data);
}

// Matrices. A method that only some of them have repeats a parameter of the class, for its condition to depend on.

template <ComponentEnum Component, int Rows, int Columns, MatrixUseEnum Use, MatrixScopeEnum Scope> class Matrix {
  typedef typename __Lane<Component>::Scalar ElementType;
  typedef __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(Component, Rows, Columns, Use, Scope)]] HandleT;
  HandleT __handle;

  template <typename Scalar> [[nodiscard]] static __DXILC_IF(__DXILC_IS_NUMBER(Scalar), Matrix) Splat(Scalar value) {
    Matrix filled;
    __builtin_LinAlg_FillMatrix(filled.__handle, value);
    return filled;
  }

  template <ComponentEnum To, MatrixUseEnum ToUse = Use, bool Transposes = false>
  [[nodiscard]] Matrix<To, (Transposes ? Columns : Rows), (Transposes ? Rows : Columns), ToUse, Scope> Cast() {
    Matrix<To, (Transposes ? Columns : Rows), (Transposes ? Rows : Columns), ToUse, Scope> converted;
    __builtin_LinAlg_CopyConvertMatrix(converted.__handle, __handle, Transposes);
    return converted;
  }

#define __DXILC_LOAD_FROM(Buffer) \
  template <uint Align = 128> \
  [[nodiscard]] static Matrix Load(Buffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) { \
    Matrix loaded; \
    __builtin_LinAlg_MatrixLoadFromDescriptor(loaded.__handle, buffer, offset, stride, layout, Align); \
    return loaded; \
  }
  __DXILC_LOAD_FROM(ByteAddressBuffer)
  __DXILC_LOAD_FROM(RWByteAddressBuffer)
#undef __DXILC_LOAD_FROM

  template <uint Align = 128> void Store(RWByteAddressBuffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) {
    __builtin_LinAlg_MatrixStoreToDescriptor(__handle, buffer, offset, stride, layout, Align);
  }

#define __DXILC_IF_FITS(Result) \
  __DXILC_IF(__DXILC_HOLDS(Element, ElementType) || __DXILC_HOLDS(Element, uint8_t4_packed), Result)
  template <typename Element, int Count> [[nodiscard]] static __DXILC_IF_FITS(Matrix)
  Load(groupshared Element memory[Count], uint offset, uint stride, MatrixLayoutEnum layout) {
    Matrix loaded;
    __builtin_LinAlg_MatrixLoadFromMemory(loaded.__handle, memory, offset, stride, layout);
    return loaded;
  }
  template <typename Element, int Count> __DXILC_IF_FITS(void)
  Store(groupshared Element memory[Count], uint offset, uint stride, MatrixLayoutEnum layout) {
    __builtin_LinAlg_MatrixStoreToMemory(__handle, memory, offset, stride, layout);
  }
#undef __DXILC_IF_FITS

#define __DXILC_IF_NATIVE(Result) \
  template <ComponentEnum Own = Component> __DXILC_IF(Own == Component && __Lane<Own>::components == 1, Result)
  __DXILC_IF_NATIVE(uint) Length() { return __builtin_LinAlg_MatrixLength(__handle); }
  __DXILC_IF_NATIVE(uint2) GetCoordinate(uint index) { return __builtin_LinAlg_MatrixGetCoordinate(__handle, index); }
  __DXILC_IF_NATIVE(ElementType) Get(uint index) {
    ElementType element;
    __builtin_LinAlg_MatrixGetElement(element, __handle, index);
    return element;
  }
  __DXILC_IF_NATIVE(void) Set(uint index, ElementType element) {
    __builtin_LinAlg_MatrixSetElement(__handle, __handle, index, element);
  }
#undef __DXILC_IF_NATIVE

#define __DXILC_IF_ACCUMULATES(condition) __DXILC_IF(Own == Use && Use == MatrixUse::Accumulator && condition, void)
  template <ComponentEnum Other, MatrixUseEnum Own = Use, MatrixUseEnum OtherUse>
  __DXILC_IF_ACCUMULATES(OtherUse != MatrixUse::Accumulator)
  Accumulate(Matrix<Other, Rows, Columns, OtherUse, Scope> addend) {
    __builtin_LinAlg_MatrixAccumulate(__handle, __handle, addend.__handle);
  }
  template <ComponentEnum Left, ComponentEnum Right, int Depth, MatrixUseEnum Own = Use>
  __DXILC_IF_ACCUMULATES(true) MultiplyAccumulate(Matrix<Left, Rows, Depth, MatrixUse::A, Scope> a,
                                                  Matrix<Right, Depth, Columns, MatrixUse::B, Scope> b) {
    __builtin_LinAlg_MatrixMatrixMultiplyAccumulate(__handle, a.__handle, b.__handle, __handle);
  }
  template <uint Align = 128, MatrixUseEnum Own = Use> __DXILC_IF_ACCUMULATES(true)
  InterlockedAccumulate(RWByteAddressBuffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) {
    __builtin_LinAlg_MatrixAccumulateToDescriptor(__handle, buffer, offset, stride, layout, Align);
  }
  template <typename Element, MatrixUseEnum Own = Use, int Count>
  __DXILC_IF_ACCUMULATES(Scope == MatrixScope::Wave && hlsl::is_arithmetic_vector<Element>::value)
  InterlockedAccumulate(groupshared Element memory[Count], uint offset, uint stride, MatrixLayoutEnum layout) {
    __builtin_LinAlg_MatrixAccumulateToMemory(__handle, memory, Component, offset, stride, layout);
  }
  template <ComponentEnum Target = Component, typename Element, MatrixUseEnum Own = Use, int Count>
  __DXILC_IF_ACCUMULATES(Scope == MatrixScope::Wave && __DXILC_HOLDS(Element, uint8_t4_packed))
  InterlockedAccumulate(groupshared Element memory[Count], uint offset, uint stride, MatrixLayoutEnum layout) {
    __builtin_LinAlg_MatrixAccumulateToMemory(__handle, memory, Target, offset, stride, layout);
  }
};

// A thread's own matrix is only loaded to multiply vectors, or made by an outer product to be added to memory.
template <ComponentEnum Component, int Rows, int Columns, MatrixUseEnum Use>
class Matrix<Component, Rows, Columns, Use, MatrixScope::Thread> {
  typedef typename __Lane<Component>::Scalar ElementType;
  typedef __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(Component, Rows, Columns, Use, MatrixScope::Thread)]] HandleT;
  HandleT __handle;

  template <MatrixLayoutEnum Layout, uint Align = 128, MatrixUseEnum Own = Use>
  [[nodiscard]] static __DXILC_IF(Own == Use && Use == MatrixUse::A, Matrix)
  Load(ByteAddressBuffer buffer, uint offset, uint stride) {
    Matrix loaded;
    __builtin_LinAlg_MatrixLoadFromDescriptor(loaded.__handle, buffer, offset, stride, Layout, Align);
    return loaded;
  }
  template <uint Align = 128, MatrixUseEnum Own = Use>
  __DXILC_IF_ACCUMULATES(true) InterlockedAccumulate(RWByteAddressBuffer buffer, uint offset) {
    __builtin_LinAlg_MatrixAccumulateToDescriptor(__handle, buffer, offset, 0, MatrixLayout::OuterProductOptimal, Align);
  }
};
#undef __DXILC_IF_ACCUMULATES

MatrixUseEnum AccumulatorLayout() { return (MatrixUseEnum)__builtin_LinAlg_MatrixQueryAccumulatorLayout(); }

// Products

#define __DXILC_PRODUCT(Result) \
  __DXILC_IF(Scope != MatrixScope::Thread, Matrix<Result, Rows, Columns, MatrixUse::Accumulator, Scope>)
template <ComponentEnum Result, ComponentEnum Left, ComponentEnum Right, int Rows, int Columns, int Depth,
          MatrixScopeEnum Scope>
[[nodiscard]] __DXILC_PRODUCT(Result)
Multiply(Matrix<Left, Rows, Depth, MatrixUse::A, Scope> a, Matrix<Right, Depth, Columns, MatrixUse::B, Scope> b) {
  Matrix<Result, Rows, Columns, MatrixUse::Accumulator, Scope> product;
  __builtin_LinAlg_MatrixMatrixMultiply(product.__handle, a.__handle, b.__handle);
  return product;
}
template <ComponentEnum Component, int Rows, int Columns, int Depth, MatrixScopeEnum Scope>
[[nodiscard]] __DXILC_PRODUCT(Component) Multiply(Matrix<Component, Rows, Depth, MatrixUse::A, Scope> a,
                                                  Matrix<Component, Depth, Columns, MatrixUse::B, Scope> b) {
  Matrix<Component, Rows, Columns, MatrixUse::Accumulator, Scope> product;
  __builtin_LinAlg_MatrixMatrixMultiply(product.__handle, a.__handle, b.__handle);
  return product;
}
#undef __DXILC_PRODUCT

template <ComponentEnum Result, typename Scalar, int Rows, int Columns>
[[nodiscard]] __DXILC_IF(__DXILC_IS_NUMBER(Scalar), Matrix<Result, Rows, Columns, MatrixUse::Accumulator, MatrixScope::Thread>)
OuterProduct(vector<Scalar, Rows> a, vector<Scalar, Columns> b) {
  Matrix<Result, Rows, Columns, MatrixUse::Accumulator, MatrixScope::Thread> product;
  __builtin_LinAlg_MatrixOuterProduct(product.__handle, a, b);
  return product;
}

#define __DXILC_WEIGHTS Matrix<Weight, Rows, Depth, MatrixUse::A, MatrixScope::Thread>
#define __DXILC_FILLS_DEPTH (Lanes == __Packed<Input, Depth>::lanes)

template <typename Result, typename Scalar, ComponentEnum Input, int Rows, int Depth, int Lanes, ComponentEnum Weight>
__DXILC_IF(__DXILC_FILLS_DEPTH, vector<Result, Rows>)
Multiply(__DXILC_WEIGHTS weights, InterpretedVector<Scalar, Lanes, Input> input) {
  vector<Result, Rows> product;
  __builtin_LinAlg_MatrixVectorMultiply(product, weights.__handle, hlsl::is_signed<Result>::value, input.Data, Input);
  return product;
}
// The input is read as the matrix's components are, unless those are packed and it is not.
template <typename Result, typename Scalar, int Rows, int Depth, ComponentEnum Weight>
__DXILC_IF(__DXILC_IS_NUMBER(Scalar), vector<Result, Rows>) Multiply(__DXILC_WEIGHTS weights, vector<Scalar, Depth> input) {
  const bool isPacked = Weight >= ComponentType::I8;
  vector<Result, Rows> product;
  __builtin_LinAlg_MatrixVectorMultiply(product, weights.__handle, hlsl::is_signed<Result>::value, input,
                                        isPacked ? __ComponentOf<Scalar>::value : Weight);
  return product;
}

// Unpacking a bias may give a few components too many.
template <typename Result, ComponentEnum Bias, typename Weights, typename Input, typename BiasData, int Rows>
void __multiplyAdd(out vector<Result, Rows> sum, Weights weights, Input input, BiasData bias) {
  const vector<Result, Rows> addend = (vector<Result, Rows>)Convert<__ComponentOf<Result>::value, Bias>(bias).Data;
  __builtin_LinAlg_MatrixVectorMultiplyAdd(sum, weights.__handle, hlsl::is_signed<Result>::value, input.Data,
                                           Input::Interpretation, addend);
}

template <typename Result, typename Scalar, ComponentEnum Input, typename Bias, int Rows, int Depth, int Lanes,
          ComponentEnum Weight>
__DXILC_IF(__DXILC_FILLS_DEPTH && __DXILC_IS_NUMBER(Bias), vector<Result, Rows>)
MultiplyAdd(__DXILC_WEIGHTS weights, InterpretedVector<Scalar, Lanes, Input> input, vector<Bias, Rows> bias) {
  vector<Result, Rows> sum;
  __multiplyAdd<Result, __ComponentOf<Bias>::value>(sum, weights, input, bias);
  return sum;
}
template <typename Result, typename Scalar, ComponentEnum Input, ComponentEnum Bias, int Rows, int Depth, int Lanes,
          ComponentEnum Weight>
__DXILC_IF(__DXILC_FILLS_DEPTH, vector<Result, Rows>)
MultiplyAdd(__DXILC_WEIGHTS weights, InterpretedVector<Scalar, Lanes, Input> input, VectorRef<Bias, Rows> bias) {
  typedef vector<typename __Lane<Bias>::Scalar, __Packed<Bias, Rows>::lanes> Stored;
  vector<Result, Rows> sum;
  __multiplyAdd<Result, Bias>(sum, weights, input, bias.Buf.template Load<Stored>(bias.Offset));
  return sum;
}
template <typename Result, typename Scalar, typename Bias, int Rows, int Depth, ComponentEnum Weight>
__DXILC_IF(__DXILC_IS_NUMBER(Scalar) && __DXILC_IS_NUMBER(Bias), vector<Result, Rows>)
MultiplyAdd(__DXILC_WEIGHTS weights, vector<Scalar, Depth> input, vector<Bias, Rows> bias) {
  return MultiplyAdd<Result>(weights, MakeInterpretedVector<__ComponentOf<Scalar>::value>(input), bias);
}
template <typename Result, typename Scalar, ComponentEnum Bias, int Rows, int Depth, ComponentEnum Weight>
__DXILC_IF(__DXILC_IS_NUMBER(Scalar), vector<Result, Rows>)
MultiplyAdd(__DXILC_WEIGHTS weights, vector<Scalar, Depth> input, VectorRef<Bias, Rows> bias) {
  return MultiplyAdd<Result>(weights, MakeInterpretedVector<__ComponentOf<Scalar>::value>(input), bias);
}

#undef __DXILC_FILLS_DEPTH
#undef __DXILC_WEIGHTS
#undef __DXILC_HOLDS
#undef __DXILC_IS_NUMBER
#undef __DXILC_IF
}
}
#endif
)";

} // namespace dxilc::preprocess
