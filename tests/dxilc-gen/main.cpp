#include "base/format.h"
#include "dxil/validate/validate.h"
#include "files/files.h"
#include "generator/generate.h"
#include "generator/reduce.h"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <unistd.h>

namespace dxilc::generator {
namespace {

constexpr std::string_view usage = R"(usage: dxilc-gen [OPTION...] run FIRST COUNT
       dxilc-gen [OPTION...] print SEED
       dxilc-gen [OPTION...] reduce SEED

Tests compilers on random programs. With neither --flags nor --with, it tests dxilc by default and with -Od.

  --dialect NAME   dxilc, dxc or clang: leave out what that compiler cannot compile correctly.
  --flags FLAGS    Test dxilc, in this process, with these flags. It may be given more than once.
  --with COMMAND   Test a program that takes DXC's options. It may be given more than once.
)";

struct CommandLine {
  std::string_view action;
  std::vector<u64> numbers;
  Dialect dialect = Dialect::Dxilc;
  std::vector<Compiler> compilers;
};

std::string_view asText(const std::vector<u8>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<u8> compileWith(const std::string& command, const std::string& source, const std::string& flags) {
  std::string folder = std::filesystem::temp_directory_path() / "dxilc-gen-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr)
    throw FileError{"cannot make " + folder};
  OutputFiles files;
  files.add(folder + "/in.hlsl", source);
  files.commit();
  const bool succeeded =
      std::system(fmt::format("{0} {1} '{2}/in.hlsl' -Fo '{2}/out' >'{2}/log' 2>&1", command, flags, folder).c_str()) ==
      0;
  std::vector<u8> output = readFile(folder + (succeeded ? "/out" : "/log"));
  std::filesystem::remove_all(folder);
  if (!succeeded)
    throw std::runtime_error(std::string(asText(output)));
  if (const validate::Report report = validate::validateFile(output); !report.findings.empty())
    throw std::runtime_error(validate::describe(report.findings[0]));
  return output;
}

Compiler externalCompiler(const std::string& command) {
  return {command, [command](const std::string& source, const std::string& flags) {
            return compileWith(command, source, flags);
          }};
}

std::optional<CommandLine> parse(std::span<char*> words) {
  constexpr std::string_view dialects[] = {"dxilc", "dxc", "clang"};
  CommandLine line;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const bool hasValue = i + 1 < words.size();
    if (word == "--flags" && hasValue) {
      line.compilers.push_back(builtInCompiler(words[++i]));
    } else if (word == "--with" && hasValue) {
      line.compilers.push_back(externalCompiler(words[++i]));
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
  if (line.compilers.empty())
    line.compilers = {builtInCompiler(""), builtInCompiler("-Od")};
  return line;
}

/// Set before each program, since a signal handler can format nothing.
std::string crashReport;

void reportCrash(int signal) {
  std::ignore = write(STDOUT_FILENO, crashReport.data(), crashReport.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// The line of a message that says most.
std::string_view headline(std::string_view message) {
  const size_t error = message.find("error");
  message.remove_prefix(error != std::string_view::npos                 ? error
                        : message.find(":\n") == std::string_view::npos ? 0
                                                                        : message.find(":\n") + 2);
  return message.substr(0, message.find('\n'));
}

int runSeeds(const CommandLine& line) {
  for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL})
    std::signal(signal, reportCrash);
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
  fmt::print("{} programs pass, {} give no valid DXIL, and {} run wrongly\n", line.numbers[1] - failed, notCompiled,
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

int runCommand(std::span<char*> words) {
  const CommandLine line = parse(words).value_or(CommandLine());
  if (line.action == "run" && line.numbers.size() == 2)
    return runSeeds(line);
  if (line.action == "reduce" && line.numbers.size() == 1)
    return reduceSeed(line);
  if (line.action == "print" && line.numbers.size() == 1) {
    fmt::print("{}", generate(line.numbers[0], line.dialect).source());
    return 0;
  }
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
