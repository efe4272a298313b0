// Compiles one shader for Direct3D and for Vulkan through DXC's API.

#include <cstdio>
#include <dxcapi.h>
#include <string_view>
#include <vector>

namespace {

bool compile(IDxcCompiler3& compiler, const char* target, std::vector<LPCWSTR> arguments) {
  constexpr std::string_view text = "float4 main(float4 color : COLOR) : SV_Target { return color; }";
  const DxcBuffer source{text.data(), text.size(), DXC_CP_UTF8};
  CComPtr<IDxcResult> result;
  CComPtr<IDxcBlob> code;
  HRESULT status = E_FAIL;
  if (FAILED(compiler.Compile(&source, arguments.data(), arguments.size(), nullptr, IID_PPV_ARGS(&result))) ||
      FAILED(result->GetStatus(&status)) || FAILED(status) ||
      FAILED(result->GetOutput(DXC_OUT_OBJECT, IID_PPV_ARGS(&code), nullptr)))
    return false;
  std::printf("%s: %zu bytes\n", target, code->GetBufferSize());
  return true;
}

} // namespace

int main() {
  CComPtr<IDxcCompiler3> compiler;
  const bool succeeded = SUCCEEDED(DxcCreateInstance(CLSID_DxcCompiler, IID_PPV_ARGS(&compiler))) &&
                         compile(*compiler, "DXIL", {L"-T", L"ps_6_0"}) &&
                         compile(*compiler, "SPIR-V", {L"-T", L"ps_6_0", L"-spirv"});
  return succeeded ? 0 : 1;
}
