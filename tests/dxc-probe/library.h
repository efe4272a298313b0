#pragma once

#include "host/dxcapi/interfaces.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace dxilc::probe {

using namespace dxcapi;
using Arguments = std::vector<WideText>;

/// What a method whose last parameter gives an object came back with.
template <class T> struct Given {
  Status status;
  Ref<T> object;

  T* get() const { return object.get(); }
  T* operator->() const { return &**this; }
  T& operator*() const { return object ? *object : throw std::runtime_error("a method gave no object"); }
};

/// Calls `method` with the arguments, and then with a place for the object that it gives.
template <class T, class Method, class Interface, class... Values>
Given<T> take(const Interface& object, Method method, Values... values) {
  T* given = nullptr;
  Status status = Status::Failed;
  if constexpr (std::is_invocable_v<Method, decltype(*object), Values..., T**>)
    status = (*object.*method)(values..., &given);
  else
    status = (*object.*method)(values..., T::id, reinterpret_cast<void**>(&given));
  return {status, Ref<T>(given)};
}

/// A libdxcompiler.so, which stays loaded.
class Library {
public:
  /// Throws std::runtime_error.
  explicit Library(const char* path);

  template <class T> Given<T> create(const Guid& classId) const {
    void* object = nullptr;
    const Status status = createInstance_(classId, T::id, &object);
    return {status, Ref<T>(static_cast<T*>(object))};
  }

  Given<IDxcUtils> utils() const { return create<IDxcUtils>(utilsClass); }
  Given<IDxcBlobEncoding> copy(std::string_view bytes, CodePage codePage = CodePage::Unknown) const;
  Given<IDxcResult> compile(const Buffer& source, const Arguments& arguments,
                            IDxcIncludeHandler* includes = nullptr) const;
  /// The bytes of one output of a compile.
  std::string outputOf(std::string_view source, const Arguments& arguments, OutputKind kind = OutputKind::Object) const;
  /// An unsigned container whose root signature does not bind its resource.
  std::string unfitShader() const;
  /// The contents of a container's part.
  std::string partOf(std::string_view container, std::string_view name) const;

private:
  decltype(&DxcCreateInstance) createInstance_;
};

Given<IDxcBlob> outputOf(IDxcResult& result, OutputKind kind);
std::string bytesOf(IDxcBlob& blob);
Buffer bufferOf(std::string_view bytes, CodePage codePage = CodePage::Unknown);
u32 partCodeOf(std::string_view name);
/// What follows the header of a DXIL part.
std::string bitcodeIn(const std::string& program);

/// A pixel shader with a root signature.
inline constexpr std::string_view pixelShader = R"hlsl(Buffer<float4> colors;
[RootSignature("DescriptorTable(SRV(t0))")] float4 main() : SV_Target { return colors[1]; }
)hlsl";

} // namespace dxilc::probe
