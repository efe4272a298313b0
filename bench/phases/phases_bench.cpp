// Times each phase within whole compiles, so that it meets the caches as it does in real use. A rate counts the lines
// of source, or from lowering on the instructions of the IR as the phase leaves it.

#include "host/driver/compile.h"
#include "shaders.h"

#include <algorithm>
#include <benchmark/benchmark.h>

namespace dxilc::bench {
namespace {

driver::Options optionsFor(const std::string& shader) {
  return driver::parseOptions(std::vector<std::string>{"-T", "cs_6_0", "-ftime-report", shader + ".hlsl"});
}

void timePhase(benchmark::State& state, const std::string& shader, std::string_view name) {
  preprocess::MemoryFileSystem files = makeShaders();
  const driver::Options options = optionsFor(shader);
  driver::ProgramSize size;
  while (state.KeepRunning()) {
    const driver::Result result = compile(options, files);
    const auto phase = std::find_if(result.phases.begin(), result.phases.end(),
                                    [name](const driver::PhaseTime& time) { return time.name == name; });
    if (phase == result.phases.end())
      return state.SkipWithError(result.diagnostics.c_str());
    state.SetIterationTime(phase->seconds);
    size = phase->size;
  }
  state.counters[std::string(size.unit)] = {static_cast<double>(size.count),
                                            benchmark::Counter::kIsIterationInvariantRate};
}

void timeCompile(benchmark::State& state, const std::string& shader) {
  preprocess::MemoryFileSystem files = makeShaders();
  driver::Options options = optionsFor(shader);
  options.timeReport = false;
  while (state.KeepRunning())
    if (const driver::Result result = compile(options, files); !result.succeeded)
      return state.SkipWithError(result.diagnostics.c_str());
}

void registerShader(const std::string& shader, int iterations) {
  for (const char* phase : {"preprocess", "parse", "check", "lower", "optimise", "emit", "validate", "container"})
    benchmark::RegisterBenchmark((shader + '/' + phase).c_str(), timePhase, shader, phase)
        ->UseManualTime()
        ->Iterations(iterations)
        ->Unit(benchmark::kMicrosecond);
  benchmark::RegisterBenchmark((shader + "/whole").c_str(), timeCompile, shader)->Unit(benchmark::kMicrosecond);
}

} // namespace
} // namespace dxilc::bench

int main(int argc, char** argv) {
  dxilc::bench::registerShader("small", 1000);
  dxilc::bench::registerShader("large", 50);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
