#pragma once

#include "host/dxcapi/interfaces.h"

#include <gtest/gtest.h>

namespace dxilc::dxcapi {

/// Calls a method whose last parameter gives an object, which must succeed.
template <class T, class Call> Ref<T> take(const Call& call) {
  T* object = nullptr;
  EXPECT_EQ(call(&object), Status::Ok);
  return Ref<T>(object);
}

template <class T> Ref<T> create(const Guid& classId) {
  return take<T>([&](T** out) { return DxcCreateInstance(classId, T::id, reinterpret_cast<void**>(out)); });
}

inline Ref<IDxcResult> compile(const Buffer& source, std::vector<WideText> arguments,
                               IDxcIncludeHandler* includes = nullptr) {
  return take<IDxcResult>([&](IDxcResult** out) {
    return create<IDxcCompiler3>(compilerClass)
        ->Compile(&source, arguments.data(), arguments.size(), includes, IDxcResult::id, reinterpret_cast<void**>(out));
  });
}

inline Buffer utf8(std::string_view text) { return {text.data(), text.size(), CodePage::Utf8}; }

template <class T = IDxcBlob> Ref<T> outputOf(IDxcResult& result, OutputKind kind) {
  return take<T>([&](T** out) { return result.GetOutput(kind, T::id, reinterpret_cast<void**>(out), nullptr); });
}

inline Ref<IDxcBlob> primaryOf(IDxcOperationResult& result) {
  return take<IDxcBlob>([&](IDxcBlob** out) { return result.GetResult(out); });
}

inline std::string contentsOf(IDxcBlob& blob) {
  return {static_cast<const char*>(blob.GetBufferPointer()), blob.GetBufferSize()};
}

} // namespace dxilc::dxcapi
