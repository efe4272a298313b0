#pragma once

#include "base/source_location.h"
#include "base/symbols.h"

namespace dxilc::preprocess {

enum class TokenKind : u8 {
  /// The end of the input, or of a directive's line.
  End,
  Identifier,
  Number,
  String,
  Character,
  /// A stray character, or a quote that is never closed.
  Unknown,
#define PUNCTUATOR(name, spelling) name,
#define KEYWORD(name, spelling) name,
#include "hlsl/preprocess/tokens.def"
  /// Keywords that the parser treats by class.
  ModifierWord,
  Reserved,
  /// Only in a macro's body, where `symbol` is the parameter's position.
  Parameter,
  /// Only among the tokens that await rescanning, where it marks the end of an expansion.
  MacroEnd,
  Count
};

struct Token {
  TokenKind kind = TokenKind::End;
  bool startsLine = false;
  bool followsSpace = false;
  /// The name of a macro that was met within its own expansion, and so is never expanded.
  bool isFinal = false;
  SourceLoc loc = SourceLoc::None;
  /// The spelling, of all but punctuators.
  Symbol symbol = Symbol::Empty;

  bool is(TokenKind other) const { return kind == other; }
};
static_assert(sizeof(Token) == 12);

enum class FloatSuffix : u8 { None, Half, Float, Double };

/// What the last `#pragma pack_matrix` before some token said.
enum class MatrixPacking : u8 { Unset, RowMajor, ColumnMajor };

/// Empty unless the kind has one fixed spelling.
std::string_view spellingOf(TokenKind kind);
std::string_view spellingOf(const Token& token, const SymbolTable& symbols);

/// How tightly a binary operator binds: from 1 for `||` to 10 for `*`, or 0 for any other token.
constexpr int binaryPrecedenceOf(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
  case PipePipe: return 1;
  case AmpAmp: return 2;
  case Pipe: return 3;
  case Caret: return 4;
  case Amp: return 5;
  case EqualEqual:
  case ExclaimEqual: return 6;
  case Less:
  case Greater:
  case LessEqual:
  case GreaterEqual: return 7;
  case LessLess:
  case GreaterGreater: return 8;
  case Plus:
  case Minus: return 9;
  case Star:
  case Slash:
  case Percent: return 10;
  default: return 0;
  }
}

} // namespace dxilc::preprocess
