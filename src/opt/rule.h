#pragma once

#include "ir/function.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace dxilc::opt {

/// One node of a rule's expressions, which are stored in prefix order.
struct Term {
  enum Kind : u8 {
    Operation,
    /// A lower-case letter: any value.
    Variable,
    /// A capital letter: any defined constant.
    Constant,
    /// A number, of the type that its place needs.
    Literal,
    // Constants that describe their operand, and have its type.
    Log2,
    Width,
    PossibleBits,
    Highest,
    Uses,
    /// True if its operand, a binary operation on variables, has been made already.
    Exists,
  };

  Kind kind;
  u8 arity;
  /// How many terms this one and its operands take.
  u8 size;
  /// A variable's slot, or a comparison's Predicate.
  u8 detail;
  ir::Op op;
  /// Written `^Op(...)`: matches only a value that nothing else uses.
  bool needsOneUse;
  float literal;
};

/// A rewrite, written as three expressions: a pattern, its replacement, and a guard that must fold to true.
/// Comparisons are named by their Predicate. A rule applies only if its replacement has the pattern's type.
struct Rule {
  static constexpr u8 variableCount = 8;

  std::array<Term, 36> terms{};
  u8 replacement = 0;
  /// Zero if there is no guard.
  u8 guard = 0;
  /// Whether the replacement has the same bits for every input, NaN payloads aside.
  bool isExact = false;

  consteval Rule(bool exact, std::string_view from, std::string_view to, std::string_view when) : isExact(exact) {
    replacement = parse(from, 0);
    const u8 end = parse(to, replacement);
    if (!when.empty())
      parse(when, guard = end);
  }

private:
  struct Name {
    std::string_view text;
    Term::Kind kind;
    ir::Op op;
    ir::Predicate predicate;
  };

#define OPERATION(name)                                                                                                \
  {                                                                                                                    \
#name, Term::Operation, ir::Op::name, {}                                                                           \
  }
#define COMPARISON(name)                                                                                               \
  { #name, Term::Operation, ir::Op::Compare, ir::Predicate::name }
#define FUNCTION(name)                                                                                                 \
  {                                                                                                                    \
#name, Term::name, {}, {}                                                                                          \
  }
  // clang-format off
  static constexpr Name names[] = {
    OPERATION(Add), OPERATION(Sub), OPERATION(Mul), OPERATION(DivU), OPERATION(DivS), OPERATION(RemU), OPERATION(RemS),
    OPERATION(Shl), OPERATION(ShrU), OPERATION(ShrS), OPERATION(And), OPERATION(Or), OPERATION(Xor), OPERATION(Select),
    OPERATION(FAdd), OPERATION(FSub), OPERATION(FMul), OPERATION(FDiv), OPERATION(Trunc), OPERATION(ZExt),
    OPERATION(SExt), OPERATION(FTrunc), OPERATION(FExt), OPERATION(Bitcast), OPERATION(UToFloat), OPERATION(SToFloat),
    OPERATION(FAbs), OPERATION(Saturate), OPERATION(FMax), OPERATION(FMin), OPERATION(IMax), OPERATION(IMin),
    OPERATION(UMax), OPERATION(UMin), OPERATION(FMad), OPERATION(IMad), OPERATION(UMad), OPERATION(LegacyF16ToF32),
    OPERATION(Exp), OPERATION(Log),
    COMPARISON(Eq), COMPARISON(Ne), COMPARISON(UGt), COMPARISON(UGe), COMPARISON(ULt), COMPARISON(ULe),
    COMPARISON(SGt), COMPARISON(SGe), COMPARISON(SLt), COMPARISON(SLe), COMPARISON(FEq), COMPARISON(FUNe),
    COMPARISON(FGe),
    FUNCTION(Log2), FUNCTION(Width), FUNCTION(PossibleBits), FUNCTION(Highest), FUNCTION(Uses), FUNCTION(Exists),
  };
  // clang-format on
#undef OPERATION
#undef COMPARISON
#undef FUNCTION

  static constexpr Term termFor(std::string_view word) {
    Term term{};
    if (word[0] == '-' || (word[0] >= '0' && word[0] <= '9')) {
      term.kind = Term::Literal;
      for (const char digit : word.substr(word[0] == '-'))
        term.literal = term.literal * 10 + static_cast<float>(digit - '0');
      term.literal = word[0] == '-' ? -term.literal : term.literal;
    } else if (word.size() == 1) {
      term.kind = word[0] >= 'a' ? Term::Variable : Term::Constant;
      term.detail = word[0] >= 'a' ? word[0] - 'a' : word[0] - 'K' + variableCount / 2;
    } else {
      // An unknown name runs off the table, which stops the build.
      const Name* name = names;
      while (name->text != word)
        ++name;
      term = {.kind = name->kind, .detail = static_cast<u8>(name->predicate), .op = name->op};
    }
    return term;
  }

  /// Takes one expression from the front of `text`, and returns the position after its terms.
  constexpr u8 parse(std::string_view& text, u8 at) {
    const bool needsOneUse = text[0] == '^';
    const size_t wordEnd = std::min(text.find_first_of("(,)"), text.size());
    Term& term = terms[at] = termFor(text.substr(needsOneUse, wordEnd - needsOneUse));
    term.needsOneUse = needsOneUse;
    text.remove_prefix(wordEnd);
    u8 next = at + 1;
    if (text.starts_with('(')) {
      for (; text[0] != ')'; ++term.arity) {
        text.remove_prefix(text[0] == ',' ? 2 : 1);
        next = parse(text, next);
      }
      text.remove_prefix(1);
    }
    term.size = next - at;
    return next;
  }
};

} // namespace dxilc::opt
