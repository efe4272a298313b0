#include "base/format.h"
#include "files/files.h"
#include "generator/generate.h"
#include "generator/names/compare.h"
#include "generator/reduce.h"
#include "generator/text.h"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <unistd.h>

namespace dxilc::generator {
namespace {

constexpr std::string_view usage = R"(usage: dxilc-gen [OPTION...] run FIRST COUNT
       dxilc-gen [OPTION...] print SEED
       dxilc-gen [OPTION...] reduce SEED

Tests compilers on random programs. With neither --flags nor --with, it tests dxilc by default and with -Od.
Where the flags or the command hold -spirv, the programs run on lavapipe.

  --dialect NAME   dxilc, vulkan, dxc or clang: leave out what that compiler or target does otherwise.
  --flags FLAGS    Test dxilc, in this process, with these flags. It may be given more than once.
  --with COMMAND   Test a program that takes DXC's options. It may be given more than once.
  --names COMMAND  Test on programs of names and templates, which this C++ compiler judges. If it is given again, a
                   failure counts only if all those compilers agree. dxilc is then not also tested with -Od.
)";

struct CommandLine {
  std::string_view action;
  std::vector<u64> numbers;
  Dialect dialect = Dialect::Dxilc;
  std::vector<Compiler> compilers;
  std::vector<names::Oracle> oracles;
};

std::optional<CommandLine> parse(std::span<char*> words) {
  constexpr std::string_view dialects[] = {"dxilc", "vulkan", "dxc", "clang"};
  CommandLine line;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const bool hasValue = i + 1 < words.size();
    if (word == "--flags" && hasValue) {
      line.compilers.push_back(builtInCompiler(words[++i]));
    } else if (word == "--with" && hasValue) {
      line.compilers.push_back(externalCompiler(words[++i]));
    } else if (word == "--names" && hasValue) {
      line.oracles.emplace_back(words[++i]);
    } else if (word == "--dialect" && hasValue) {
      const auto* found = std::ranges::find(dialects, words[++i]);
      if (found == std::end(dialects))
        return std::nullopt;
      line.dialect = static_cast<Dialect>(found - dialects);
    } else if (line.action.empty()) {
      line.action = word;
    } else if (std::from_chars(word.begin(), word.end(), line.numbers.emplace_back()).ptr != word.end()) {
      return std::nullopt;
    }
  }
  if (line.compilers.empty()) {
    line.compilers.push_back(builtInCompiler(""));
    if (line.oracles.empty())
      line.compilers.push_back(builtInCompiler("-Od"));
  }
  return line;
}

/// Set before each program, since a signal handler can format nothing.
std::string crashReport;

void reportCrash(int signal) {
  std::ignore = write(STDOUT_FILENO, crashReport.data(), crashReport.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

int runSeeds(const CommandLine& line) {
  u64 failed = 0, notCompiled = 0;
  for (u64 i = 0; i < line.numbers[1]; ++i) {
    const u64 seed = line.numbers[0] + i;
    crashReport = fmt::format("seed {}: a crash\n", seed);
    const Program program = generate(seed, line.dialect);
    bool passes = true, compiles = true;
    for (const Compiler& compiler : line.compilers)
      if (const std::optional<Failure> failure = check(program, compiler)) {
        passes = false;
        compiles &= failure->kind != Failure::Kind::NotCompiled;
        fmt::print("seed {}: {}: {}\n", seed, compiler.name, headline(failure->message));
        std::fflush(stdout);
      }
    failed += !passes;
    notCompiled += !compiles;
  }
  fmt::print("{} programs pass, {} give no valid code, and {} run wrongly\n", line.numbers[1] - failed, notCompiled,
             failed - notCompiled);
  return failed != 0;
}

int reduceSeed(const CommandLine& line) {
  Program program = generate(line.numbers[0], line.dialect);
  for (const Compiler& compiler : line.compilers)
    if (const std::optional<Failure> failure = check(program, compiler)) {
      const Failure last = reduce(program, compiler, *failure);
      fmt::print("// {}: {}\n{}", compiler.name, headline(last.message), program.source());
      return 0;
    }
  fmt::print(stderr, "seed {} does not fail\n", line.numbers[0]);
  return 1;
}

int printSeed(const CommandLine& line) {
  fmt::print("{}", generate(line.numbers[0], line.dialect).source());
  return 0;
}

int runNameSeeds(const CommandLine& line) {
  constexpr u64 batchSize = 250;
  names::Tally tally;
  for (u64 done = 0; done < line.numbers[1]; done += batchSize) {
    const u64 count = std::min(batchSize, line.numbers[1] - done);
    for (const names::Case& each : names::makeCases(line.numbers[0] + done, count, line.oracles[0])) {
      crashReport = fmt::format("seed {}: a crash\n", each.seed);
      for (const Compiler& compiler : line.compilers)
        if (const std::optional<Failure> failure = names::check(each, compiler, line.oracles, tally)) {
          fmt::print("seed {}: {}: {}\n", each.seed, compiler.name, headline(failure->message));
          std::fflush(stdout);
        }
    }
  }
  fmt::print("{}\n", tally.summary());
  return tally.failed != 0;
}

int reduceNameSeed(const CommandLine& line) {
  names::Tally tally;
  for (names::Case& each : names::makeCases(line.numbers[0], 1, line.oracles[0]))
    for (const Compiler& compiler : line.compilers)
      if (const std::optional<Failure> failure = names::check(each, compiler, line.oracles, tally)) {
        const Failure last = names::reduce(each, compiler, line.oracles, *failure);
        fmt::print("// {}: {}\n{}", compiler.name, headline(last.message), each.source());
        return 0;
      }
  fmt::print(stderr, "seed {} does not fail\n", line.numbers[0]);
  return 1;
}

int printNameSeed(const CommandLine& line) {
  for (const names::Case& each : names::makeCases(line.numbers[0], 1, line.oracles[0]))
    fmt::print("{}\n", each.source());
  return 0;
}

int runCommand(std::span<char*> words) {
  const CommandLine line = parse(words).value_or(CommandLine());
  const bool testsNames = !line.oracles.empty();
  if (line.action == "run" && line.numbers.size() == 2) {
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL})
      std::signal(signal, reportCrash);
    return testsNames ? runNameSeeds(line) : runSeeds(line);
  }
  if (line.action == "reduce" && line.numbers.size() == 1)
    return testsNames ? reduceNameSeed(line) : reduceSeed(line);
  if (line.action == "print" && line.numbers.size() == 1)
    return testsNames ? printNameSeed(line) : printSeed(line);
  fmt::print(stderr, "{}", usage);
  return 2;
}

} // namespace
} // namespace dxilc::generator

int main(int count, char** words) {
  try {
    return dxilc::generator::runCommand({words + 1, words + count});
  } catch (const dxilc::FileError& error) {
    fmt::print(stderr, "error: {}\n", error.message);
    return 2;
  }
}
