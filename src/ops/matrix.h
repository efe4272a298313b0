#pragma once

// The matrices of linear algebra, which shader model 6.10 keeps opaque. Every value here is fixed by DXIL.

#include "ops/operands.h"
#include "ops/ops.h"

namespace dxilc::ops {

/// A matrix's place in the product A * B + Accumulator.
enum class MatrixUse : u8 { A, B, Accumulator };

/// The threads that hold one matrix between them.
enum class MatrixScope : u8 { Thread, Wave, ThreadGroup };

/// The order of a matrix in memory. Only the driver knows the optimal ones.
enum class MatrixLayout : u8 {
  RowMajor,
  ColumnMajor,
  MulOptimal,
  MulOptimalTranspose,
  OuterProductOptimal,
  OuterProductOptimalTranspose
};

struct MatrixType {
  ComponentType component = ComponentType::Invalid;
  u32 rows = 0;
  u32 columns = 0;
  MatrixUse use = MatrixUse::A;
  MatrixScope scope = MatrixScope::Thread;

  bool operator==(const MatrixType&) const = default;
};

/// A matrix is a struct of one i8*, whose name is this and then its code.
inline constexpr std::string_view matrixTypePrefix = "dx.types.LinAlgMatrix";

/// Such as "C9M4N8U0S1": the component type, the rows, the columns, the use and the scope.
std::string codeOf(const MatrixType& type);
/// Gives nothing for the name of any other struct.
std::optional<MatrixType> matrixTypeNamed(std::string_view structName);

constexpr bool isLinearAlgebra(Opcode opcode) {
  return opcode >= Opcode::LinAlgMatrixMultiplyAccumulate && opcode <= Opcode::LinAlgVectorAccumulateToDescriptor;
}

/// Whether a matrix may hold it, or a vector be interpreted as it.
constexpr bool isMatrixComponent(ComponentType type) {
  using enum ComponentType;
  return (type >= I16 && type <= F64) || (type >= I8 && type <= BFloat16);
}

constexpr u32 bitsOfComponent(ComponentType type) {
  using enum ComponentType;
  if (type == I64 || type == U64 || type == F64)
    return 64;
  if (type == I16 || type == U16 || type == F16 || type == BFloat16)
    return 16;
  return type >= I8 ? 8 : 32;
}

/// How many share a lane of a vector. The types that HLSL has no scalar for are packed into 32 bits.
constexpr u32 componentsPerLane(ComponentType type) {
  using enum ComponentType;
  return type >= I16 && type <= F64 ? 1 : type == BFloat16 ? 2 : 4;
}

} // namespace dxilc::ops
