// Times each shader that the tests have both as HLSL and as Clang's IR: from a parsed module to a container, and from
// the HLSL to a container. Each time is the sum of the compile's phases.

#include "files/files.h"
#include "host/llc/compile.h"

#include <benchmark/benchmark.h>
#include <filesystem>
#include <iterator>
#include <set>
#include <sstream>

namespace dxilc::bench {
namespace {

/// The part of a file between two markers.
std::string partOf(const std::string& path, std::string_view opening, std::string_view closing) {
  const std::vector<u8> bytes = readFile(path);
  const std::string text(bytes.begin(), bytes.end());
  const size_t start = text.find(opening) + opening.size();
  return text.substr(start, text.find(closing, start) - start);
}

template <class Compile> void timePhases(benchmark::State& state, std::string_view leftOut, Compile compile) {
  while (state.KeepRunning()) {
    const driver::Result result = compile();
    if (!result.succeeded)
      return state.SkipWithError(result.diagnostics.c_str());
    double seconds = 0;
    for (const driver::PhaseTime& phase : result.phases)
      seconds += phase.name == leftOut ? 0 : phase.seconds;
    state.SetIterationTime(seconds);
  }
}

void timeIr(benchmark::State& state, const std::string& name) {
  const std::string text = partOf(TESTS_FOLDER "/llvm/cases/" + name + ".test", "source.ll\n", "//--- pipeline");
  const llc::Options options = llc::parseOptions(std::vector<std::string>{"-ftime-report", "-Fo", "-", "-"});
  timePhases(state, "parse", [&] { return llc::compile(options, text); });
}

void timeHlsl(benchmark::State& state, const std::string& name) {
  const std::string path = TESTS_FOLDER "/cases/legalize/" + name + ".test";
  preprocess::MemoryFileSystem files;
  files.add("source.hlsl", partOf(path, "source.hlsl\n", "//--- pipeline"));
  std::istringstream flags(partOf(path, "%dxc_target", "-Fo") + " -ftime-report source.hlsl");
  const driver::Options options = driver::parseOptions(std::vector(std::istream_iterator<std::string>(flags), {}));
  timePhases(state, "", [&] { return driver::compile(options, files); });
}

void registerShaders() {
  const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(TESTS_FOLDER "/llvm/cases"), {});
  for (const std::filesystem::path& path : paths) {
    if (path.extension() != ".test")
      continue;
    for (const auto& [kind, time] : {std::pair("/ir", &timeIr), std::pair("/hlsl", &timeHlsl)})
      benchmark::RegisterBenchmark((path.stem().string() + kind).c_str(), time, path.stem().string())
          ->UseManualTime()
          ->Iterations(100)
          ->Unit(benchmark::kMicrosecond);
  }
}

} // namespace
} // namespace dxilc::bench

int main(int argc, char** argv) {
  dxilc::bench::registerShaders();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
