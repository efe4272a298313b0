#pragma once

#include "hlsl/preprocess/expander.h"
#include "hlsl/preprocess/headers.h"
#include "hlsl/preprocess/pragmas.h"
#include "hlsl/preprocess/token_cache.h"

namespace dxilc::preprocess {

/// Reads files and obeys their directives. preprocessor.cpp has the reading, and directives.cpp the directives.
class Preprocessor final : ExpansionHost {
public:
  Preprocessor(const Options& options, FileSystem& files, SourceManager& sources, SymbolTable& symbols,
               Diagnostics& diagnostics, TokenCache* cache);

  void keepJournal(Journal& journal) {
    journal_ = &journal;
    macros_.keepJournal(journal);
  }
  Output run(const std::string& path);

private:
  struct OpenFile {
    Header* header;
    /// Where to go on in the file that included this one.
    Lexer includer;
    SourceSegment includerSegment;
    /// Those that were open before this file.
    size_t outerConditionals;
    SourceLoc firstToken;
  };

  struct Conditional {
    SourceLoc loc;
    /// The macro of an #ifndef that starts its file, and so may be an include guard.
    Symbol guard;
    bool hasTakenBranch;
    bool hasElse = false;
  };

  Token nextFileToken() override;
  std::string valueOf(BuiltinMacro macro, SourceLoc loc) override;
  bool hasInclude(std::span<const Token> headerName) override;
  void runPragmaOperator(const Token& string) override;

  void readText(std::string name, std::string text);
  void readFile(Header& header);
  Token copyPlainTokens();
  void readToken(Token& token);
  void findKeptTokens();
  void copyKeptTokens();
  void enterFile(Header& header, SourceLoc includedAt);
  void leaveFile();
  void noteLostText();
  void continueIn(SourceSegment segment, SourceLoc start);
  SourceLoc nextFreeLoc() const;
  Header* findHeader(std::string_view delimitedName, SourceLoc loc);
  std::string joinHeaderName(std::span<const Token> tokens) const;
  void captureMacro();
  void numberTokens();

  void runDirective(SourceLoc hash);
  void handleDefine(const Token& directive);
  void handleUndef(const Token& directive);
  void handleInclude(const Token& directive);
  void handleLine(const Token& directive);
  void handleError(const Token& directive);
  void handleWarning(const Token& directive);
  void handlePragma(const Token& directive);
  void handleIf(const Token& directive);
  void handleIfdef(const Token& directive);
  void handleIfndef(const Token& directive);
  void handleBranchEnd(const Token& directive);

  void runPragma(std::vector<Token> tokens);
  void openConditional(const Token& directive, bool isTaken, Symbol guard = Symbol::Empty);
  bool changeBranch(const Token& directive);
  void skipInactiveText();
  bool evaluateLine();
  std::optional<Token> readMacroName();
  bool isDefined(const Token& name) const;
  void readLine(std::vector<Token>& tokens);
  void expandLine(bool isCondition);
  void finishLine(const Token& directive);

  const Options& options_;
  SourceManager& sources_;
  SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  HeaderSearch headers_;
  TokenBudget budget_;
  MacroTable macros_;
  Expander expander_;
  PragmaHandler pragmas_;

  Lexer lexer_;
  TokenCache* cache_;
  Journal* journal_ = nullptr;
  /// What the lexer would give next, if the cache knows, and the text that those tokens are from.
  std::span<const KeptToken> keptTokens_;
  const char* keptText_ = nullptr;
  std::vector<OpenFile> openFiles_;
  std::vector<Conditional> conditionals_;
  /// The directive at hand: whether it is the first thing in its file, and its tokens before and after expansion.
  bool directiveStartsFile_ = false;
  std::vector<Token> line_;
  std::vector<Token> expandedLine_;
  size_t bytesRead_ = 0;
  u32 counter_ = 0;
  Output output_;
};

} // namespace dxilc::preprocess
