// Each view with no subject stands for "not found": Direct3D returns such an object in place of null.

#include "dxil/reflect/reflect.h"
#include "host/dxcapi/classes.h"
#include "host/dxcapi/reflection_interfaces.h"
#include "host/embed/deep_stack.h"

#include <algorithm>

namespace dxilc::dxcapi {
namespace {

template <class Subject, class Record> Status describe(const Subject* subject, Record* record) {
  return answer(record, [&] {
    require(subject != nullptr, Status::Failed);
    return subject->record;
  });
}

template <class Record> Status recordAt(const std::vector<Record>& records, size_t index, Record* record) {
  return answer(
      record,
      [&] {
        require(index < records.size());
        return records[index];
      },
      Status::InvalidArgument);
}

template <class T> const T* elementAt(const std::vector<T>& list, size_t index) {
  return index < list.size() ? &list[index] : nullptr;
}

/// The size of the list if there is no match.
template <class T, class NameOf> size_t indexOfName(const std::vector<T>& list, const char* name, NameOf nameOf) {
  const auto matches = [&](const T& item) { return name && std::string_view(nameOf(item)) == name; };
  return std::find_if(list.begin(), list.end(), matches) - list.begin();
}

template <class T> size_t indexOfName(const std::vector<T>& list, const char* name) {
  return indexOfName(list, name, [](const T& item) { return item.record.name; });
}

template <class View> View* missing() {
  static constinit View view;
  return &view;
}

template <class View> View* viewAt(std::vector<View>& views, size_t index) {
  return index < views.size() ? &views[index] : missing<View>();
}

class TypeView final : public ID3D12ShaderReflectionType {
public:
  constexpr TypeView() = default;
  explicit TypeView(const reflect::Type& type) : type_(&type), members_(type.members.begin(), type.members.end()) {}

  Status GetDesc(reflect::TypeRecord* record) override { return describe(type_, record); }
  TypeView* GetMemberTypeByIndex(u32 index) override { return viewAt(members_, index); }
  TypeView* GetMemberTypeByName(const char* name) override {
    return viewAt(members_,
                  indexOfName(members_, name, [](const TypeView& member) { return member.type_->memberName; }));
  }
  const char* GetMemberTypeName(u32 index) override {
    return index < members_.size() ? members_[index].type_->memberName : nullptr;
  }

  Status IsEqual(ID3D12ShaderReflectionType* other) override { return other == this ? Status::Ok : Status::False; }
  Status IsOfType(ID3D12ShaderReflectionType* other) override { return IsEqual(other); }
  // DXIL has no classes or interfaces.
  TypeView* GetSubType() override { return nullptr; }
  TypeView* GetBaseClass() override { return nullptr; }
  u32 GetNumInterfaces() override { return 0; }
  TypeView* GetInterfaceByIndex(u32 /*index*/) override { return nullptr; }
  Status ImplementsInterface(ID3D12ShaderReflectionType* /*other*/) override { return Status::False; }

private:
  const reflect::Type* type_ = nullptr;
  std::vector<TypeView> members_;
};

class VariableView final : public ID3D12ShaderReflectionVariable {
public:
  constexpr VariableView() = default;
  VariableView(const reflect::Variable& variable, ID3D12ShaderReflectionConstantBuffer* buffer)
      : variable_(&variable), buffer_(buffer), type_(variable.type) {}

  Status GetDesc(reflect::VariableRecord* record) override { return describe(variable_, record); }
  TypeView* GetType() override { return &type_; }
  ID3D12ShaderReflectionConstantBuffer* GetBuffer() override;
  u32 GetInterfaceSlot(u32 /*index*/) override { return ~0U; }

private:
  const reflect::Variable* variable_ = nullptr;
  ID3D12ShaderReflectionConstantBuffer* buffer_ = nullptr;
  TypeView type_;
};

class BufferView final : public ID3D12ShaderReflectionConstantBuffer {
public:
  /// Its variables point back to it, so it must not move after this.
  void show(const reflect::Buffer& buffer) {
    buffer_ = &buffer;
    for (const reflect::Variable& variable : buffer.variables)
      variables_.emplace_back(variable, this);
  }

  Status GetDesc(reflect::BufferRecord* record) override { return describe(buffer_, record); }
  VariableView* GetVariableByIndex(u32 index) override { return viewAt(variables_, index); }
  VariableView* GetVariableByName(const char* name) override {
    return viewAt(variables_, buffer_ ? indexOfName(buffer_->variables, name) : 0);
  }

private:
  const reflect::Buffer* buffer_ = nullptr;
  std::vector<VariableView> variables_;
};

ID3D12ShaderReflectionConstantBuffer* VariableView::GetBuffer() { return buffer_ ? buffer_ : missing<BufferView>(); }

/// What a shader, or all functions of a library, look up.
struct ModuleView {
  explicit ModuleView(std::unique_ptr<reflect::Reflection> reflection)
      : data(std::move(reflection)), buffers(data->buffers.size()) {
    for (size_t index = 0; index < buffers.size(); ++index)
      buffers[index].show(data->buffers[index]);
  }

  BufferView* bufferNamed(const char* name) { return viewAt(buffers, indexOfName(data->buffers, name)); }

  VariableView* variableNamed(const char* name) {
    for (BufferView& buffer : buffers)
      if (VariableView* variable = buffer.GetVariableByName(name); variable != missing<VariableView>())
        return variable;
    return missing<VariableView>();
  }

  Status bindingNamed(const char* name, reflect::BindingRecord* record) const {
    const size_t index =
        indexOfName(data->bindings, name, [](const reflect::BindingRecord& binding) { return binding.name; });
    return index < data->bindings.size() ? recordAt(data->bindings, index, record) : Status::NotFound;
  }

  std::unique_ptr<const reflect::Reflection> data;
  std::vector<BufferView> buffers;
};

class ShaderView final : public Object<ID3D12ShaderReflection> {
public:
  explicit ShaderView(std::unique_ptr<reflect::Reflection> reflection) : module_(std::move(reflection)) {}

  Status GetDesc(reflect::ShaderRecord* record) override {
    return answer(record, [&] { return data_.shader; });
  }
  BufferView* GetConstantBufferByIndex(u32 index) override { return viewAt(module_.buffers, index); }
  BufferView* GetConstantBufferByName(const char* name) override { return module_.bufferNamed(name); }
  VariableView* GetVariableByName(const char* name) override { return module_.variableNamed(name); }
  Status GetResourceBindingDesc(u32 index, reflect::BindingRecord* record) override {
    return recordAt(data_.bindings, index, record);
  }
  Status GetResourceBindingDescByName(const char* name, reflect::BindingRecord* record) override {
    return module_.bindingNamed(name, record);
  }
  Status GetInputParameterDesc(u32 index, reflect::ParameterRecord* record) override {
    return recordAt(data_.signatures[0], index, record);
  }
  Status GetOutputParameterDesc(u32 index, reflect::ParameterRecord* record) override {
    return recordAt(data_.signatures[1], index, record);
  }
  Status GetPatchConstantParameterDesc(u32 index, reflect::ParameterRecord* record) override {
    return recordAt(data_.signatures[2], index, record);
  }
  u32 GetGSInputPrimitive() override { return data_.inputPrimitive; }
  u64 GetRequiresFlags() override { return data_.requiredFeatures; }

  u32 GetThreadGroupSize(u32* x, u32* y, u32* z) override {
    const auto& [width, height, depth] = data_.threads;
    for (const auto& [out, size] : {std::pair{x, width}, std::pair{y, height}, std::pair{z, depth}})
      if (out)
        *out = size;
    return width * height * depth;
  }

  // As in DXC, the rest are the same for all shaders.
  Status GetMinFeatureLevel(u32* level) override {
    constexpr u32 featureLevel12 = 0xc000;
    return answer(level, [] { return featureLevel12; });
  }
  u32 GetMovInstructionCount() override { return 0; }
  u32 GetMovcInstructionCount() override { return 0; }
  u32 GetConversionInstructionCount() override { return 0; }
  u32 GetBitwiseInstructionCount() override { return 0; }
  i32 IsSampleFrequencyShader() override { return 0; }
  u32 GetNumInterfaceSlots() override { return 0; }

private:
  ModuleView module_;
  const reflect::Reflection& data_ = *module_.data;
};

/// DXC reflects no parameters either.
struct ParameterView final : ID3D12FunctionParameterReflection {
  Status GetDesc(void* /*record*/) override { return Status::Failed; }
};

class FunctionView final : public ID3D12FunctionReflection {
public:
  constexpr FunctionView() = default;
  FunctionView(const reflect::Function& function, ModuleView& module) : function_(&function), module_(&module) {}

  Status GetDesc(reflect::FunctionRecord* record) override { return describe(function_, record); }

  BufferView* GetConstantBufferByIndex(u32 index) override {
    const u32* buffer = function_ ? elementAt(function_->buffers, index) : nullptr;
    return buffer ? &module_->buffers[*buffer] : missing<BufferView>();
  }

  Status GetResourceBindingDesc(u32 index, reflect::BindingRecord* record) override {
    const u32* binding = function_ ? elementAt(function_->bindings, index) : nullptr;
    return binding ? recordAt(module_->data->bindings, *binding, record) : Status::InvalidArgument;
  }

  BufferView* GetConstantBufferByName(const char* name) override {
    return module_ ? module_->bufferNamed(name) : missing<BufferView>();
  }
  VariableView* GetVariableByName(const char* name) override {
    return module_ ? module_->variableNamed(name) : missing<VariableView>();
  }
  Status GetResourceBindingDescByName(const char* name, reflect::BindingRecord* record) override {
    return module_ ? module_->bindingNamed(name, record) : Status::Failed;
  }
  ParameterView* GetFunctionParameter(i32 /*index*/) override { return missing<ParameterView>(); }

private:
  const reflect::Function* function_ = nullptr;
  ModuleView* module_ = nullptr;
};

class LibraryView final : public Object<ID3D12LibraryReflection> {
public:
  explicit LibraryView(std::unique_ptr<reflect::Reflection> reflection) : module_(std::move(reflection)) {
    for (const reflect::Function& function : module_.data->functions)
      functions_.emplace_back(function, module_);
  }

  Status GetDesc(reflect::LibraryRecord* record) override {
    return answer(record, [&] { return reflect::LibraryRecord{.functions = static_cast<u32>(functions_.size())}; });
  }
  FunctionView* GetFunctionByIndex(i32 index) override { return viewAt(functions_, static_cast<u32>(index)); }

private:
  ModuleView module_;
  std::vector<FunctionView> functions_;
};

} // namespace

Ref<IUnknown> makeReflection(std::span<const u8> file) {
  std::unique_ptr<reflect::Reflection> reflection;
  try {
    require(!lacksProgram(file), Status::MissingPart);
    embed::DeepStack().run([&] { reflection = reflect::reflect(file, reflect::Dialect::Dxc); });
  } catch (const dxil::FormatError&) {
    throw Status::InvalidArgument;
  }
  if (reflection->isLibrary)
    return make<LibraryView>(std::move(reflection));
  return make<ShaderView>(std::move(reflection));
}

} // namespace dxilc::dxcapi
