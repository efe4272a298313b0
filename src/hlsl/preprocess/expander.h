#pragma once

#include "base/source_manager.h"
#include "hlsl/preprocess/macros.h"

namespace dxilc::preprocess {

/// What expansion needs from the reader of files.
class ExpansionHost {
public:
  /// The next token of the current file, with directives obeyed and nothing expanded.
  virtual Token nextFileToken() = 0;
  /// The spelling that a macro such as __LINE__ has at `loc`.
  virtual std::string valueOf(BuiltinMacro macro, SourceLoc loc) = 0;
  virtual bool hasInclude(std::span<const Token> headerName) = 0;
  virtual void runPragmaOperator(const Token& string) = 0;

protected:
  ~ExpansionHost() = default;
};

/// Replaces macros, as the C standard describes. The tokens that await rescanning are kept on a stack, with a marker
/// after each expansion, so only arguments cause recursion.
class Expander {
public:
  /// `expandPasteOperands` is FXC's rule, where the operands of ## are expanded first.
  Expander(MacroTable& macros, ExpansionHost& host, TokenBudget& budget, bool expandPasteOperands,
           SourceManager& sources, SymbolTable& symbols, Diagnostics& diagnostics)
      : macros_(macros), host_(host), budget_(budget), sources_(sources), symbols_(symbols), diagnostics_(diagnostics),
        defined_(symbols.intern("defined")), expandPasteOperands_(expandPasteOperands) {}

  /// Appends all that comes of the macro `name`, and takes its arguments from the file.
  void expand(const Token& name, std::vector<Token>& out);
  /// Expands the tokens of a directive. In a condition, `defined` and `__has_include` become numbers.
  void expandLine(std::span<const Token> line, bool isCondition, std::vector<Token>& out);

private:
  /// A run of tokens in `arguments_` or `expandedArguments_`.
  struct Slice {
    u32 begin = 0;
    u32 end = 0;
  };
  struct Argument {
    Slice written;
    std::optional<Slice> expanded;
  };
  struct Call {
    const Token& name;
    Macro& macro;
    /// The index in `slots_` of the first argument.
    size_t firstSlot;
  };

  Token take();
  void endExpansion();
  bool takeLeftParen();
  void expandAlone(std::span<const Token> tokens, std::vector<Token>& out);
  void rescan(Token token, std::vector<Token>& out);
  void expandCall(const Token& name, Macro& macro);
  bool collectArguments(const Call& call);
  bool checkArgumentCount(const Call& call, SourceLoc end);
  void expandArguments(const Call& call);
  bool usesExpandedArgument(const Macro& macro, size_t at) const;
  void substitute(const Call& call);
  size_t appendOperand(const Call& call, size_t at, u32 locShift);
  void pasteAt(size_t right, SourceLoc loc);
  Token stringize(Slice argument, Token result);

  void expandBuiltin(const Token& name, BuiltinMacro builtin, std::vector<Token>& out);
  bool takeDefinedOperand(const Token& keyword);
  bool takeWarningQuery(const Token& name);
  bool takeWordQuery(const Token& name, BuiltinMacro query);
  std::vector<Token> takeExpandedOperand(const Token& name);
  std::vector<Token> takeParenthesised(const Token& name);
  Token numberFrom(Token place, bool value);

  MacroTable& macros_;
  ExpansionHost& host_;
  TokenBudget& budget_;
  SourceManager& sources_;
  SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  const Symbol defined_;
  const bool expandPasteOperands_;

  /// The next token is the last. An End token stops the expansion of an argument or a directive.
  std::vector<Token> pending_;
  /// One for each MacroEnd that is pending.
  std::vector<Macro*> expanding_;
  /// These three are stacks too, shared by all the calls under way.
  std::vector<Argument> slots_;
  std::vector<Token> arguments_;
  std::vector<Token> expandedArguments_;
  std::vector<Token> replacement_;
  u32 depth_ = 0;
  bool inCondition_ = false;
};

} // namespace dxilc::preprocess
