#include "dxil/container/container.h"
#include "dxil/validate/validate.h"
#include "files/program.h"

#include <cstdio>
#include <optional>

namespace dxilc {
namespace {

enum ExitStatus { Valid, Invalid, Trouble };

constexpr const char* usage =
    "Usage: dxilc-val FILE [-o SIGNED]\n"
    "\n"
    "Checks a DXIL container, a root signature or bare bitcode. With -o, writes a signed copy\n"
    "of a valid container. Exits with 0 if FILE is valid, 1 if it is not, and 2 if the\n"
    "command line is wrong or a file cannot be read or written.\n"
    "A FILE or SIGNED of - is standard input or output.\n";

struct Command {
  std::string input;
  std::optional<std::string> signedCopy;
};

std::optional<Command> parseCommand(std::span<const std::string> arguments) {
  Command command;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const std::string_view argument = arguments[index];
    if (argument == "-o" && index + 1 < arguments.size())
      command.signedCopy = arguments[++index];
    else if (argument.starts_with("-o="))
      command.signedCopy = argument.substr(3);
    else if (!isOption(argument) && command.input.empty())
      command.input = argument;
    else
      return std::nullopt;
  }
  return command.input.empty() ? std::nullopt : std::optional(command);
}

void writeSigned(std::vector<u8> file, const std::string& path) {
  if (!container::isContainer(file))
    throw FileError{"bare bitcode cannot be signed"};
  container::sign(file);
  OutputFiles outputs;
  outputs.add(path, {reinterpret_cast<const char*>(file.data()), file.size()});
  outputs.commit();
}

ExitStatus run(const Command& command) {
  std::vector<u8> file = readFile(command.input);
  const validate::Report report = validate::validateFile(file);
  for (const validate::Finding& finding : report.findings)
    if (finding.rule != validate::Rule::HazardUnsigned || !command.signedCopy)
      std::fprintf(stderr, "%s: %s", command.input.c_str(), describe(finding).c_str());
  if (!report.valid())
    return Invalid;
  if (command.signedCopy)
    writeSigned(std::move(file), *command.signedCopy);
  return Valid;
}

} // namespace
} // namespace dxilc

int main(int argc, char** argv) {
  using namespace dxilc;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  try {
    if (answersHelpOrVersion(arguments, "dxilc-val", usage))
      return Valid;
    if (const std::optional<Command> command = parseCommand(arguments))
      return run(*command);
    std::fputs(usage, stderr);
  } catch (const FileError& error) {
    std::fprintf(stderr, "dxilc-val: error: %s\n", error.message.c_str());
  }
  return Trouble;
}
