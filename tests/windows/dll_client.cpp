// Uses the DLLs as an application does. scripts/check-windows builds it, and runs it under Wine.
// Reflection and task memory go through Windows' own headers, which checks our declarations of them.

#include "dxilc/dxilc.h"
#include "host/dxcapi/interfaces.h"

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <d3d12shader.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>
#include <windows.h>
#include <xmmintrin.h>

namespace {

namespace api = dxilc::dxcapi;
using api::Ref;

#define CHECK(condition) ((condition) ? void() : (std::fprintf(stderr, "Failed: %s\n", #condition), std::exit(1)))

template <class Function> Function* load(const wchar_t* library, const char* name) {
  const FARPROC function = GetProcAddress(LoadLibraryW(library), name);
  CHECK(function);
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(function));
}

template <class T> Ref<T> create(const api::Guid& classId, const wchar_t* library = L"dxcompiler.dll") {
  void* object = nullptr;
  CHECK(succeeded(load<decltype(api::DxcCreateInstance)>(library, "DxcCreateInstance")(classId, T::id, &object)));
  return Ref<T>(static_cast<T*>(object));
}

std::string readFile(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

Ref<api::IDxcBlob> compile(api::IDxcCompiler3& compiler, const api::Buffer& source,
                           std::vector<api::WideText> options) {
  api::IDxcIncludeHandler* handler = nullptr;
  create<api::IDxcUtils>(api::utilsClass)->CreateDefaultIncludeHandler(&handler);
  const Ref<api::IDxcIncludeHandler> includes(handler);
  void* object = nullptr;
  CHECK(succeeded(compiler.Compile(&source, options.data(), options.size(), handler, api::IDxcResult::id, &object)));
  api::IDxcBlob* container = nullptr;
  Ref<api::IDxcResult>(static_cast<api::IDxcResult*>(object))->GetResult(&container);
  CHECK(container);
  return Ref<api::IDxcBlob>(container);
}

/// Each line is as for `dxilc --batch`, with the source first and the output last.
void compileJobs(const std::filesystem::path& list) {
  const auto compiler = create<api::IDxcCompiler3>(api::compilerClass);
  std::istringstream lines(readFile(list));
  for (std::string line; std::getline(lines, line);) {
    int count = 0;
    const std::filesystem::path wideLine(std::u8string(line.begin(), line.end()));
    wchar_t** const options = CommandLineToArgvW(wideLine.c_str(), &count);
    const std::string source = readFile(options[0]);
    const auto container = compile(*compiler, {source.data(), source.size()}, {options, options + count});
    std::ofstream(std::filesystem::path(options[count - 1]), std::ios::binary)
        .write(static_cast<const char*>(container->GetBufferPointer()), container->GetBufferSize());
    LocalFree(options);
  }
}

void checkReflection() {
  const std::wstring_view source = L"cbuffer C { float a; float3 b; }; export float3 f() { return b; } // \U0001F600";
  const auto compiler = create<api::IDxcCompiler3>(api::compilerClass);
  const auto container = compile(*compiler, {source.data(), source.size() * 2, api::CodePage::Utf16}, {L"-Tlib_6_3"});
  const api::Buffer file{container->GetBufferPointer(), container->GetBufferSize()};
  void* object = nullptr;
  const api::Guid id = std::bit_cast<api::Guid>(IID_ID3D12LibraryReflection);
  CHECK(succeeded(create<api::IDxcUtils>(api::utilsClass)->CreateReflection(&file, id, &object)));
  const Ref<ID3D12LibraryReflection> library(static_cast<ID3D12LibraryReflection*>(object));

  ID3D12FunctionReflection* const function = library->GetFunctionByIndex(0);
  D3D12_FUNCTION_DESC about;
  std::memset(&about, 0xFF, sizeof about);
  CHECK(function->GetDesc(&about) == S_OK && about.ConstantBuffers == 1 && about.Has10Level9PixelShader == FALSE);
  D3D12_SHADER_VARIABLE_DESC variable;
  CHECK(function->GetConstantBufferByName("C")->GetVariableByName("b")->GetDesc(&variable) == S_OK);
  CHECK(variable.StartOffset == 4 && variable.Size == 12 && variable.uFlags == D3D_SVF_USED);
  D3D12_SHADER_INPUT_BIND_DESC binding;
  CHECK(function->GetResourceBindingDescByName("none", &binding) == HRESULT_FROM_WIN32(ERROR_NOT_FOUND));

  dxilc::u32 commits = 0;
  char* hash = nullptr;
  CHECK(succeeded(create<api::IDxcVersionInfo2>(api::validatorClass, L"dxil.dll")->GetCommitInfo(&commits, &hash)));
  CHECK(std::string_view(hash).starts_with("dxilc-"));
  CoTaskMemFree(hash);
}

std::string compileInC(const std::string& source) {
  const char* const profile = "-Tps_6_0";
  const dxilc_request request{.source = {source.data(), source.size()}, .arguments = &profile, .argument_count = 1};
  dxilc_result* const result = dxilc_compile(&request);
  const dxilc_buffer output = dxilc_result_output(result, DXILC_OUTPUT_CONTAINER);
  std::string container(static_cast<const char*>(output.data), output.size);
  dxilc_result_free(result);
  return container;
}

/// Runs on a small stack.
DWORD WINAPI checkDepthAndRounding(void* /*unused*/) {
  const auto nested = [](size_t depth) {
    return compileInC("float main() : SV_Target { float a = 1; return " + std::string(depth, '(') + "a / 3" +
                      std::string(depth, ')') + "; }");
  };
  const std::string expected = nested(0);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_TOWARD_ZERO);
  CHECK(!expected.empty() && nested(250) == expected && nested(100'000).empty());
  CHECK(_MM_GET_ROUNDING_MODE() == _MM_ROUND_TOWARD_ZERO && !IsThreadAFiber());
  return 0;
}

} // namespace

int main(int argc, char** argv) {
  CHECK(argc == 2);
  compileJobs(argv[1]);
  checkReflection();
  const HANDLE thread =
      CreateThread(nullptr, 128 << 10, checkDepthAndRounding, nullptr, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  CHECK(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0);
}
