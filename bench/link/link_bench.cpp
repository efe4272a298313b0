// Links as an emulator does at run time: a small entry point passes constants to a library of materials, which has a
// case for each. The argument is the number of cases.

#include "host/driver/linking.h"

#include <benchmark/benchmark.h>

namespace dxilc::bench {
namespace {

std::string materials(i64 count) {
  std::string text = "Texture2D maps[16]; SamplerState filter; cbuffer Tints { float4 tints[16]; };\n"
                     "export float4 shade(uint mode, float2 uv) { float4 c = 1;\n";
  for (i64 index = 0; index < count; ++index)
    appendFormat(text, "if (mode % {0} == 0) c = lerp(c, maps[{1}].Sample(filter, uv * {0} + c.xy), tints[{1}]);\n",
                 index + 2, index % 16);
  return text + "return c; }";
}

constexpr std::string_view entry =
    "float4 shade(uint mode, float2 uv);\n"
    "[shader(\"pixel\")] float4 main(float2 uv : UV) : SV_Target { return shade(60, uv); }";

driver::Options optionsOf(std::string_view line) { return driver::parseOptions(driver::splitArguments(line)); }

std::vector<u8> compileLibrary(std::string_view source) {
  preprocess::MemoryFileSystem files;
  files.add("a.hlsl", std::string(source));
  return compile(optionsOf("-T lib_6_3 a.hlsl"), files).container;
}

void timeLink(benchmark::State& state, const std::string& profile, bool decodesEachTime) {
  const std::vector<u8> first = compileLibrary(entry), second = compileLibrary(materials(state.range(0)));
  const driver::Options options = optionsOf("-link libraries -T " + profile);
  preprocess::MemoryFileSystem noFiles;
  std::vector<driver::Library> libraries;
  while (state.KeepRunning()) {
    if (decodesEachTime || libraries.empty())
      libraries = {driver::loadLibrary("entry", first), driver::loadLibrary("materials", second)};
    if (const driver::Result result = linkLibraries(options, noFiles, libraries); !result.succeeded)
      return state.SkipWithError(result.diagnostics.c_str());
  }
}

BENCHMARK_CAPTURE(timeLink, shader, "ps_6_3", true)->Range(16, 1024)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(timeLink, registered, "ps_6_3", false)->Range(16, 1024)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(timeLink, library, "lib_6_6", true)->Range(16, 1024)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace dxilc::bench

BENCHMARK_MAIN();
