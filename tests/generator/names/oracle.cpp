#include "generator/names/oracle.h"

#include "base/format.h"
#include "files/files.h"
#include "generator/scratch_folder.h"

#include <cstdio>
#include <numeric>
#include <optional>
#include <sstream>

namespace dxilc::generator::names {
namespace {

// Suggestions for misspelt names would search every program of the file.
constexpr std::string_view clangFlags =
    "-ferror-limit=0 -fno-caret-diagnostics -fno-spell-checking -fno-color-diagnostics";
constexpr std::string_view gccFlags =
    "-fdiagnostics-plain-output -ftoplevel-reorder --param cxx-max-namespaces-for-diagnostic-help=0";

/// Program N is the namespace pN, and the file pN in errors. It prints a line of N and its values.
std::string fileOf(std::span<const Program> programs, std::span<const size_t> chosen) {
  std::string text(cppPrelude), calls;
  text += "extern \"C\" int printf(const char*, ...);\n"
          "void put(int value) { printf(\" %u\", value); }\n";
  for (const size_t number : chosen) {
    const std::string name = fmt::format("p{}", number);
    appendFormat(text, "namespace {{ namespace {0} {{\n#line 1 \"{0}\"\n{1}}} }}\n", name,
                 programs[number].asCpp(name));
    appendFormat(calls, "printf(\"\\n{}\"); {}::run();\n", number, name);
  }
  return fmt::format("{}#line 1 \"main\"\nint main() {{\n{}}}\n", text, calls);
}

void readValues(const std::string& output, std::vector<Verdict>& verdicts) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    if (size_t number = 0; words >> number) {
      verdicts[number].kind = Verdict::Kind::Valid;
      for (u32 value = 0; words >> value;)
        verdicts[number].values.push_back(value);
    }
  }
}

/// g++ names the use behind an instance before its errors, and Clang in the last note after each.
void readErrors(const std::string& log, std::span<const Program> programs, std::vector<Verdict>& verdicts) {
  std::istringstream lines(log);
  std::optional<Item> use;
  for (std::string line; std::getline(lines, line);) {
    size_t number = 0, lineNumber = 0;
    if (std::sscanf(line.c_str(), "p%zu:%zu:", &number, &lineNumber) != 2) {
      use.reset();
      continue;
    }
    const std::vector<Line>& source = programs[number].lines;
    const Item item = lineNumber <= source.size() ? source[lineNumber - 1].item : fixedItem;
    Verdict& verdict = verdicts[number];
    if (const size_t error = line.find(": error: "); error != std::string::npos) {
      verdict.kind = Verdict::Kind::Refused;
      verdict.errors.push_back({use.value_or(item), line.substr(error + 9)});
    } else if (line.ends_with("required from here")) {
      use = item;
    } else if (line.find(": note: in ") != std::string::npos && !verdict.errors.empty()) {
      verdict.errors.back().item = item;
    }
  }
}

} // namespace

Oracle::Oracle(const std::string& command) {
  const ScratchFolder folder;
  if (!folder.run(command + " --version"))
    throw FileError{fmt::format("cannot run '{}'", command)};
  const bool isClang = folder.log().find("clang") != std::string::npos;
  command_ = fmt::format("LC_ALL=C {} -std=c++14 -pedantic-errors -fwrapv -fno-exceptions {}", command,
                         isClang ? clangFlags : gccFlags);
}

std::vector<Verdict> Oracle::judge(std::span<const Program> programs) const {
  std::vector<Verdict> verdicts(programs.size());
  std::vector<size_t> all(programs.size());
  std::iota(all.begin(), all.end(), 0);
  judge(programs, std::move(all), verdicts);
  return verdicts;
}

void Oracle::judge(std::span<const Program> programs, std::vector<size_t> open, std::vector<Verdict>& verdicts) const {
  const ScratchFolder folder;
  do {
    if (open.empty())
      return;
    folder.write("all.cpp", fileOf(programs, open));
    if (!folder.run(fmt::format("{} {} -o {}", command_, folder.quote("all.cpp"), folder.quote("all"))))
      readErrors(folder.log(), programs, verdicts);
    else if (folder.run(folder.quote("all")))
      return readValues(folder.log(), verdicts);
  } while (std::erase_if(open, [&](size_t number) { return verdicts[number].kind == Verdict::Kind::Refused; }) != 0);
  // Nothing says which program is to blame.
  if (const auto middle = open.begin() + open.size() / 2; open.size() > 1) {
    judge(programs, {open.begin(), middle}, verdicts);
    judge(programs, {middle, open.end()}, verdicts);
  }
}

} // namespace dxilc::generator::names
