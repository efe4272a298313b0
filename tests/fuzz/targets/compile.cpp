#include "fuzz/targets/compile.h"

#include "dxil/validate/validate.h"
#include "host/driver/compile.h"
#include "spirv/listing/listing.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace dxilc::fuzz::compile_target {
namespace {

/// Nothing if the first line does not ask for a compile.
std::optional<driver::Options> compileOptionsOf(const std::string& text) {
  std::istringstream line(text.substr(0, text.find('\n')));
  std::vector<std::string> arguments(std::istream_iterator<std::string>(line), {});
  std::erase(arguments, "//");
  arguments.emplace_back("main.hlsl");
  try {
    driver::Options options = driver::parseOptions(arguments);
    return options.action == driver::Action::Compile ? std::optional(std::move(options)) : std::nullopt;
  } catch (const driver::OptionError&) {
    return std::nullopt;
  }
}

driver::Result compileText(const driver::Options& options, const std::string& text) {
  preprocess::MemoryFileSystem files;
  files.add("main.hlsl", text);
  return driver::compile(options, files);
}

} // namespace

std::optional<size_t> offsetOfError(Input input) {
  const std::string text(input.begin(), input.end());
  const std::optional<driver::Options> options = compileOptionsOf(text);
  if (!options)
    return std::nullopt;
  const driver::Result result = compileText(*options, text);
  const auto error = std::ranges::find(result.messages, Severity::Error, &driver::Message::severity);
  if (error == result.messages.end() || error->line == 0)
    return std::nullopt;
  size_t lineStart = 0;
  for (u32 line = 1; line < error->line && lineStart < text.size(); ++line)
    lineStart = std::min(text.find('\n', lineStart), text.size()) + 1;
  return lineStart + error->column - 1;
}

void run(Input input) {
  const std::string text(input.begin(), input.end());
  const std::optional<driver::Options> options = compileOptionsOf(text);
  if (!options)
    return;
  const driver::Result result = compileText(*options, text);
  const auto error = std::ranges::find(result.messages, Severity::Error, &driver::Message::severity);
  require(result.succeeded == (error == result.messages.end()), "a compile fails if and only if it has an error");
  if (!result.succeeded)
    return require(!error->text.starts_with("internal"), result.diagnostics.c_str());
  if (spirv::isModule(result.container))
    return require(!spirv::disassemble(result.container).empty(), "a module can be listed");
  if (!options->validate || result.container.empty())
    return;
  // An index that the source never set is its own fault, and DXC leaves it undefined too.
  for (const validate::Finding& finding : validate::validateFile(result.container).findings)
    require(finding.rule == validate::Rule::HazardUndefIndex, validate::describe(finding).c_str());
}

} // namespace dxilc::fuzz::compile_target
