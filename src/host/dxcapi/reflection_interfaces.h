#pragma once

// The interfaces of d3d12shader.h. Those that do not extend IUnknown live as long as the reflection that gave them.

#include "dxil/reflect/records.h"
#include "host/dxcapi/com.h"

namespace dxilc::dxcapi {

struct ID3D12ShaderReflectionConstantBuffer;

struct ID3D12ShaderReflectionType {
  virtual Status GetDesc(reflect::TypeRecord* record) = 0;
  virtual ID3D12ShaderReflectionType* GetMemberTypeByIndex(u32 index) = 0;
  virtual ID3D12ShaderReflectionType* GetMemberTypeByName(const char* name) = 0;
  virtual const char* GetMemberTypeName(u32 index) = 0;
  virtual Status IsEqual(ID3D12ShaderReflectionType* other) = 0;
  virtual ID3D12ShaderReflectionType* GetSubType() = 0;
  virtual ID3D12ShaderReflectionType* GetBaseClass() = 0;
  virtual u32 GetNumInterfaces() = 0;
  virtual ID3D12ShaderReflectionType* GetInterfaceByIndex(u32 index) = 0;
  virtual Status IsOfType(ID3D12ShaderReflectionType* other) = 0;
  virtual Status ImplementsInterface(ID3D12ShaderReflectionType* other) = 0;
};

struct ID3D12ShaderReflectionVariable {
  virtual Status GetDesc(reflect::VariableRecord* record) = 0;
  virtual ID3D12ShaderReflectionType* GetType() = 0;
  virtual ID3D12ShaderReflectionConstantBuffer* GetBuffer() = 0;
  virtual u32 GetInterfaceSlot(u32 index) = 0;
};

struct ID3D12ShaderReflectionConstantBuffer {
  virtual Status GetDesc(reflect::BufferRecord* record) = 0;
  virtual ID3D12ShaderReflectionVariable* GetVariableByIndex(u32 index) = 0;
  virtual ID3D12ShaderReflectionVariable* GetVariableByName(const char* name) = 0;
};

struct ID3D12ShaderReflection : Extends<IUnknown> {
  static constexpr Guid id = guid("5a58797d-a72c-478d-8ba2-efc6b0efe88e");
  virtual Status GetDesc(reflect::ShaderRecord* record) = 0;
  virtual ID3D12ShaderReflectionConstantBuffer* GetConstantBufferByIndex(u32 index) = 0;
  virtual ID3D12ShaderReflectionConstantBuffer* GetConstantBufferByName(const char* name) = 0;
  virtual Status GetResourceBindingDesc(u32 index, reflect::BindingRecord* record) = 0;
  virtual Status GetInputParameterDesc(u32 index, reflect::ParameterRecord* record) = 0;
  virtual Status GetOutputParameterDesc(u32 index, reflect::ParameterRecord* record) = 0;
  virtual Status GetPatchConstantParameterDesc(u32 index, reflect::ParameterRecord* record) = 0;
  virtual ID3D12ShaderReflectionVariable* GetVariableByName(const char* name) = 0;
  virtual Status GetResourceBindingDescByName(const char* name, reflect::BindingRecord* record) = 0;
  virtual u32 GetMovInstructionCount() = 0;
  virtual u32 GetMovcInstructionCount() = 0;
  virtual u32 GetConversionInstructionCount() = 0;
  virtual u32 GetBitwiseInstructionCount() = 0;
  virtual u32 GetGSInputPrimitive() = 0;
  virtual i32 IsSampleFrequencyShader() = 0;
  virtual u32 GetNumInterfaceSlots() = 0;
  virtual Status GetMinFeatureLevel(u32* level) = 0;
  virtual u32 GetThreadGroupSize(u32* x, u32* y, u32* z) = 0;
  virtual u64 GetRequiresFlags() = 0;
};

struct ID3D12FunctionParameterReflection {
  virtual Status GetDesc(void* record) = 0;
};

struct ID3D12FunctionReflection {
  virtual Status GetDesc(reflect::FunctionRecord* record) = 0;
  virtual ID3D12ShaderReflectionConstantBuffer* GetConstantBufferByIndex(u32 index) = 0;
  virtual ID3D12ShaderReflectionConstantBuffer* GetConstantBufferByName(const char* name) = 0;
  virtual Status GetResourceBindingDesc(u32 index, reflect::BindingRecord* record) = 0;
  virtual ID3D12ShaderReflectionVariable* GetVariableByName(const char* name) = 0;
  virtual Status GetResourceBindingDescByName(const char* name, reflect::BindingRecord* record) = 0;
  virtual ID3D12FunctionParameterReflection* GetFunctionParameter(i32 index) = 0;
};

struct ID3D12LibraryReflection : Extends<IUnknown> {
  static constexpr Guid id = guid("8e349d19-54db-4a56-9dc9-119d87bdb804");
  virtual Status GetDesc(reflect::LibraryRecord* record) = 0;
  virtual ID3D12FunctionReflection* GetFunctionByIndex(i32 index) = 0;
};

} // namespace dxilc::dxcapi
