#include "command.h"

#include "files/extraction.h"
#include "files/program.h"
#include "host/driver/recompile.h"
#include "host/driver/text_outputs.h"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace dxilc {
namespace {

using driver::Action;

bool wantsColor(const driver::Options& options) {
  const char* terminal = std::getenv("TERM");
  return options.outputs.diagnostics.empty() && terminal && std::string_view(terminal) != "dumb" &&
         !std::getenv("NO_COLOR") && isatty(STDERR_FILENO);
}

std::string dependencyRuleOf(const driver::Options& options, const driver::Result& result) {
  const driver::OutputPaths& paths = options.outputs;
  const std::string& target = !paths.object.empty()   ? paths.object
                              : !paths.header.empty() ? paths.header
                                                      : options.input;
  std::optional<std::string> rule = driver::makeDependencyRule(target, result.dependencies);
  if (!rule)
    throw FileError{"a path with a line break cannot be written as a dependency"};
  return std::move(*rule);
}

void writeProducts(const driver::Options& options, const driver::Result& result) {
  const driver::OutputPaths& paths = options.outputs;
  OutputFiles files;
  const auto addText = [&](const std::string& path, const std::string& text) {
    files.add(path, encodeText(text, options.textEncoding));
  };
  const auto addBinary = [&](const std::string& path, const std::vector<u8>& bytes, std::string_view what) {
    if (path.empty())
      return;
    if (bytes.empty())
      throw FileError{fmt::format("there is no {} to write to '{}'", what, path)};
    files.add(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  };

  if (!paths.dependencies.empty())
    addText(paths.dependencies, dependencyRuleOf(options, result));
  else if (options.action == Action::ListDependencies)
    printOutput(dependencyRuleOf(options, result));
  if (options.action == Action::Preprocess)
    addText(paths.preprocessed, result.preprocessed);

  if (!result.container.empty()) {
    addBinary(paths.object, result.container, "container");
    addBinary(paths.reflection, result.reflection, "reflection");
    addBinary(paths.rootSignature, result.rootSignature, "root signature");
    addBinary(paths.shaderHash, result.shaderHash, "shader hash");
    addBinary(paths.privateData, result.privateData, "private data");
    addBinary(paths.pathOfPdb(result.debugName), result.pdb, "debug information (it needs -Zi or -Zs)");
    if (!paths.reflectionJson.empty())
      files.add(paths.reflectionJson, result.reflectionJson);
    if (!paths.listing.empty())
      addText(paths.listing, result.listing);
    if (!paths.header.empty())
      addText(paths.header, driver::makeHeader(result.container, result.listing, options.headerVariable));
    if (options.printsListing())
      printOutput(result.listing);
  }
  files.commit();
}

/// With -Fe, they are shown too only if the compile has failed.
void writeDiagnostics(const driver::Options& options, driver::Result& result) {
  if (options.outputs.diagnostics.empty())
    return;
  OutputFiles files;
  files.add(options.outputs.diagnostics, encodeText(result.diagnostics, options.textEncoding));
  files.commit();
  if (result.succeeded) {
    result.diagnostics.clear();
    result.messages.clear();
  }
}

void useStoredSources(const driver::StoredCompile& stored, const driver::Options& given) {
  if (given.stored.lists)
    printOutput(driver::listStoredSources(stored));
  if (given.stored.folder.empty())
    return;
  Extraction extraction(given.stored.folder);
  std::string paths;
  for (const container::StoredFile& file : stored.files)
    paths += extraction.add(preprocess::normalizePath(file.path), file.text) + '\n';
  extraction.commit();
  printOutput(paths);
}

} // namespace

void Command::compileAndWrite(driver::Options options, preprocess::FileSystem& files) {
  options.wanted.listing |= options.printsListing();
  options.debug.discardsPdb = options.debug.embedsByDefault = options.outputs.pdb.empty();
  if (!options.choosesColor)
    options.diagnosticStyle.color = wantsColor(options);
  if (beforeCompile)
    beforeCompile(options);

  result = compile(options, files, cache);
  printOutput(result.report);
  writeDiagnostics(options, result);
  if (result.succeeded)
    writeProducts(options, result);
}

void Command::obey(const std::vector<std::string>& arguments) {
  preprocess::ProgramFileSystem disk;
  const std::vector<std::string> commandLine = driver::expandResponseFiles(arguments, disk);
  driver::Options options = driver::parseOptions(commandLine);
  if (options.action == Action::ShowHelp || options.action == Action::ShowVersion)
    return printOutput(options.action == Action::ShowHelp ? driver::helpText()
                                                          : fmt::format("dxilc {}\n", driver::versionText()));
  if (!options.stored.any())
    return compileAndWrite(std::move(options), disk);

  const driver::StoredCompile stored = driver::loadStoredCompile(options.input);
  useStoredSources(stored, options);
  driver::StoredFileSystem files(stored, options.edits);
  if (options.stored.recompiles)
    compileAndWrite(driver::optionsForRecompile(stored, options, commandLine), files);
}

bool Command::run(const std::vector<std::string>& arguments) {
  try {
    obey(arguments);
  } catch (const driver::OptionError& error) {
    fault = error.message;
  } catch (const FileError& error) {
    fault = error.message;
  } catch (const std::bad_alloc&) {
    fault = "out of memory";
  }
  return result.succeeded && fault.empty();
}

void printMessages(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void printError(std::string_view message) { printMessages(fmt::format("dxilc: error: {}\n", message)); }

} // namespace dxilc
