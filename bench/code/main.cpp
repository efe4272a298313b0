// Compiles the jobs of a batch file with dxilc and with DXC, and compares what `dxilc -stats` counts in their outputs.

#include "base/format.h"
#include "dxil/reflect/reflect.h"
#include "host/driver/compile.h"
#include "jobs/jobs.h"
#include "jobs/process.h"

#include <cmath>
#include <filesystem>
#include <map>
#include <unistd.h>

namespace dxilc::bench {
namespace {

using reflect::Statistics;

constexpr const char* usage = R"(Usage: code_bench JOBS DXC

Compiles each line of JOBS, a file for `dxilc --batch`, to DXIL with the program DXC and with dxilc. For each stage it
prints dxilc's figures over DXC's: in total, as a geometric mean, and for the worst job. A job that either compiler
fails is named, and left out.
)";

struct Outcome {
  std::string_view origin;
  Statistics ours, dxc;
};

std::optional<Statistics> measureDxc(const std::string& dxc, const driver::BatchJob& job) {
  const std::filesystem::path output = std::filesystem::temp_directory_path() / fmt::format("code_bench-{}", getpid());
  std::vector<std::string> arguments = job.arguments;
  arguments.insert(arguments.end(), {"-Fo", output.string()});
  if (const Run run = runProgram(dxc, std::move(arguments)); !run.succeeded) {
    reportFailure(job, dxc, run.errors);
    return std::nullopt;
  }
  const std::vector<u8> container = readFile(output.string());
  std::filesystem::remove(output);
  return reflect::statisticsOf(container);
}

void printFigure(std::string_view name, u64 Statistics::*figure, const std::vector<Outcome>& outcomes) {
  double ours = 0, dxc = 0, logarithms = 0, worst = 0;
  size_t comparable = 0;
  std::string_view worstJob;
  for (const Outcome& outcome : outcomes) {
    const auto a = static_cast<double>(outcome.ours.*figure), b = static_cast<double>(outcome.dxc.*figure);
    ours += a;
    dxc += b;
    if (a == 0 || b == 0)
      continue;
    ++comparable;
    logarithms += std::log(a / b);
    if (a / b > worst) {
      worst = a / b;
      worstJob = outcome.origin;
    }
  }
  if (comparable != 0)
    fmt::print("  {:22} {:6.3f} {:6.3f} {:6.2f}  {}\n", name, ours / dxc,
               std::exp(logarithms / static_cast<double>(comparable)), worst, worstJob);
}

int run(std::span<char*> arguments) {
  if (arguments.size() != 2) {
    std::fputs(usage, stderr);
    return EXIT_FAILURE;
  }
  const std::vector<driver::BatchJob> jobs = readJobs(arguments[0]);
  std::map<Stage, std::vector<Outcome>> byStage;
  preprocess::DiskFileSystem disk;
  for (const driver::BatchJob& job : jobs) {
    const driver::Options options = driver::parseOptions(job.arguments);
    const driver::Result result = driver::compile(options, disk);
    if (!result.succeeded)
      reportFailure(job, "dxilc", result.diagnostics);
    if (result.container.empty() || options.source.target.isVulkan())
      continue;
    const std::optional<Statistics> ours = reflect::statisticsOf(result.container), dxc = measureDxc(arguments[1], job);
    if (ours && dxc)
      byStage[options.source.target.stage].push_back({job.origin, *ours, *dxc});
  }
  for (const auto& [stage, outcomes] : byStage) {
    fmt::print("{:24}  total   mean  worst\n", fmt::format("{}: {} jobs", stageName(stage), outcomes.size()));
    printFigure("instructions", &Statistics::instructions, outcomes);
    printFigure("memory operations", &Statistics::memoryOperations, outcomes);
    printFigure("local bytes", &Statistics::localBytes, outcomes);
    printFigure("peak live values", &Statistics::peakLiveValues, outcomes);
  }
  return byStage.empty() ? EXIT_FAILURE : EXIT_SUCCESS;
}

} // namespace
} // namespace dxilc::bench

int main(int argc, char** argv) {
  using namespace dxilc::bench;
  return runReportingErrors("code_bench", [&] { return run({argv + 1, argv + argc}); });
}
