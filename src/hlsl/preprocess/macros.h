#pragma once

#include "base/hash_map.h"
#include "hlsl/preprocess/journal.h"
#include "hlsl/preprocess/lexer.h"
#include "hlsl/preprocess/token_budget.h"

#include <span>

namespace dxilc::preprocess {

enum class BuiltinMacro : u8 {
  None,
  Line,
  File,
  BaseFile,
  IncludeLevel,
  Counter,
  Pragma,
  HasInclude,
  HasExtension,
  HasWarning,
  IsIdentifier
};

struct Macro {
  /// The text from just after the name to the end of the file. Most macros are never used, so the rest of
  /// this struct is filled in only on demand.
  std::string_view text;
  SourceLoc textLoc = SourceLoc::None;
  SourceLoc nameLoc = SourceLoc::None;
  BuiltinMacro builtin = BuiltinMacro::None;

  bool isParsed = false;
  bool isFunction = false;
  bool isVariadic = false;
  bool isBeingExpanded = false;
  /// Counts `...` too.
  u16 parameterCount = 0;
  /// What each use takes from the TokenBudget.
  u32 cost = 0;
  std::span<const Token> body;
};

/// The macros that are defined at the moment.
class MacroTable {
public:
  MacroTable(TokenBudget& budget, SymbolTable& symbols, Diagnostics& diagnostics);

  Macro* find(Symbol name) const { return indexOf(name) < macros_.size() ? macros_[indexOf(name)] : nullptr; }
  /// Reads the rest of a #define, whose name the lexer has just given.
  void define(const Token& name, Lexer& lexer);
  void undefine(const Token& name);

  /// Fills in the parameters and the body, if that has not been done.
  void prepare(Macro& macro) {
    if (!macro.isParsed)
      parse(macro);
  }

  void keepJournal(Journal& journal) { journal_ = &journal; }
  void note(const Token& name, Journal::Role role = Journal::Role::Use) const {
    if (journal_) [[unlikely]]
      addToJournal(name, role);
  }

private:
  void addToJournal(const Token& name, Journal::Role role) const;
  void set(Symbol name, Macro* macro);
  void parse(Macro& macro);
  bool parseParameters(Macro& macro, Lexer& lexer);
  bool checkOperators(const Macro& macro);
  void checkRedefinition(const Token& name, Macro& before, Macro& after);

  TokenBudget& budget_;
  SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  Journal* journal_ = nullptr;
  Arena arena_;
  /// By symbol.
  std::vector<Macro*> macros_;
  /// The positions of the parameters of the macro at hand.
  HashMap<Symbol, u32> parameters_;
  std::vector<Token> body_;
};

} // namespace dxilc::preprocess
