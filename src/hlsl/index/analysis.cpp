#include "hlsl/index/analysis.h"

#include "hlsl/preprocess/preprocessor.h"

namespace dxilc::index {

Analysis::Analysis(const Request& request, preprocess::FileSystem& files) : options(request.checker) {
  // The names after an error are still wanted.
  constexpr u32 mostErrors = 10'000;
  diagnostics.setErrorLimit(mostErrors);
  diagnostics.latestLevels() = request.warnings;
  try {
    preprocess::Preprocessor preprocessor(request.source, files, sources, symbols, diagnostics, nullptr);
    preprocessor.keepJournal(journal);
    source = preprocessor.run(request.input);
  } catch (const CompileAborted&) {
    // The cause is among the diagnostics.
  }
}

void Analysis::check(sema::Observer* observer) {
  if (source.tokens.empty())
    return;
  try {
    parser_.emplace(syntax::ParseOptions{options.language, sema::classifyBuiltinName, options.target}, symbols,
                    syntaxArena_);
    parser_->parseRest(source, diagnostics);
    unit = parser_->unit();
    checker_.emplace(options, symbols, arenas_, observer);
    checker_->checkDeclarations(unit.decls, diagnostics);
    program = &checker_->finish(unit.end, {}, diagnostics);
  } catch (const CompileAborted&) {
    // What was found up to then still counts.
  }
}

Span Analysis::spellingAt(SourceLoc loc, size_t length) const {
  return siteAt(sources.spellingOf(sources.placeOf(loc)), length);
}

Span Analysis::siteAt(SourceLoc loc, size_t length) const {
  const SourcePosition position = sources.positionOf(loc);
  const std::string& text = position.file->text;
  const size_t begin = position.lineText.data() - text.data() + position.column - 1;
  return {position.file, static_cast<u32>(begin), static_cast<u32>(std::min(begin + length, text.size()))};
}

} // namespace dxilc::index
