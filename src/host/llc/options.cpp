#include "host/llc/compile.h"

#include <algorithm>
#include <sstream>

namespace dxilc::llc {
namespace {

/// Returns whether the argument is an option with no value.
bool applyFlag(std::string_view argument, Options& options) {
  if (argument == "-O0" || argument == "-Od")
    options.setOptimized(false);
  else if (argument == "-O1" || argument == "-O2" || argument == "-O3")
    options.setOptimized(true);
  else if (argument == "-Vd")
    options.validate = false;
  else if (argument == "-Zi")
    options.debug.full = true;
  else if (argument == "-Qembed_debug")
    options.debug.embeds = true;
  else if (argument == "-print-after-all")
    options.printAfterAll = true;
  else if (argument == "-ftime-report")
    options.timeReport = true;
  else if (argument == "--help" || argument == "-help" || argument == "-h")
    options.action = driver::Action::ShowHelp;
  else if (argument == "--version")
    options.action = driver::Action::ShowVersion;
  else
    return false;
  return true;
}

std::vector<std::string> listIn(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; std::getline(stream, item, ',');)
    items.push_back(item);
  return items;
}

} // namespace

Options parseOptions(std::span<const std::string> arguments) {
  using driver::OptionError;
  Options options;
  std::string inputSemantics, outputSemantics;
  const std::array<std::pair<std::string_view, std::string*>, 8> valued{{{"-input-semantics", &inputSemantics},
                                                                         {"-output-semantics", &outputSemantics},
                                                                         {"-Fd", &options.outputs.pdb},
                                                                         {"-Fo", &options.outputs.object},
                                                                         {"-o", &options.outputs.object},
                                                                         {"-Fc", &options.outputs.listing},
                                                                         {"-T", &options.profile},
                                                                         {"-E", &options.entryPoint}}};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view argument = arguments[i];
    if (applyFlag(argument, options))
      continue;
    if (argument == "-" || !argument.starts_with('-')) {
      if (!options.input.empty())
        throw OptionError{fmt::format("there are two inputs, '{}' and '{}'", options.input, argument)};
      options.input = argument;
      continue;
    }
    const auto* option =
        std::ranges::find_if(valued, [&](const auto& entry) { return argument.starts_with(entry.first); });
    if (option == valued.end())
      throw OptionError{fmt::format("unknown option '{}'; see --help", argument)};
    const auto [name, value] = *option;
    if (argument != name)
      *value = argument.substr(name.size());
    else if (++i < arguments.size())
      *value = arguments[i];
    if (i == arguments.size() || value->empty())
      throw OptionError{fmt::format("{} needs a value", name)};
  }
  if (options.input.empty() && options.action == driver::Action::Compile)
    throw OptionError{"no input file; see --help"};
  options.wanted.listing = !options.outputs.listing.empty() || options.printsListing();
  if (!options.debug.full && (options.debug.embeds || !options.outputs.pdb.empty()))
    throw OptionError{"-Fd and -Qembed_debug need -Zi"};
  if (options.outputs.pdb.size() > container::maxDebugNameSize)
    throw OptionError{"the path after -Fd is too long"};
  options.debug.discardsPdb = options.debug.embedsByDefault = options.outputs.pdb.empty();
  options.import = {listIn(inputSemantics), listIn(outputSemantics)};
  return options;
}

std::string_view helpText() {
  return R"(usage: dxilc-llc [OPTION...] FILE

Compiles the IR of LLVM 21 to 23 for a dxil triple, as text or bitcode, to DXIL. FILE may be - for standard input.
With no -Fo, -Fc or -Fd, it prints the listing.

  -Fo FILE, -o FILE   Write the container. FILE may be - for standard output
  -Fc FILE            Write the listing
  -T PROFILE          Check that the module is for this profile, such as cs_6_6
  -E NAME             Check that the module has this entry point
  -output-semantics LIST, -input-semantics LIST
                      Name a vertex or pixel shader's outputs or inputs in order, as in SV_Position,TEXCOORD0
  -Zi                 Keep the IR's lines, in the container unless there is -Fd
  -Fd FILE            Write them to a PDB; in this folder, if it ends with a slash
  -Qembed_debug       Keep them in the container as well
  -O0, -Od            Do only what valid DXIL needs
  -O1, -O2, -O3       Optimise (the default)
  -Vd                 Do not validate or sign
  -print-after-all    Print the IR after each step
  -ftime-report       Print the time of each phase
  --help, --version
)";
}

} // namespace dxilc::llc
