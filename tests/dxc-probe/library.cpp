#include "dxc-probe/library.h"

#include <cstring>
#include <dlfcn.h>

namespace dxilc::probe {

Library::Library(const char* path) {
  void* const handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  createInstance_ = reinterpret_cast<decltype(createInstance_)>(handle ? dlsym(handle, "DxcCreateInstance") : nullptr);
  if (!createInstance_)
    throw std::runtime_error(dlerror());
}

Given<IDxcBlobEncoding> Library::copy(std::string_view bytes, CodePage codePage) const {
  return take<IDxcBlobEncoding>(utils(), &IDxcUtils::CreateBlob, bytes.data(), bytes.size(), codePage);
}

Given<IDxcResult> Library::compile(const Buffer& source, const Arguments& arguments,
                                   IDxcIncludeHandler* includes) const {
  return take<IDxcResult>(create<IDxcCompiler3>(compilerClass), &IDxcCompiler3::Compile, &source, arguments.data(),
                          arguments.size(), includes);
}

std::string Library::outputOf(std::string_view source, const Arguments& arguments, OutputKind kind) const {
  return bytesOf(*probe::outputOf(*compile(bufferOf(source), arguments), kind));
}

std::string Library::unfitShader() const {
  return outputOf(pixelShader, {L"-Tps_6_0", L"-Vd", L"-rootsig-define", L"RS", L"-DRS=\"CBV(b0)\""});
}

std::string Library::partOf(std::string_view container, std::string_view name) const {
  const Buffer file = bufferOf(container);
  const void* data = nullptr;
  u32 size = 0;
  if (!succeeded(utils()->GetDxilContainerPart(&file, partCodeOf(name), &data, &size)))
    throw std::runtime_error("a container lacks the part " + std::string(name));
  return {static_cast<const char*>(data), size};
}

Given<IDxcBlob> outputOf(IDxcResult& result, OutputKind kind) {
  void* object = nullptr;
  const Status status = result.GetOutput(kind, IDxcBlob::id, &object, nullptr);
  return {status, Ref<IDxcBlob>(static_cast<IDxcBlob*>(object))};
}

std::string bytesOf(IDxcBlob& blob) {
  const char* const first = static_cast<const char*>(blob.GetBufferPointer());
  return {first, first + blob.GetBufferSize()};
}

Buffer bufferOf(std::string_view bytes, CodePage codePage) { return {bytes.data(), bytes.size(), codePage}; }

u32 partCodeOf(std::string_view name) {
  u32 code = 0;
  std::memcpy(&code, name.data(), sizeof code);
  return code;
}

std::string bitcodeIn(const std::string& program) { return program.substr(program.find("BC\xC0\xDE")); }

} // namespace dxilc::probe
