#include "base/diagnostics_printer.h"
#include "fuzz/random.h"
#include "fuzz/targets/targets.h"
#include "hlsl/preprocess/preprocess.h"
#include "hlsl/syntax/parser.h"

#include <algorithm>

namespace dxilc::fuzz::source_target {
namespace {

constexpr const char* mainPath = "main.hlsl";

class TwoFiles final : public preprocess::FileSystem {
public:
  explicit TwoFiles(std::string_view text) : text_(text), split_(text.find('\f')) {}

  std::optional<FileContents> read(const std::string& path) override {
    if (path == mainPath)
      return FileContents{std::string(text_.substr(0, split_))};
    if (split_ == std::string_view::npos)
      return std::nullopt;
    return FileContents{std::string(text_.substr(split_ + 1))};
  }

private:
  std::string_view text_;
  size_t split_;
};

/// Stands in for the checker's table, so that the fuzzer need not hold the checker.
syntax::BuiltinName classify(std::string_view name, const Target& /*target*/) {
  const auto startsWithAny = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
  };
  if (name == "dx" || name == "vk")
    return syntax::BuiltinName::Namespace;
  if (name.ends_with("Buffer") || startsWithAny({"vector", "matrix", "Texture", "RW", "RayQuery"}))
    return syntax::BuiltinName::TypeTemplate;
  if (startsWithAny({"void", "bool", "int", "uint", "half", "float", "double", "min1", "Sampler", "dx::"}))
    return syntax::BuiltinName::Type;
  return syntax::BuiltinName::Other;
}

preprocess::Options optionsOf(u8 choice) {
  constexpr Language languages[] = {Language::Hlsl2021, Language::Hlsl202x, Language::Hlsl2018, Language::Hlsl2016};
  return {.target = {.native16Bit = (choice & 4) != 0},
          .language = languages[choice & 3],
          .capturedMacro = "A",
          .legacyMacroExpansion = (choice & 8) != 0,
          .ignoreLineDirectives = (choice & 16) != 0};
}

constexpr std::string_view vocabulary[] = {
#define PUNCTUATOR(name, spelling) spelling,
#define KEYWORD(name, spelling) spelling,
#include "hlsl/preprocess/tokens.def"
    "\n#define A ",
    "\n#define A(x, ...) ",
    "\n#if ",
    "\n#ifdef ",
    "\n#elif ",
    "\n#else\n",
    "\n#endif\n",
    "\n#undef ",
    "\n#line ",
    "\n#include \"h\"\n",
    "\n#pragma ",
    "\\\n",
    "A",
    "x",
    "1",
    "float4",
    "vector",
    "defined",
    "_Pragma",
    "__VA_ARGS__",
    "__has_include"};

} // namespace

void run(Input input) {
  if (input.empty())
    return;
  const preprocess::Options options = optionsOf(input[0]);
  TwoFiles files({reinterpret_cast<const char*>(input.data()) + 1, input.size() - 1});
  SourceManager sources;
  SymbolTable symbols;
  Diagnostics diagnostics;
  Arena arena;
  try {
    preprocess::Output output = preprocess::preprocess(mainPath, options, files, sources, symbols, diagnostics);
    preprocess::printPreprocessed(output, sources, symbols);
    syntax::Parser({options.language, classify, options.target}, symbols, arena).parseRest(output, diagnostics);
  } catch (const CompileAborted&) {
    require(diagnostics.hasErrors(), "a compile that stops has an error");
  }
  const auto first = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
  require(first == diagnostics.all().end() || first->loc != SourceLoc::None, "the first error has a place");
  printDiagnostics(diagnostics.all(), sources, symbols, {});
}

/// Inserts a token or a directive.
std::vector<u8> mutate(Input input, u32 seed) {
  Random random(seed);
  if (input.empty() || !random.oneIn(4))
    return {};
  const std::string word = ' ' + std::string(random.pick(vocabulary)) + ' ';
  std::vector<u8> mutant(input.begin(), input.end());
  mutant.insert(mutant.begin() + 1 + random.below(input.size()), word.begin(), word.end());
  return mutant;
}

} // namespace dxilc::fuzz::source_target
