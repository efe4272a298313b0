#include "host/driver/recompile.h"

#include "base/text.h"
#include "dxil/container/pdb.h"
#include "dxil/module/shader.h"

namespace dxilc::driver {
namespace {

using container::Argument;

/// As splitArguments takes it.
std::string quotedIfNeeded(const std::string& word) {
  std::string text;
  for (const char c : word)
    text += c == '"' ? "\\\"" : std::string(1, c);
  return word.find(' ') == std::string::npos ? text : '"' + text + '"';
}

/// As the table of options spells it.
std::string optionNameOf(const Argument& argument) {
  std::string name = argument.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

bool isUseOfStoredSources(const Argument& argument) {
  return isAmong(optionNameOf(argument), "recompile list-sources extract-sources");
}

/// Where the products go this time is left out of the new record, so that the debug information stays the same.
void forgetOutputs(std::vector<Argument>& record, std::span<const Argument> further) {
  for (const Argument& argument : further)
    if (const auto last = std::find(record.rbegin(), record.rend(), argument);
        last != record.rend() && isAmong(argument.name, "Fo Fe Fre Frs Fsh MD MF"))
      record.erase(std::next(last).base());
}

/// -Zi and -Zs exclude each other, so the command line's takes the place of the stored one.
bool isOverruled(const Argument& stored, const Options& given) {
  const std::string name = optionNameOf(stored);
  return (given.debug.full && name == "Zs") ||
         (given.debug.slim && isAmong(name, "Zi Qembed-debug Qsource-in-debug-module")) ||
         (!given.outputs.pdb.empty() && name == "Fd") || name == "verifyrootsignature";
}

/// A stored path is not followed, since a PDB from elsewhere could name any file.
void checkIsGiven(std::string_view option, const std::string& path, const std::string& given) {
  if (path != given)
    throw OptionError{
        fmt::format("the file of '-{} {}' is not stored; give that option again", option, printable(path))};
}

} // namespace

StoredCompile loadStoredCompile(const std::string& path) {
  const std::vector<u8> file = readFile(path);
  StoredCompile stored;
  try {
    stored = readStoredCompile(file);
  } catch (const dxil::FormatError& error) {
    throw FileError{fmt::format("{}: at byte {}: {}", path, error.offset, error.message)};
  } catch (const dxil::MetadataError& error) {
    throw FileError{fmt::format("{}: the metadata is malformed: {}", path, error.message)};
  }
  if (stored.files.empty() || stored.files.front().path.empty())
    throw FileError{fmt::format("'{}' holds no sources{}", path,
                                stored.debugName && !container::isPdb(file)
                                    ? fmt::format("; its PDB is '{}'", printable(*stored.debugName))
                                    : "")};
  return stored;
}

std::string listStoredSources(const StoredCompile& stored) {
  std::string text = "arguments:";
  for (const std::string& word : container::wordsOf(stored.arguments))
    text += ' ' + quotedIfNeeded(printable(word));
  text += "\nsources:\n";
  for (const container::StoredFile& file : stored.files)
    appendFormat(text, "{:10} {}\n", file.text.size(), printable(file.path));
  return text;
}

Options optionsForRecompile(const StoredCompile& stored, const Options& given,
                            std::span<const std::string> commandLine) {
  std::vector<Argument> arguments{{"T", stored.profile.value_or("")}};
  if (!stored.entryPoint.value_or("").empty())
    arguments.push_back({"E", *stored.entryPoint});
  std::ranges::copy_if(stored.arguments, std::back_inserter(arguments),
                       [&](const Argument& each) { return !isOverruled(each, given); });
  std::vector<Argument> further = pairArguments(commandLine);
  std::erase_if(further, isUseOfStoredSources);
  arguments.insert(arguments.end(), further.begin(), further.end());

  Options options = parseOptions(container::wordsOf(arguments), stored.files.front().path);
  forgetOutputs(options.debug.arguments, further);
  checkIsGiven("setprivate", options.edits.privateData, given.edits.privateData);
  checkIsGiven("setrootsignature", options.edits.rootSignature, given.edits.rootSignature);
  checkIsGiven("verifyrootsignature", options.edits.checkedRootSignature, given.edits.checkedRootSignature);
  options.input = stored.files.front().path;
  options.action = given.action;
  options.debug.formerPdb = options.outputs.pdb;
  options.outputs = given.outputs;
  options.wanted = given.wanted;
  options.textEncoding = given.textEncoding;
  return options;
}

StoredFileSystem::StoredFileSystem(const StoredCompile& stored, const ContainerEdits& edits) : edits_(edits) {
  for (const container::StoredFile& file : stored.files)
    texts_.try_emplace(preprocess::normalizePath(file.path), file.text);
}

std::optional<FileContents> StoredFileSystem::read(const std::string& path) {
  if (const auto found = texts_.find(preprocess::normalizePath(path)); found != texts_.end())
    return FileContents{std::string(found->second)};
  return edits_.readsFile(path) ? preprocess::DiskFileSystem().read(path) : std::nullopt;
}

std::vector<std::string> StoredFileSystem::findIgnoringCase(const std::string& path) {
  const std::string wanted = preprocess::normalizePath(path);
  std::vector<std::string> matches;
  for (const auto& [name, text] : texts_)
    if (equalsIgnoringCase(name, wanted))
      matches.push_back(name);
  return matches;
}

} // namespace dxilc::driver
