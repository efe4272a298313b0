#include "files/files.h"
#include "run/exec/diff.h"
#include "run/exec/error.h"
#include "run/testfile/bind.h"
#include "run/testfile/report.h"

#include <charconv>
#include <cstdio>

namespace dxilc {
namespace {

using exec::cannotRun;

constexpr std::string_view usage = R"(usage: dxilc-run [OPTION...] PIPELINE.yaml SHADER.dxil
       dxilc-run [OPTION...] --diff REFERENCE.dxil OTHER.dxil

Runs a compute shader on the CPU, or compares what two shaders write for the same inputs.

  --wave-size N    Lanes in a wave: 4, 8, 16, 32, 64 or 128. A shader's [WaveSize] comes first.
  --step-limit N   Instructions that the waves of one group may issue.
  --stats          Count the instructions and memory operations executed, on standard error.
  --allow-hazards  Only warn of undefined behaviour.
  --seed N         With --diff, choose other inputs.
  --trials N       With --diff, how many sets of inputs to try at least.

Exit status  Of a run                       Of --diff
  0          Every result holds             The same
  1          Wrong values                   Different
  2          The pipeline cannot be run     Cannot be judged
  3          The shader is at fault
)";

enum Status : u8 { Passed, Wrong, NotJudged, Refused };

struct CommandLine {
  std::vector<std::string> paths;
  bool help = false;
  bool diff = false;
  bool stats = false;
  bool allowHazards = false;
  std::optional<u64> waveSize;
  std::optional<u64> stepLimit;
  std::optional<u64> seed;
  std::optional<u64> trials;
};

constexpr std::pair<std::string_view, bool CommandLine::*> flagOptions[] = {
    {"--help", &CommandLine::help},
    {"-h", &CommandLine::help},
    {"--diff", &CommandLine::diff},
    {"--stats", &CommandLine::stats},
    {"--allow-hazards", &CommandLine::allowHazards}};

constexpr std::pair<std::string_view, std::optional<u64> CommandLine::*> numberOptions[] = {
    {"--wave-size", &CommandLine::waveSize},
    {"--step-limit", &CommandLine::stepLimit},
    {"--seed", &CommandLine::seed},
    {"--trials", &CommandLine::trials}};

u64 parseNumber(std::string_view option, std::string_view text) {
  u64 value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size())
    cannotRun("{} needs a number, not '{}'", option, text);
  return value;
}

CommandLine parseCommandLine(std::span<char*> words) {
  CommandLine line;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const std::string_view name = word.substr(0, word.find('='));
    const auto* flag = std::ranges::find_if(flagOptions, [&](const auto& option) { return option.first == word; });
    const auto* number = std::ranges::find_if(numberOptions, [&](const auto& option) { return option.first == name; });
    if (flag != std::end(flagOptions))
      line.*flag->second = true;
    else if (number != std::end(numberOptions))
      line.*number->second = parseNumber(name, name != word         ? word.substr(name.size() + 1)
                                               : ++i < words.size() ? words[i]
                                                                    : "");
    else if (word.starts_with('-'))
      cannotRun("unknown option '{}'; try --help", word);
    else
      line.paths.emplace_back(word);
  }
  if (const u64 size = line.waveSize.value_or(4); size < 4 || size > exec::maxWaveSize || !std::has_single_bit(size))
    cannotRun("--wave-size must be 4, 8, 16, 32, 64 or 128");
  if (!line.help && line.paths.size() != 2)
    cannotRun("expected two files; try --help");
  return line;
}

void print(std::FILE* stream, std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0)
    cannotRun("cannot write the output");
}

/// Reads a file into a T, and names the file in any error.
template <class T, class Source> T load(const std::string& path) {
  const std::vector<u8> bytes = readFile(path);
  try {
    return T(Source(bytes.begin(), bytes.end()));
  } catch (const exec::Error& error) {
    throw exec::Error(error.blame, fmt::format("{}: {}", path, error.what()));
  }
}

exec::Shader loadShader(const std::string& path) { return load<exec::Shader, std::span<const u8>>(path); }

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

Status runPipeline(const CommandLine& line) {
  const auto pipeline = load<testfile::Pipeline, std::string>(line.paths[0]);
  const exec::Shader shader = loadShader(line.paths[1]);
  if (shader.metadata.stage != Stage::Compute)
    exec::refuse("{} is not a compute shader", line.paths[1]);
  testfile::PipelineBindings bindings(pipeline, shader);
  exec::DispatchOptions options{pipeline.groupCount, static_cast<u32>(line.waveSize.value_or(0))};
  options.stepLimit = line.stepLimit.value_or(options.stepLimit);
  const exec::Program program = exec::decode(shader);
  const exec::Outcome outcome = exec::dispatch(program, bindings, options);

  const bool isRefused = outcome.hitStepLimit() || (!outcome.hazards.empty() && !line.allowHazards);
  for (const exec::Hazard& hazard : outcome.hazards)
    print(stderr, fmt::format("dxilc-run: {}: {}\n", isRefused ? "error" : "warning", hazard.message));
  if (line.stats)
    print(stderr, describeEvents(outcome.events(program)));
  if (isRefused)
    return Refused;
  const std::string failures = testfile::describeFailures(pipeline);
  print(failures.empty() ? stdout : stderr, failures.empty() ? testfile::printBuffers(pipeline) : failures);
  return failures.empty() ? Passed : Wrong;
}

Status runDiff(const CommandLine& line) {
  exec::DiffOptions options{.waveSize = static_cast<u32>(line.waveSize.value_or(0))};
  options.seed = line.seed.value_or(options.seed);
  options.trials = line.trials.value_or(options.trials);
  options.stepLimit = line.stepLimit.value_or(options.stepLimit);
  const exec::DiffResult result = exec::diff(loadShader(line.paths[0]), loadShader(line.paths[1]), options);
  print(stdout, result.describe());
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
    line = parseCommandLine(words);
    if (!line.help)
      return line.diff ? runDiff(line) : runPipeline(line);
    print(stdout, usage);
    return Passed;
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
