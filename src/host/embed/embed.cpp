#include "host/embed/embed.h"

#include "dxil/container/container.h"
#include "dxil/module/format_error.h"
#include "dxil/module/shader.h"
#include "dxil/reflect/json.h"
#include "dxil/validate/validate.h"
#include "host/embed/deep_stack.h"

namespace dxilc::embed {
namespace {

/// What DXC calls a source that has no name.
constexpr std::string_view unnamedSource = "hlsl.hlsl";

class HostFiles final : public preprocess::FileSystem {
public:
  HostFiles(const Request& request, const driver::Options& options, DeepStack& stack)
      : request_(request), edits_(options.edits), input_(preprocess::normalizePath(options.input)), stack_(stack) {}

  std::optional<FileContents> read(const std::string& path) override {
    if (preprocess::normalizePath(path) == input_)
      return FileContents{std::string(request_.source)};
    const FileReader& reader = edits_.readsFile(path) ? request_.readData : request_.readHeader;
    std::optional<FileContents> file;
    if (reader)
      stack_.callBack([&] { file = reader(path); });
    return file;
  }

  std::vector<std::string> findIgnoringCase(const std::string& path) override {
    return request_.searchesDisk ? findFilesIgnoringCase(path) : std::vector<std::string>();
  }

private:
  const Request& request_;
  const driver::ContainerEdits& edits_;
  std::string input_;
  DeepStack& stack_;
};

driver::Options optionsOf(const Request& request) {
  std::vector<std::string> arguments(request.arguments.begin(), request.arguments.end());
  if (!request.libraries.empty())
    arguments.insert(arguments.begin(), "-link");
  driver::Options options =
      driver::parseOptions(arguments, request.sourceName.empty() ? unnamedSource : request.sourceName);
  if (options.action == driver::Action::ShowHelp || options.action == driver::Action::ShowVersion)
    throw driver::OptionError{"-help and -version are options of the program, not of the library"};
  if (options.action == driver::Action::Link && request.libraries.empty())
    throw driver::OptionError{"-link is an option of the program; the library has a call of its own for it"};
  if (options.stored.any())
    throw driver::OptionError{
        "-recompile, -list-sources and -extract-sources are options of the program, not of the library"};
  return options;
}

driver::Message messageOf(const validate::Finding& finding) {
  const bool isHazard = causeOf(finding.rule) == validate::Cause::Hazard;
  return {isHazard ? Severity::Warning : Severity::Error, finding.message, std::string(nameOf(finding.rule))};
}

} // namespace

Outcome compile(const Request& request) {
  Outcome outcome;
  try {
    outcome.options = optionsOf(request);
  } catch (driver::OptionError& error) {
    return {.result = driver::failure(std::move(error.message))};
  }

  driver::Options& options = *outcome.options;
  options.wanted.reflection |= options.action == driver::Action::Compile || options.action == driver::Action::Link;
  options.debug.embedsByDefault = request.embedsDebugByDefault;
  DeepStack stack;
  const CachePool::Loan cache = request.caches ? request.caches->borrow() : nullptr;
  HostFiles files(request, options, stack);
  stack.run([&] {
    outcome.result = request.libraries.empty() ? driver::compile(options, files, cache.get())
                                               : linkLibraries(options, files, request.libraries);
  });
  return outcome;
}

driver::Library loadLibrary(const std::string& name, std::span<const u8> file) {
  driver::Library library;
  DeepStack().run([&] { library = driver::loadLibrary(name, {file.begin(), file.end()}); });
  return library;
}

driver::Result validate(std::span<const u8> file) {
  validate::Report report;
  DeepStack().run([&] { report = validate::validateFile(file); });
  driver::Result result{.succeeded = report.valid()};
  for (const validate::Finding& finding : report.findings) {
    if (finding.rule == validate::Rule::HazardUnsigned)
      continue;
    result.diagnostics += describe(finding);
    result.messages.push_back(messageOf(finding));
  }
  if (result.succeeded && container::isContainer(file)) {
    result.container.assign(file.begin(), file.end());
    container::sign(result.container);
  }
  return result;
}

driver::Result disassemble(std::span<const u8> file) {
  const std::string arguments[] = {"-dumpbin"};
  return compile({{reinterpret_cast<const char*>(file.data()), file.size()}, "container", arguments}).result;
}

driver::Result reflect(std::span<const u8> file) {
  driver::Result result{.succeeded = true};
  try {
    DeepStack().run([&] { result.reflectionJson = reflect::toJson(file); });
  } catch (const dxil::FormatError& error) {
    return driver::failure(fmt::format("at byte {}: {}", error.offset, error.message));
  } catch (const dxil::MetadataError& error) {
    return driver::failure(error.message);
  }
  return result;
}

} // namespace dxilc::embed
