#include "command_line.h"

#include "files/program.h"
#include "run/exec/error.h"

#include <charconv>

namespace dxilc {

const std::string_view usage = R"(usage: dxilc-run [OPTION...] PIPELINE.yaml SHADER.dxil
       dxilc-run [OPTION...] --diff FIRST.dxil SECOND.dxil
       dxilc-run [OPTION...] --trace [PIPELINE.yaml] SHADER.dxil

Runs a compute shader on the CPU, or compares what two shaders write for the same inputs.
--trace prints one thread's source lines and variables, from a shader compiled with -Zi.
One of the files may be -, which is standard input.

  --wave-size N    Lanes in a wave: 4, 8, 16, 32, 64 or 128. A shader's [WaveSize] comes first.
  --step-limit N   Instructions that the waves of one group may issue.
  --stats          Count the instructions and memory operations executed, on standard error.
  --allow-hazards  Only warn of undefined behaviour.
  --races WHICH    The data races to report: none, harmful (the default) or all.
  --pdb FILE       The shader's PDB, if it is not beside the shader.
  --seed N         With --diff, or --trace and no pipeline, choose other inputs.
  --trials N       With --diff, how many sets of inputs to try at least.
  --thread X,Y,Z   With --trace, the SV_DispatchThreadID to follow. The default is 0,0,0.
  --watch A,B      With --trace, show only these variables, and the lines that change them.
  --all            With --trace, show every local in scope after each line, and each value whole.

Exit status  Of a run                       Of --diff
  0          Every result holds             The same
  1          Wrong values                   Different
  2          The pipeline cannot be run     Cannot be judged
  3          The shader is at fault
)";

namespace {

using exec::cannotRun;

constexpr std::pair<std::string_view, bool CommandLine::*> flagOptions[] = {
    {"--diff", &CommandLine::diff},
    {"--trace", &CommandLine::trace},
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

std::vector<std::string> splitAtCommas(std::string_view list) {
  std::vector<std::string> items(1);
  for (const char c : list) {
    if (c == ',')
      items.emplace_back();
    else
      items.back() += c;
  }
  return items;
}

exec::ThreadId parseThread(std::string_view text) {
  const std::vector<std::string> numbers = splitAtCommas(text);
  exec::ThreadId thread{};
  for (size_t axis = 0; axis < numbers.size(); ++axis) {
    const u64 number = parseNumber("--thread", numbers[axis]);
    if (axis >= thread.size() || number > lowBits(32))
      cannotRun("--thread needs up to three numbers of 32 bits, not '{}'", text);
    thread[axis] = number;
  }
  return thread;
}

exec::Races parseRaces(std::string_view word) {
  constexpr std::string_view words[] = {"none", "harmful", "all"};
  const auto* found = std::ranges::find(words, word);
  if (found == std::end(words))
    cannotRun("--races must be none, harmful or all");
  return static_cast<exec::Races>(found - words);
}

/// Returns false for any other option.
template <class TakeValue> bool takeTraceOption(CommandLine& line, std::string_view name, TakeValue takeValue) {
  if (name == "--thread")
    line.traced.thread = parseThread(takeValue());
  else if (name == "--watch")
    std::ranges::move(splitAtCommas(takeValue()), std::back_inserter(line.traced.watched));
  else if (name == "--all")
    line.traced.showsAll = true;
  else
    return false;
  return true;
}

} // namespace

CommandLine parseCommandLine(std::span<char*> words) {
  CommandLine line;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const std::string_view name = word.substr(0, word.find('='));
    const auto* flag = std::ranges::find_if(flagOptions, [&](const auto& option) { return option.first == word; });
    const auto* number = std::ranges::find_if(numberOptions, [&](const auto& option) { return option.first == name; });
    const auto takeValue = [&] {
      return name != word ? word.substr(name.size() + 1) : ++i < words.size() ? words[i] : "";
    };
    if (flag != std::end(flagOptions))
      line.*flag->second = true;
    else if (number != std::end(numberOptions))
      line.*number->second = parseNumber(name, takeValue());
    else if (name == "--races")
      line.races = parseRaces(takeValue());
    else if (name == "--pdb")
      line.pdb = takeValue();
    else if (takeTraceOption(line, name, takeValue))
      line.trace = true;
    else if (isOption(word))
      cannotRun("unknown option '{}'; try --help", word);
    else
      line.paths.emplace_back(word);
  }
  if (const u64 size = line.waveSize.value_or(4); size < 4 || size > exec::maxWaveSize || !std::has_single_bit(size))
    cannotRun("--wave-size must be 4, 8, 16, 32, 64 or 128");
  if (line.trace && line.diff)
    cannotRun("--trace and --diff cannot be combined");
  if (line.diff && (!line.pdb.empty() || line.races != exec::Races::Harmful))
    cannotRun("--diff takes neither --pdb nor --races");
  if (line.paths.size() != 2 && !(line.trace && line.paths.size() == 1))
    cannotRun("expected two files; try --help");
  return line;
}

} // namespace dxilc
