// Which words may stand on which declarations.

#include "hlsl/sema/checker/declarations.h"

namespace dxilc::sema {
namespace {

using Word = syntax::Modifier;

constexpr u8 placeBit(DeclPlace place) { return static_cast<u8>(1U << static_cast<u32>(place)); }
constexpr u8 onGlobal = placeBit(DeclPlace::Global);
constexpr u8 onLocal = placeBit(DeclPlace::Local);
constexpr u8 onParameter = placeBit(DeclPlace::Parameter);
constexpr u8 onField = placeBit(DeclPlace::Field);
constexpr u8 onFunction = placeBit(DeclPlace::Function);
constexpr u8 onAnything = 0xFF;
constexpr u8 onSignature = onParameter | onField | onFunction;

struct WordRule {
  Word word{};
  u8 places = onAnything;
  std::optional<Modifier> kept = std::nullopt;
};

constexpr WordRule wordRules[] = {
    {Word::Const, onAnything & ~onField, Modifier::Const},
    {Word::Volatile, 0},
    {Word::Precise, onAnything, Modifier::Precise},
    {Word::Static, onGlobal | onLocal | onField | onFunction, Modifier::Static},
    {Word::Extern, onGlobal | onFunction},
    {Word::Uniform, onGlobal | onParameter, Modifier::Uniform},
    {Word::Shared, onGlobal},
    {Word::GroupShared, onGlobal | onParameter, Modifier::GroupShared},
    {Word::Inline, onFunction, Modifier::Inline},
    {Word::Export, onFunction, Modifier::Export},
    {Word::In, onParameter},
    {Word::Out, onParameter},
    {Word::InOut, onParameter},
    {Word::Linear, onSignature, Modifier::Linear},
    {Word::Center, onSignature},
    {Word::Centroid, onSignature, Modifier::Centroid},
    {Word::Sample, onSignature, Modifier::Sample},
    {Word::NoInterpolation, onSignature, Modifier::NoInterpolation},
    {Word::NoPerspective, onSignature, Modifier::NoPerspective},
    {Word::Point, onParameter, Modifier::Point},
    {Word::Line, onParameter, Modifier::Line},
    {Word::Triangle, onParameter, Modifier::Triangle},
    {Word::LineAdj, onParameter, Modifier::LineAdj},
    {Word::TriangleAdj, onParameter, Modifier::TriangleAdj},
    {Word::Indices, onParameter, Modifier::Indices},
    {Word::Vertices, onParameter, Modifier::Vertices},
    {Word::Primitives, onParameter, Modifier::Primitives},
    {Word::Payload, onParameter, Modifier::Payload},
};

/// A word with no rule is part of the type, and may stand anywhere.
constexpr auto rulesByWord = [] {
  std::array<WordRule, 64> rules{};
  for (const WordRule& rule : wordRules)
    rules[static_cast<size_t>(rule.word)] = rule;
  return rules;
}();

/// On a bare type, DXC ignores all other words.
constexpr syntax::Modifiers storageWordsOfC{Word::Static, Word::Extern, Word::Inline, Word::Volatile};

/// A word, and those that may not stand with it.
constexpr std::pair<Word, syntax::Modifiers> wordConflicts[] = {
    {Word::RowMajor, {Word::ColumnMajor}},
    {Word::Snorm, {Word::Unorm}},
    {Word::Static, {Word::Extern, Word::Uniform, Word::Shared, Word::Export}},
    {Word::GroupShared, {Word::Extern, Word::In, Word::Out, Word::InOut}},
    {Word::Uniform,
     {Word::InOut, Word::Linear, Word::Centroid, Word::Sample, Word::NoInterpolation, Word::NoPerspective}},

    {Word::InOut, {Word::In, Word::Out}},
    {Word::NoInterpolation, {Word::Linear, Word::Center, Word::Centroid, Word::Sample, Word::NoPerspective}},
    {Word::Point, {Word::Line, Word::Triangle, Word::LineAdj, Word::TriangleAdj}},
    {Word::Line, {Word::Triangle, Word::LineAdj, Word::TriangleAdj}},
    {Word::Triangle, {Word::LineAdj, Word::TriangleAdj}},
    {Word::LineAdj, {Word::TriangleAdj}},
    {Word::Indices, {Word::Vertices, Word::Primitives, Word::Payload}},
    {Word::Vertices, {Word::Primitives, Word::Payload}},
    {Word::Primitives, {Word::Payload}},
};

constexpr std::string_view placeNames[] = {"a global variable",
                                           "a local variable",
                                           "a parameter",
                                           "a field",
                                           "a function",
                                           "a typedef",
                                           "a cast or a template argument"};

} // namespace

Modifiers checkModifiers(Context& cx, const syntax::TypeSpec& spec, DeclPlace place, SourceLoc loc) {
  const syntax::Modifiers words = spec.modifiers;
  Modifiers kept;
  if (words.empty())
    return kept;
  for (u64 bits = words.bits(); bits != 0; bits &= bits - 1) {
    const WordRule& rule = rulesByWord[std::countr_zero(bits)];
    const bool fits =
        place == DeclPlace::BareType ? !storageWordsOfC.has(rule.word) : (rule.places & placeBit(place)) != 0;
    if (!fits)
      cx.error(loc, "'{}' cannot be used on {}", syntax::spellingOf(rule.word), placeNames[static_cast<u32>(place)]);
    else if (rule.kept)
      kept.add(*rule.kept);
  }
  if (std::has_single_bit(words.bits()) || words.bits() == syntax::Modifiers{Word::Static, Word::Const}.bits())
    return kept;
  for (const auto& [word, others] : wordConflicts)
    if (words.has(word) && words.hasAny(others))
      cx.error(loc, "'{}' and '{}' cannot be used together", syntax::spellingOf(word),
               syntax::spellingOf(static_cast<Word>(std::countr_zero(words.bits() & others.bits()))));
  return kept;
}

} // namespace dxilc::sema
