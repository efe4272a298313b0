#pragma once

// The structures of d3d12shader.h. Their layouts and the values of their enumerations are Direct3D's.

#include "base/integers.h"

namespace dxilc::reflect {

enum class TypeClass : u32 { Scalar, Vector, RowMajorMatrix, ColumnMajorMatrix, Object, Struct, BitField = 8 };

/// D3D12_SHADER_TYPE_DESC. A bit-field has its width in `columns`, and its first bit in `offset`.
struct TypeRecord {
  TypeClass typeClass = TypeClass::Scalar;
  u32 scalarType = 0;
  u32 rows = 0;
  /// Of a struct, the number of its scalars.
  u32 columns = 0;
  /// Over all dimensions, or 0 for what is not an array.
  u32 elements = 0;
  u32 members = 0;
  /// In the struct that it is a member of.
  u32 offset = 0;
  const char* name = nullptr;
};

/// D3D12_SHADER_VARIABLE_DESC.
struct VariableRecord {
  static constexpr u32 usedFlag = 2;

  const char* name = nullptr;
  u32 offset = 0, size = 0, flags = 0;
  void* defaultValue = nullptr;
  u32 startTexture = 0, textureSize = 0, startSampler = 0, samplerSize = 0;
};

enum class BufferKind : u32 { Constant, Texture, Structured = 3 };

/// D3D12_SHADER_BUFFER_DESC.
struct BufferRecord {
  const char* name = nullptr;
  BufferKind kind = BufferKind::Constant;
  u32 variables = 0, size = 0, flags = 0;
};

enum class BindingKind : u32 {
  CBuffer,
  TBuffer,
  Texture,
  Sampler,
  TypedUav,
  Structured,
  StructuredUav,
  ByteAddress,
  ByteAddressUav,
  CountedUav = 11,
  AccelerationStructure,
  FeedbackTexture
};

/// D3D12_SHADER_INPUT_BIND_DESC.
struct BindingRecord {
  /// Where `flags` has the components of a texel, less one.
  static constexpr u32 componentsShift = 2;

  const char* name = nullptr;
  BindingKind kind = BindingKind::CBuffer;
  u32 firstRegister = 0, count = 0, flags = 0, returnType = 0, dimension = 0;
  /// Of a structured buffer, its stride.
  u32 sampleCount = 0;
  u32 space = 0, id = 0;
};

/// D3D12_SIGNATURE_PARAMETER_DESC.
struct ParameterRecord {
  const char* semantic = nullptr;
  u32 semanticIndex = 0, registerIndex = 0, systemValue = 0, componentType = 0;
  u8 mask = 0;
  /// The components of an input that are read, or those of an output that are not written.
  u8 accessMask = 0;
  u32 stream = 0, minPrecision = 0;
};

/// The counts of instructions that shaders and functions share.
struct InstructionCounts {
  u32 all = 0, tempRegisters = 0, arrayBytes = 0, definitions = 0, declarations = 0;
  u32 samples = 0, loads = 0, comparisons = 0, biasedSamples = 0, gradientSamples = 0;
  u32 floats = 0, ints = 0, uints = 0, staticBranches = 0, branches = 0, macros = 0, arrayAccesses = 0;
};

/// D3D12_SHADER_DESC.
struct ShaderRecord {
  u32 version = 0;
  const char* creator = nullptr;
  u32 flags = 0, buffers = 0, bindings = 0, inputs = 0, outputs = 0;
  InstructionCounts instructions;
  u32 cuts = 0, emits = 0;
  u32 outputTopology = 0, maxOutputVertices = 0, inputPrimitive = 0, patchConstants = 0, instances = 0;
  u32 controlPoints = 0, tessellatorOutput = 0, partitioning = 0, domain = 0;
  u32 barriers = 0, atomics = 0, stores = 0;
};

/// D3D12_LIBRARY_DESC.
struct LibraryRecord {
  const char* creator = nullptr;
  u32 flags = 0, functions = 0;
};

/// BOOL, which DXC's headers define differently outside Windows.
#ifdef _WIN32
using Bool = i32;
#else
using Bool = bool;
#endif

/// D3D12_FUNCTION_DESC.
struct FunctionRecord {
  u32 version = 0;
  const char* creator = nullptr;
  u32 flags = 0, buffers = 0, bindings = 0;
  InstructionCounts instructions;
  u32 moves = 0, conditionalMoves = 0, conversions = 0, bitwise = 0, minFeatureLevel = 0;
  u64 requiredFeatures = 0;
  const char* name = nullptr;
  i32 parameters = 0;
  Bool hasReturn = false, hasLevel9VertexShader = false, hasLevel9PixelShader = false;
};

} // namespace dxilc::reflect
