#include "hlsl/preprocess/preprocessor.h"

#include "hlsl/preprocess/limits.h"
#include "hlsl/preprocess/literals.h"
#include "hlsl/preprocess/predefined.h"

#include <algorithm>

namespace dxilc::preprocess {

Output preprocess(const std::string& path, const Options& options, FileSystem& files, SourceManager& sources,
                  SymbolTable& symbols, Diagnostics& diagnostics, TokenCache* cache) {
  return Preprocessor(options, files, sources, symbols, diagnostics, cache).run(path);
}

Preprocessor::Preprocessor(const Options& options, FileSystem& files, SourceManager& sources, SymbolTable& symbols,
                           Diagnostics& diagnostics, TokenCache* cache)
    : options_(options), sources_(sources), symbols_(symbols), diagnostics_(diagnostics),
      headers_(files, cache, sources, diagnostics), budget_(symbols, diagnostics),
      macros_(budget_, symbols, diagnostics),
      expander_(macros_, *this, budget_, options.legacyMacroExpansion, sources, symbols, diagnostics),
      pragmas_(symbols, diagnostics), lexer_("", SourceLoc::None, symbols), cache_(cache) {}

Output Preprocessor::run(const std::string& path) {
  if (cache_)
    cache_->beginCompile();
  sources_.setTokenScanner([](const char* start) { return scanToken(start).end; });
  Header* mainFile = headers_.load(path);
  if (!mainFile)
    diagnostics_.fatal(SourceLoc::None, "cannot read '{}'", path);
  constexpr size_t tokensOfLargeShader = 80'000;
  output_.tokens.reserve(tokensOfLargeShader);

  readText("<built-in>", predefinedMacros(options_));
  readText("<command line>", commandLineMacros(options_));
  readFile(*mainFile);
  output_.tokens.push_back({.startsLine = true, .loc = lexer_.loc()});
  captureMacro();
  numberTokens();
  return std::move(output_);
}

void Preprocessor::numberTokens() {
  std::vector<SourceLoc> places(output_.tokens.size());
  for (size_t index = 0; Token & token : output_.tokens) {
    places[index] = std::exchange(token.loc, locOfToken(index, isInExpansion(token.loc)));
    ++index;
  }
  output_.sources = &sources_;
  output_.places = sources_.setTokenPlaces(std::move(places));
}

void Preprocessor::readText(std::string name, std::string text) {
  Header header{&sources_.addFile(std::move(name), std::move(text))};
  readFile(header);
}

void Preprocessor::readFile(Header& header) {
  enterFile(header, SourceLoc::None);
  while (!openFiles_.empty()) {
    const Token token = copyPlainTokens();
    if (token.is(TokenKind::Hash))
      runDirective(token.loc);
    else if (token.is(TokenKind::End))
      leaveFile();
    else
      expander_.expand(token, output_.tokens);
  }
}

void Preprocessor::findKeptTokens() {
  const Header* header = openFiles_.empty() ? nullptr : openFiles_.back().header;
  if (!keptTokens_.empty() || !header || !header->kept)
    return;
  keptText_ = header->file->text.data();
  keptTokens_ = cache_->runAt(*header->kept, static_cast<u32>(lexer_.position() - keptText_), lexer_);
}

inline void Preprocessor::readToken(Token& token) {
  if (keptTokens_.empty())
    return lexer_.read(token);
  const KeptToken& kept = keptTokens_.front();
  keptTokens_ = keptTokens_.subspan(1);
  token = kept.token;
  token.loc = lexer_.locOf(keptText_ + static_cast<u32>(kept.token.loc));

  lexer_.passToken(keptText_ + kept.endOffset);
}

/// A fast path, which leaves a macro's name or the run's last token to `readToken`.
void Preprocessor::copyKeptTokens() {
  const auto locOfText = static_cast<u32>(lexer_.locOf(keptText_));
  size_t count = 0;
  for (const KeptToken& kept : keptTokens_.first(std::min(keptTokens_.size() - 1, budget_.left()))) {
    if (macros_.find(kept.token.symbol))
      break;
    Token& token = output_.tokens.emplace_back(kept.token);
    token.loc = SourceLoc{locOfText + static_cast<u32>(kept.token.loc)};

    ++count;
  }
  keptTokens_ = keptTokens_.subspan(count);
  budget_.charge(count, lexer_.loc());
}

/// Returns the token that stopped it: a macro's name, a directive's `#`, or the end of the file.
Token Preprocessor::copyPlainTokens() {
  findKeptTokens();
  if (!keptTokens_.empty())
    copyKeptTokens();
  for (;;) {
    Token& token = output_.tokens.emplace_back();
    readToken(token);
    budget_.charge(1, token.loc);
    if (macros_.find(token.symbol) || endsPlainText(token))
      break;
  }
  const Token last = output_.tokens.back();
  output_.tokens.pop_back();
  return last;
}

Token Preprocessor::nextFileToken() {
  for (;;) {
    Token token;
    findKeptTokens();
    readToken(token);
    budget_.charge(1, token.loc);
    if (!token.is(TokenKind::Hash) || !token.startsLine)
      return token;
    runDirective(token.loc);
  }
}

/// The end of a file or a line has a place too, so the next segment starts one later.
SourceLoc Preprocessor::nextFreeLoc() const { return SourceLoc{static_cast<u32>(lexer_.loc()) + 1}; }

void Preprocessor::enterFile(Header& header, SourceLoc includedAt) {
  const SourceFile& file = *header.file;
  bytesRead_ += file.text.size();
  if (bytesRead_ > maxSourceBytes)
    diagnostics_.fatal(includedAt, "the source and its headers are larger than {} MiB", maxSourceBytes >> 20);
  if (openFiles_.size() > maxIncludeDepth)
    diagnostics_.fatal(includedAt, "#include is nested more than {} deep", maxIncludeDepth);

  openFiles_.push_back({&header, lexer_, openFiles_.empty() ? SourceSegment{} : sources_.currentSegment(),
                        conditionals_.size(), SourceLoc::None});
  const SourceLoc start = nextFreeLoc();
  lexer_ = Lexer(file.text, start, symbols_);
  continueIn({.file = &file, .name = file.path, .includedAt = includedAt}, start);
  lexer_.skipToToken();
  openFiles_.back().firstToken = lexer_.loc();
}

/// The text that should have been here may have declared anything.
void Preprocessor::noteLostText() { diagnostics_.damage().doubtAllNamesFrom(locOfToken(output_.tokens.size())); }

void Preprocessor::leaveFile() {
  const OpenFile file = openFiles_.back();
  openFiles_.pop_back();
  if (lexer_.unclosedComment() != SourceLoc::None || conditionals_.size() > file.outerConditionals)
    noteLostText();
  if (lexer_.unclosedComment() != SourceLoc::None) {
    diagnostics_.error(lexer_.unclosedComment(), "this comment has no closing '*/'");
    conditionals_.resize(file.outerConditionals);
  }
  for (; conditionals_.size() > file.outerConditionals; conditionals_.pop_back())
    diagnostics_.error(conditionals_.back().loc, "this conditional has no #endif");
  if (openFiles_.empty())
    return;
  const SourceLoc start = nextFreeLoc();
  lexer_ = file.includer;
  continueIn(file.includerSegment, start);
}

/// Begins a segment at the lexer's position.
void Preprocessor::continueIn(SourceSegment segment, SourceLoc start) {
  segment.start = start;
  segment.offset = static_cast<u32>(lexer_.position() - segment.file->text.data());
  sources_.beginSegment(segment);
  lexer_.relocate(start);
}

/// A quoted name is sought beside the current file, beside each file that led to it, and then in the -I folders.
Header* Preprocessor::findHeader(std::string_view delimitedName, SourceLoc loc) {
  std::vector<std::string_view> folders;
  if (delimitedName.starts_with('"'))
    for (const OpenFile& file : openFiles_)
      folders.push_back(folderOf(file.header->file->path));
  std::reverse(folders.begin(), folders.end());
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
  folders.insert(folders.end(), options_.includeFolders.begin(), options_.includeFolders.end());
  if (delimitedName.starts_with("</"))
    folders.emplace_back();
  const std::string_view name = delimitedName.substr(1, delimitedName.size() - 2);
  Header* header = headers_.find(name, folders, loc);
  return header || delimitedName.starts_with('"') ? header : headers_.findBuiltin(name);
}

/// Spells the tokens as `"name"` or `<name>`. Empty if they are neither.
std::string Preprocessor::joinHeaderName(std::span<const Token> tokens) const {
  std::string name;
  for (const Token& token : tokens)
    name.append(token.followsSpace && !name.empty() ? " " : "").append(spellingOf(token, symbols_));
  const bool isQuoted = tokens.size() == 1 && tokens[0].is(TokenKind::String);
  return isQuoted || (name.starts_with('<') && name.ends_with('>')) ? name : "";
}

bool Preprocessor::hasInclude(std::span<const Token> headerName) {
  const std::string name = joinHeaderName(headerName);
  if (name.empty())
    diagnostics_.error(lexer_.loc(), "'__has_include' takes \"FILENAME\" or <FILENAME> in parentheses");
  return !name.empty() && findHeader(name, lexer_.loc());
}

std::string Preprocessor::valueOf(BuiltinMacro macro, SourceLoc loc) {
  if (macro == BuiltinMacro::Counter)
    return std::to_string(counter_++);
  if (macro == BuiltinMacro::IncludeLevel)
    return std::to_string(std::max<size_t>(openFiles_.size(), 1) - 1);
  const SourcePosition position = sources_.positionOf(loc);
  if (macro == BuiltinMacro::Line)
    return std::to_string(position.line);
  std::string quoted = "\"";
  appendEscaped(quoted,
                sources_.storedPathOf(macro == BuiltinMacro::File ? position.name : sources_.files().front().path));
  return quoted + '"';
}

void Preprocessor::captureMacro() {
  const Symbol name = symbols_.intern(options_.capturedMacro);
  const Macro* macro = macros_.find(name);
  if (!macro)
    return;
  const Token use{.kind = TokenKind::Identifier, .loc = lexer_.loc(), .symbol = name};
  std::vector<Token> tokens;
  expander_.expandLine({&use, 1}, false, tokens);
  CapturedMacro captured{macro->nameLoc, ""};
  bool followsString = false;
  for (const Token& token : tokens) {
    // Strings join with nothing between them, as in `"b" "0"`.
    if (!std::exchange(followsString, token.is(TokenKind::String)) && token.followsSpace)
      captured.text += ' ';
    if (token.is(TokenKind::String))
      appendUnquoted(captured.text, symbols_.text(token.symbol));
    else
      captured.text += spellingOf(token, symbols_);
  }
  output_.capturedMacro = std::move(captured);
}

} // namespace dxilc::preprocess
