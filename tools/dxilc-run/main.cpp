#include "command_line.h"
#include "files/program.h"
#include "run/exec/diff.h"
#include "run/exec/error.h"
#include "run/exec/seeded_bindings.h"
#include "run/testfile/bind.h"
#include "run/testfile/report.h"
#include "run/trace/debug_shader.h"
#include "run/trace/hazard_lines.h"

#include <cstdio>
#include <filesystem>

namespace dxilc {
namespace {

using exec::cannotRun;

enum Status : u8 { Passed, Wrong, NotJudged, Refused };

void print(std::FILE* stream, std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0)
    cannotRun("cannot write the output");
}

/// Gives a file's bytes to `read`, and names the file in any error.
template <class Read> auto load(const std::string& path, Read read) {
  const std::vector<u8> bytes = readFile(path);
  try {
    return read(bytes);
  } catch (const exec::Error& error) {
    throw exec::Error(error.blame, fmt::format("{}: {}", path, error.what()));
  }
}

exec::Shader loadShader(const std::string& path) {
  return load(path, [](container::Bytes file) { return exec::Shader(file); });
}

/// The name is as -Fd had it, perhaps on another machine.
std::vector<u8> readPdbNamed(std::string_view name, const std::string& shaderPath) {
  const std::string beside = fmt::format("{}{}", folderOf(shaderPath), name.substr(name.find_last_of("/\\") + 1));
  for (const std::string& path : {beside, std::string(name)})
    if (std::error_code error; std::filesystem::is_regular_file(path, error))
      return readFile(path);
  cannotRun("cannot find its PDB '{}'; name the file with --pdb", name);
}

trace::DebugShader loadDebugShader(const std::string& path, const std::string& pdbPath) {
  return load(path, [&](container::Bytes file) {
    if (!pdbPath.empty())
      return trace::loadDebugShader(file, readFile(pdbPath));
    const std::optional<trace::PdbReference> pdb = trace::findPdb(file);
    if (pdb && pdb->embedded.empty())
      return trace::loadDebugShader(file, readPdbNamed(pdb->name, path));
    return trace::loadDebugShader(file, pdb ? pdb->embedded : container::Bytes());
  });
}

std::string describeEvents(const exec::EventCounts& events) {
  constexpr std::string_view names[] = {
      "instructions", "resource loads", "resource stores", "groupshared loads", "groupshared stores",
      "local loads",  "local stores",   "atomics",         "barriers"};
  static_assert(std::size(names) == static_cast<size_t>(exec::Event::Count));
  std::string text;
  for (size_t i = 0; i < std::size(names); ++i)
    appendFormat(text, "{}: {}\n", names[i], events.counts[i]);
  return text;
}

exec::DispatchOptions dispatchOptionsOf(const CommandLine& line, std::array<u32, 3> groupCount) {
  exec::DispatchOptions options{groupCount, static_cast<u32>(line.waveSize.value_or(0))};
  options.stepLimit = line.stepLimit.value_or(options.stepLimit);
  options.races = line.races;
  return options;
}

/// Gives their HLSL lines if it can, and else their instructions and why it cannot.
void printHazards(std::span<const exec::Hazard> hazards, std::string_view severity, const exec::Program& program,
                  const std::string& shaderPath, const std::string& pdbPath) {
  if (hazards.empty())
    return;
  try {
    print(stderr, trace::describeAtLines(hazards, program, loadDebugShader(shaderPath, pdbPath).shader, severity));
  } catch (const exec::Error& error) {
    for (const exec::Hazard& hazard : hazards)
      print(stderr, fmt::format("dxilc-run: {}: {}\n", hazard.isMild ? "warning" : severity, hazard.message));
    print(stderr, fmt::format("dxilc-run: note: no HLSL lines are given: {}\n", error.what()));
  }
}

/// Prints the hazards and the counts, and returns whether the run stands.
bool reportOutcome(const CommandLine& line, const exec::Program& program, const exec::Outcome& outcome) {
  const bool isForgiven = line.allowHazards || std::ranges::all_of(outcome.hazards, &exec::Hazard::isMild);
  const bool isRefused = outcome.hitStepLimit() || !isForgiven;
  printHazards(outcome.hazards, isRefused ? "error" : "warning", program, line.paths.back(), line.pdb);
  if (line.stats)
    print(stderr, describeEvents(outcome.events(program)));
  return !isRefused;
}

testfile::Pipeline loadPipeline(const std::string& path) {
  return load(path, [](container::Bytes file) { return testfile::Pipeline(std::string(file.begin(), file.end())); });
}

testfile::PipelineBindings bindPipeline(const CommandLine& line, const testfile::Pipeline& pipeline,
                                        const exec::Shader& shader) {
  if (shader.metadata.stage != Stage::Compute)
    exec::refuse("{} is not a compute shader", line.paths[1]);
  return {pipeline, shader};
}

Status checkResults(const testfile::Pipeline& pipeline) {
  const std::string failures = testfile::describeFailures(pipeline);
  print(stderr, failures);
  return failures.empty() ? Passed : Wrong;
}

Status runPipeline(const CommandLine& line) {
  const testfile::Pipeline pipeline = loadPipeline(line.paths[0]);
  const exec::Shader shader = loadShader(line.paths[1]);
  testfile::PipelineBindings bindings = bindPipeline(line, pipeline, shader);
  const exec::Program program = exec::decode(shader);
  if (!reportOutcome(line, program, exec::dispatch(program, bindings, dispatchOptionsOf(line, pipeline.groupCount))))
    return Refused;
  const Status status = checkResults(pipeline);
  if (status == Passed)
    print(stdout, testfile::printBuffers(pipeline));
  return status;
}

Status runTrace(const CommandLine& line) {
  const auto [shader, sources] = loadDebugShader(line.paths.back(), line.pdb);
  trace::Tracer tracer(shader, sources, line.traced, [](std::string_view text) { print(stdout, text); });
  const auto run = [&](exec::Bindings&& bindings, std::array<u32, 3> groupCount) {
    return reportOutcome(line, tracer.program(), tracer.dispatch(bindings, dispatchOptionsOf(line, groupCount)));
  };
  if (line.paths.size() == 1) {
    exec::SeededInputs inputs(shader, line.seed.value_or(0), line.seed.value_or(0));
    return run(exec::SeededBindings(inputs), {1, 1, 1}) ? Passed : Refused;
  }
  const testfile::Pipeline pipeline = loadPipeline(line.paths[0]);
  return run(bindPipeline(line, pipeline, shader), pipeline.groupCount) ? checkResults(pipeline) : Refused;
}

Status runDiff(const CommandLine& line) {
  exec::DiffOptions options{.waveSize = static_cast<u32>(line.waveSize.value_or(0))};
  options.seed = line.seed.value_or(options.seed);
  options.trials = line.trials.value_or(options.trials);
  options.stepLimit = line.stepLimit.value_or(options.stepLimit);
  const std::array shaders{loadShader(line.paths[0]), loadShader(line.paths[1])};
  const exec::DiffResult result = exec::diff(shaders[0], shaders[1], options);
  print(stdout, result.describe());
  if (const auto& culprit = result.culprit)
    printHazards({&culprit->hazard, 1}, "warning", exec::decode(shaders[culprit->side]), line.paths[culprit->side], {});
  for (size_t i = 0; line.stats && i < 2; ++i)
    print(stderr, fmt::format("{}:\n{}", line.paths[i], describeEvents(result.events[i])));
  return static_cast<Status>(result.verdict);
}

Status fail(Status status, const char* message) {
  std::fprintf(stderr, "dxilc-run: error: %s\n", message);
  return status;
}

Status run(std::span<char*> words) {
  CommandLine line;
  try {
    if (answersHelpOrVersion(std::vector<std::string>(words.begin(), words.end()), "dxilc-run", usage))
      return Passed;
    line = parseCommandLine(words);
    return line.diff ? runDiff(line) : line.trace ? runTrace(line) : runPipeline(line);
  } catch (const exec::Error& error) {
    return fail(error.blame == exec::Error::Blame::Shader && !line.diff ? Refused : NotJudged, error.what());
  } catch (const FileError& error) {
    return fail(NotJudged, error.message.c_str());
  } catch (const std::bad_alloc&) {
    return fail(NotJudged, "out of memory");
  }
}

} // namespace
} // namespace dxilc

int main(int argc, char** argv) { return dxilc::run(std::span(argv + 1, argv + argc)); }
