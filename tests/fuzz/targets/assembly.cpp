#include "dxil/assembler/assembler.h"
#include "dxil/listing/listing.h"
#include "dxil/module/printer.h"
#include "dxil/validate/validate.h"
#include "fuzz/random.h"
#include "fuzz/targets/targets.h"
#include "host/driver/compile.h"

#include <cctype>

namespace dxilc::fuzz::assembly_target {
namespace {

std::string reprinted(std::string_view text) {
  std::string printed;
  dxil::printModule(printed, dxil::parseAssembly(text));
  return printed;
}

driver::Result assemble(const std::string& text, bool validates) {
  preprocess::MemoryFileSystem files;
  files.add("a.ll", text);
  return driver::compile({.action = driver::Action::Assemble, .input = "a.ll", .validate = validates}, files);
}

/// The line, or else the word, at some place.
std::string_view pickPiece(std::string_view text, bool isLine, Random& random) {
  const char* separators = isLine ? "\n" : " ,(){}[]\n";
  const size_t start = text.find_last_of(separators, random.below(text.size())) + 1;
  return text.substr(start, text.find_first_of(separators, start) - start);
}

} // namespace

void run(Input input) {
  const std::string text(input.begin(), input.end());
  std::string printed;
  try {
    printed = reprinted(text);
  } catch (const dxil::FormatError& error) {
    return require(error.offset <= text.size(), "an error points into the text");
  }
  require(reprinted(printed) == printed, "parsing undoes printing");

  const driver::Result unchecked = assemble(text, false);
  require(unchecked.diagnostics.find("internal") == std::string::npos || text.find("internal") != std::string::npos,
          "there is no internal error");
  if (!unchecked.succeeded)
    return;
  listing::disassemble(unchecked.container);
  if (const driver::Result checked = assemble(text, true); checked.succeeded)
    require(validate::validateFile(checked.container).valid(), "what was validated is valid");
}

std::vector<u8> mutate(Input input, u32 seed) {
  Random random(seed);
  if (input.empty() || random.oneIn(8))
    return {};
  const std::string text(input.begin(), input.end());
  const bool isLine = random.oneIn(4);
  const std::string_view target = pickPiece(text, isLine, random);
  std::string replacement(random.oneIn(8) ? "" : pickPiece(text, isLine, random));
  if (!target.empty() && std::isdigit(static_cast<u8>(target[0])))
    replacement = std::to_string(random.change(std::strtoull(target.data(), nullptr, 10)));
  const std::string mutant = std::string(text).replace(target.data() - text.data(), target.size(), replacement);
  return {mutant.begin(), mutant.end()};
}

} // namespace dxilc::fuzz::assembly_target
