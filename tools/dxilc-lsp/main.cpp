#include "files/program.h"
#include "host/lsp/session.h"

#include <cstdlib>

namespace {

constexpr std::string_view usage = R"(Usage: dxilc-lsp [--batch FILE] [OPTIONS]

Speaks the Language Server Protocol on standard input and output.

  --batch FILE  Take each shader's options from this file for dxilc --batch
  OPTIONS       Those of dxilc, for every shader
  -h, --help    Show this text
  --version     Show the version

The editor's settings "batch" and "arguments" take the place of these.
)";

dxilc::lsp::Settings settingsOf(const std::vector<std::string>& arguments) {
  dxilc::lsp::Settings settings;
  for (size_t at = 0; at < arguments.size(); ++at)
    if (arguments[at] == "--batch" && at + 1 < arguments.size())
      settings.batch = arguments[++at];
    else if (arguments[at] != "--stdio") // Some editors add it.
      settings.arguments.push_back(arguments[at]);
  return settings;
}

} // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  try {
    if (dxilc::answersHelpOrVersion(arguments, "dxilc-lsp", usage))
      return EXIT_SUCCESS;
  } catch (const dxilc::FileError& error) {
    fmt::print(stderr, "dxilc-lsp: error: {}\n", error.message);
    return EXIT_FAILURE;
  }
  dxilc::lsp::serve(stdin, stdout, settingsOf(arguments));
}
