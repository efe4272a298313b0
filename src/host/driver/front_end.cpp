#include "host/driver/front_end.h"

namespace dxilc::driver {
namespace {

constexpr size_t mostCheckpoints = 4;

std::vector<Diagnostic> reportedSince(size_t first, const Diagnostics& diagnostics) {
  return {diagnostics.all().begin() + static_cast<std::ptrdiff_t>(first), diagnostics.all().end()};
}

} // namespace

u32 FrontEnd::tokensSaved(u32 sameTokens) const {
  u32 saved = 0;
  for (const Checkpoint& checkpoint : checkpoints_)
    if (checkpoint.parsed.parser.tokensSeen() <= sameTokens)
      saved = checkpoint.parsed.parser.tokensSeen();
  return saved;
}

void FrontEnd::rewind(u32 sameTokens, u32 sharedTokens) {
  while (!checkpoints_.empty() && checkpoints_.back().parsed.parser.tokensSeen() > sameTokens)
    checkpoints_.pop_back();
  sharedTokens_ = sharedTokens;
  parsed_.reset();
  if (checkpoints_.empty()) {
    syntaxArena_.rewind(empty_);
    arenas_.entities.rewind(empty_);
    arenas_.nodes.rewind(empty_);
  } else {
    syntaxArena_.rewind(checkpoints_.back().parsed.arena);
    arenas_.entities.restore(checkpoints_.back().checked.entities);
    arenas_.nodes.rewind(checkpoints_.back().checked.nodes);
  }
}

/// A checkpoint copies all that came before it, which costs about a twentieth of reading that.
bool FrontEnd::gainsEnoughAt(u32 tokens) const {
  constexpr u32 leastGain = 100;
  const u32 saved = tokensSaved();
  return tokens >= saved + saved / 16 + leastGain;
}

syntax::TranslationUnit FrontEnd::parse(preprocess::Output source, Diagnostics& diagnostics) {
  const size_t firstWarning = diagnostics.all().size();
  if (!checkpoints_.empty() && checkpoints_.back().parsed.parser.facesStrayBrace(source))
    rewind(0, 0);
  if (checkpoints_.empty()) {
    parser_.emplace(syntax::ParseOptions{options_.language, sema::classifyBuiltinName, options_.target}, symbols_,
                    syntaxArena_);
  } else {
    parser_.emplace(checkpoints_.back().parsed.parser);
    diagnostics.repeat(checkpoints_.back().parsed.warnings);
  }
  if (gainsEnoughAt(sharedTokens_)) {
    parser_->parseUpTo(sharedTokens_, source, diagnostics);
    if (gainsEnoughAt(parser_->tokensSeen()) && diagnostics.mayBeRepeated())
      parsed_.emplace(Parsed{*parser_, syntaxArena_.mark(), reportedSince(firstWarning, diagnostics)});
  }
  parser_->parseRest(source, diagnostics);
  return parser_->unit();
}

const sema::Program& FrontEnd::check(const sema::EntryOptions& entry, Diagnostics& diagnostics) {
  const size_t firstWarning = diagnostics.all().size();
  if (checkpoints_.empty()) {
    checker_.emplace(options_, symbols_, arenas_);
  } else {
    checker_.emplace(checkpoints_.back().checked.checker);
    diagnostics.repeat(checkpoints_.back().checked.warnings);
  }
  if (parsed_)
    checker_->checkDeclarations(parsed_->parser.unit().decls, diagnostics);
  if (parsed_ && diagnostics.mayBeRepeated()) {
    if (checkpoints_.size() == mostCheckpoints)
      checkpoints_.pop_back();
    checkpoints_.push_back(
        {std::move(*parsed_),
         {*checker_, arenas_.entities.image(), arenas_.nodes.mark(), reportedSince(firstWarning, diagnostics)}});
  }
  checker_->checkDeclarations(parser_->unit().decls, diagnostics);
  return checker_->finish(parser_->unit().end, entry, diagnostics);
}

} // namespace dxilc::driver
