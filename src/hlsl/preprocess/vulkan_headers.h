// The headers in vk/. Their names and declarations are DXC's, and their numbers SPIR-V's.

#pragma once

#include <string_view>

namespace dxilc::preprocess {

inline constexpr std::string_view spirvHeader = R"(#pragma once
namespace vk {
enum Scope {
  ScopeCrossDevice, ScopeDevice, ScopeWorkgroup, ScopeSubgroup, ScopeInvocation, ScopeQueueFamily, ScopeShaderCallKHR,
  ScopeQueueFamilyKHR = ScopeQueueFamily, ScopeMax = 0x7fffffff
};
enum StorageClass { StorageClassWorkgroup = 4 };
enum MemoryAccessMask {
  MemoryAccessMaskNone = 0, MemoryAccessVolatileMask = 1, MemoryAccessAlignedMask = 2, MemoryAccessNontemporalMask = 4,
  MemoryAccessMakePointerAvailableMask = 8, MemoryAccessMakePointerAvailableKHRMask = 8,
  MemoryAccessMakePointerVisibleMask = 16, MemoryAccessMakePointerVisibleKHRMask = 16,
  MemoryAccessNonPrivatePointerMask = 32, MemoryAccessNonPrivatePointerKHRMask = 32,
  MemoryAccessAliasScopeINTELMaskMask = 1 << 16, MemoryAccessNoAliasINTELMaskMask = 1 << 17
};
enum CooperativeMatrixUse {
  CooperativeMatrixUseMatrixAKHR, CooperativeMatrixUseMatrixBKHR, CooperativeMatrixUseMatrixAccumulatorKHR,
  CooperativeMatrixUseMax = 0x7fffffff
};
enum CooperativeMatrixLayout {
  CooperativeMatrixLayoutRowMajorKHR, CooperativeMatrixLayoutColumnMajorKHR,
  CooperativeMatrixLayoutRowBlockedInterleavedARM = 4202, CooperativeMatrixLayoutColumnBlockedInterleavedARM,
  CooperativeMatrixLayoutMax = 0x7fffffff
};
enum CooperativeMatrixOperandsMask {
  CooperativeMatrixOperandsMaskNone = 0,
  CooperativeMatrixOperandsMatrixASignedComponentsKHRMask = 1,
  CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask = 2,
  CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask = 4,
  CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask = 8,
  CooperativeMatrixOperandsSaturatingAccumulationKHRMask = 16
};

template <uint Value> using __Number = integral_constant<uint, Value>;
template <typename Pointee> using WorkgroupSpirvPointer = SpirvOpaqueType<32, Literal<__Number<4> >, Pointee>;
template <typename Pointee>
[[vk::ext_instruction(83)]] WorkgroupSpirvPointer<Pointee> GetGroupSharedAddress([[vk::ext_reference]] Pointee variable);
}
)";

inline constexpr std::string_view opcodeSelectorHeader = R"(#pragma once
namespace vk {
namespace util {
template <uint Opcode, typename Result, typename Operand> [[vk::ext_instruction(Opcode)]] Result __apply(Operand x);
template <uint Opcode, typename Result, typename Left, typename Right>
[[vk::ext_instruction(Opcode)]] Result __combine(Left x, Right y);

template <typename Number> struct __Kind {
  static const bool isFloat = Number(0.5) != Number(0);
  static const bool isSigned = Number(-1) < Number(0);
};

// The opcode for floats follows that for integers.
template <typename Component> class ArithmeticSelector {
  static const uint __f = __Kind<Component>::isFloat;
  template <typename T> static T Negate(T x) { return __apply<126 + __f, T>(x); }
  template <typename T> static T Add(T x, T y) { return __combine<128 + __f, T>(x, y); }
  template <typename T> static T Sub(T x, T y) { return __combine<130 + __f, T>(x, y); }
  template <typename T> static T Mul(T x, T y) { return __combine<132 + __f, T>(x, y); }
  template <typename T> static T Div(T x, T y) { return __combine<134 + __Kind<Component>::isSigned + __f, T>(x, y); }
};

template <typename From, typename To> class ConversionSelector {
  static const bool __keepsKind = __Kind<From>::isFloat == __Kind<To>::isFloat;
  static const bool __keepsSign = __Kind<From>::isSigned == __Kind<To>::isSigned;
  static const uint __opcode =
      __keepsKind && sizeof(From) == sizeof(To) ? (__keepsSign ? 83 : 124)
      : __Kind<From>::isFloat                   ? (__keepsKind ? 115 : 109 + __Kind<To>::isSigned)
      : __Kind<To>::isFloat                     ? 112 - __Kind<From>::isSigned
                                                : 113 + __Kind<From>::isSigned;
  // OpUConvert can only give a type with no sign.
  template <typename Result, typename Operand> static Result Convert(Operand x) {
    return __apply<__opcode == 113 && __Kind<To>::isSigned ? 114 : __opcode, Result>(x);
  }
};
}
}
)";

inline constexpr std::string_view cooperativeMatrixHeader = R"(#pragma once
#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error "cooperative matrices need -fspv-target-env=vulkan1.3"
#endif
#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace khr {
template <typename Matrix, typename Element> [[vk::ext_instruction(4457)]]
Matrix __load([[vk::ext_reference]] Element first, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Matrix, typename Element> [[vk::ext_instruction(4457)]]
Matrix __load([[vk::ext_reference]] Element first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename Pointer> [[vk::ext_instruction(4457)]]
Matrix __loadThrough(Pointer first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename Element> [[vk::ext_instruction(4458)]]
void __store([[vk::ext_reference]] Element first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Matrix, typename Element> [[vk::ext_instruction(4458)]]
void __store([[vk::ext_reference]] Element first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access,
             uint scope);
template <typename Matrix, typename Pointer> [[vk::ext_instruction(4458)]]
void __storeThrough(Pointer first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Sum, typename A, typename B> [[vk::ext_instruction(4459)]]
Sum __multiplyAdd(A a, B b, Sum c, [[vk::ext_literal]] uint operands);
template <typename Matrix> [[vk::ext_instruction(4460)]] uint __lengthOf([[vk::ext_literal]] Matrix type);
template <typename Component, typename Matrix> [[vk::ext_instruction(65)]]
SpirvOpaqueType<32, Literal<__Number<7> >, Component> __pointTo([[vk::ext_reference]] Matrix whole, uint index);
template <typename Pointer, typename Component> [[vk::ext_instruction(62)]] void __write(Pointer where, Component value);

template <typename Component, Scope Threads, uint Rows, uint Columns, CooperativeMatrixUse Use> class CooperativeMatrix {
  using SpirvMatrixType [[vk::ext_extension("SPV_KHR_cooperative_matrix"), vk::ext_capability(6022), vk::ext_capability(5345)]] =
      SpirvOpaqueType<4456, Component, __Number<Threads>, __Number<Rows>, __Number<Columns>, __Number<Use> >;
  using __Arithmetic = util::ArithmeticSelector<Component>;
  static const bool hasSignedIntegerComponentType = util::__Kind<Component>::isSigned && !util::__Kind<Component>::isFloat;
  static const uint __available = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;
  static const uint __visible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
  SpirvMatrixType _matrix;

  static CooperativeMatrix __of(SpirvMatrixType value) {
    CooperativeMatrix matrix = {value};
    return matrix;
  }
  static CooperativeMatrix Splat(Component value) { return __of(util::__apply<80, SpirvMatrixType>(value)); }
  static uint GetLength() {
    SpirvMatrixType any;
    return __lengthOf(any);
  }
  Component Get(uint index) {
    [[vk::ext_storage_class(7)]] SpirvMatrixType memory = _matrix;
    return util::__apply<61, Component>(__pointTo<Component>(memory, index));
  }
  void Set(Component value, uint index) {
    [[vk::ext_storage_class(7)]] SpirvMatrixType memory = _matrix;
    __write(__pointTo<Component>(memory, index), value);
    _matrix = memory;
  }

  template <typename Other> CooperativeMatrix<Other, Threads, Rows, Columns, Use> cast() {
    using Result = CooperativeMatrix<Other, Threads, Rows, Columns, Use>;
    return Result::__of(util::ConversionSelector<Component, Other>::template Convert<typename Result::SpirvMatrixType>(_matrix));
  }
  CooperativeMatrix negate() { return __of(__Arithmetic::Negate(_matrix)); }
  CooperativeMatrix operator+(CooperativeMatrix other) { return __of(__Arithmetic::Add(_matrix, other._matrix)); }
  CooperativeMatrix operator-(CooperativeMatrix other) { return __of(__Arithmetic::Sub(_matrix, other._matrix)); }
  CooperativeMatrix operator*(CooperativeMatrix other) { return __of(__Arithmetic::Mul(_matrix, other._matrix)); }
  CooperativeMatrix operator/(CooperativeMatrix other) { return __of(__Arithmetic::Div(_matrix, other._matrix)); }
  CooperativeMatrix operator*(Component scale) { return __of(util::__combine<143, SpirvMatrixType>(_matrix, scale)); }

// Each access comes with and without a mask of MemoryAccessMask.
#define __DXILC_ACCESS(declaration, ...) \
  template <uint Access, CooperativeMatrixLayout Layout, typename T> declaration { __VA_ARGS__; } \
  template <CooperativeMatrixLayout Layout, typename T> declaration { const uint Access = 0; __VA_ARGS__; }
  __DXILC_ACCESS(static CooperativeMatrix Load(StructuredBuffer<T> data, uint index, uint stride),
                 return __of(__load<SpirvMatrixType>(data[index], Layout, stride, Access)))
  __DXILC_ACCESS(static CooperativeMatrix Load(RWStructuredBuffer<T> data, uint index, uint stride),
                 return __of(__load<SpirvMatrixType>(data[index], Layout, stride, Access)))
  __DXILC_ACCESS(static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<T> data, uint index, uint stride),
                 return __of(__load<SpirvMatrixType>(data[index], Layout, stride, Access | __visible, ScopeQueueFamily)))
  __DXILC_ACCESS(static CooperativeMatrix Load(WorkgroupSpirvPointer<T> data, uint stride),
                 return __of(__loadThrough<SpirvMatrixType>(data, Layout, stride, Access | __visible, ScopeWorkgroup)))
  __DXILC_ACCESS(void Store(RWStructuredBuffer<T> data, uint index, uint stride),
                 __store(data[index], _matrix, Layout, stride, Access))
  __DXILC_ACCESS(void CoherentStore(globallycoherent RWStructuredBuffer<T> data, uint index, uint stride),
                 __store(data[index], _matrix, Layout, stride, Access | __available, ScopeQueueFamily))
  __DXILC_ACCESS(void Store(WorkgroupSpirvPointer<T> data, uint stride),
                 __storeThrough(data, _matrix, Layout, stride, Access | __available, ScopeWorkgroup))
#undef __DXILC_ACCESS
};

template <typename Component, Scope Threads, uint Rows, uint Columns>
using CooperativeMatrixA = CooperativeMatrix<Component, Threads, Rows, Columns, CooperativeMatrixUseMatrixAKHR>;
template <typename Component, Scope Threads, uint Rows, uint Columns>
using CooperativeMatrixB = CooperativeMatrix<Component, Threads, Rows, Columns, CooperativeMatrixUseMatrixBKHR>;
template <typename Component, Scope Threads, uint Rows, uint Columns>
using CooperativeMatrixAccumulator = CooperativeMatrix<Component, Threads, Rows, Columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

#define __DXILC_MULTIPLY_ADD(name, operands) \
  template <typename Component, Scope Threads, uint Rows, uint Columns, uint Inner> \
  CooperativeMatrixAccumulator<Component, Threads, Rows, Columns> name( \
      CooperativeMatrixA<Component, Threads, Rows, Inner> a, CooperativeMatrixB<Component, Threads, Inner, Columns> b, \
      CooperativeMatrixAccumulator<Component, Threads, Rows, Columns> c) { \
    return c.__of(__multiplyAdd(a._matrix, b._matrix, c._matrix, operands | (c.hasSignedIntegerComponentType ? 15 : 0))); \
  }
__DXILC_MULTIPLY_ADD(cooperativeMatrixMultiplyAdd, 0)
__DXILC_MULTIPLY_ADD(cooperativeMatrixSaturatingMultiplyAdd, CooperativeMatrixOperandsSaturatingAccumulationKHRMask)
#undef __DXILC_MULTIPLY_ADD
}
}
)";

} // namespace dxilc::preprocess
