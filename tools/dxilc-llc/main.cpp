#include "files/program.h"
#include "host/llc/compile.h"
#include "import/llvm/import.h"

#include <cstdio>
#include <cstdlib>

namespace dxilc {
namespace {

void writeProducts(const driver::OutputPaths& paths, const driver::Result& result) {
  OutputFiles files;
  const auto write = [&](const std::string& path, std::string_view bytes) {
    if (!path.empty())
      files.add(path, bytes);
  };
  const auto textOf = [](const std::vector<u8>& bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  write(paths.object, textOf(result.container));
  write(paths.pathOfPdb(result.debugName), textOf(result.pdb));
  write(paths.namesCompiledProduct() ? paths.listing : "-", result.listing);
  files.commit();
}

bool runCommand(const std::vector<std::string>& arguments) {
  const llc::Options options = llc::parseOptions(arguments);
  if (options.action != driver::Action::Compile) {
    printOutput(options.action == driver::Action::ShowHelp ? std::string(llc::helpText())
                                                           : fmt::format("dxilc-llc {}\n", driver::versionText()));
    return true;
  }
  const std::vector<u8> input = readFile(options.input);
  const driver::Result result = llc::compile(options, {input.begin(), input.end()});
  printOutput(result.report);
  std::fwrite(result.diagnostics.data(), 1, result.diagnostics.size(), stderr);
  if (result.succeeded)
    writeProducts(options.outputs, result);
  return result.succeeded;
}

} // namespace
} // namespace dxilc

int main(int argc, char** argv) {
  dxilc::llvm_import::exitOnFatalErrors();
  try {
    return dxilc::runCommand({argv + 1, argv + argc}) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const dxilc::driver::OptionError& error) {
    std::fprintf(stderr, "dxilc-llc: error: %s\n", error.message.c_str());
  } catch (const dxilc::FileError& error) {
    std::fprintf(stderr, "dxilc-llc: error: %s\n", error.message.c_str());
  }
  return EXIT_FAILURE;
}
