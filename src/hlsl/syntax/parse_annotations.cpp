#include "hlsl/syntax/grammar.h"

#include <algorithm>
#include <charconv>

namespace dxilc::syntax {

namespace {

/// `ps`, or `ps_5_0`.
bool isProfileName(std::string_view name) {
  return name.find('_') != std::string_view::npos ||
         (name.size() == 2 && name.find_first_of("vhdgpcam") == 0 && name[1] == 's');
}

char lowerCaseOf(char letter) { return static_cast<char>(letter | 32); }

} // namespace

List<Attribute> Grammar::parseAttributes(List<Attribute> earlier) {
  if (!at(LeftBracket))
    return earlier;
  AttributeList attributes(earlier.begin(), earlier.end());
  while (accept(LeftBracket)) {
    const bool doubleBrackets = accept(LeftBracket);
    while (!at(RightBracket)) {
      attributes.push_back(parseAttribute(doubleBrackets));
      if (!doubleBrackets || !accept(Comma))
        break;
    }
    expect(RightBracket);
    if (doubleBrackets)
      expect(RightBracket);
  }
  return arena_.copy(attributes);
}

Attribute Grammar::parseAttribute(bool doubleBrackets) {
  Attribute attribute{.loc = next_->loc, .doubleBrackets = doubleBrackets};
  do {
    if (!Keywords::isWord(*next_) || (!doubleBrackets && keywords_.spellsModifier(next_->symbol)))
      failExpecting("the name of an attribute");
    attribute.scope = std::exchange(attribute.name, take().symbol);
  } while (attribute.scope == Symbol::Empty && accept(ColonColon));
  if (at(LeftParen) && symbols_.text(attribute.scope) == "vk" && !target_.isVulkan())
    skipBracketed();
  else if (at(LeftParen))
    attribute.arguments = parseArguments();
  return attribute;
}

/// Stops at the colon of a bit-field.
const Annotations* Grammar::parseAnnotations() {
  const auto startsAnnotation = [this] { return at(Colon) && Keywords::isWord(next_[1]) && !next_[1].is(Sizeof); };
  if (!startsAnnotation())
    return nullptr;
  SmallVector<Semantic, 1> semantics;
  SmallVector<Register, 1> registers;
  SmallVector<PackOffset, 1> packOffsets;
  SmallVector<PayloadAccess, 2> accesses;
  while (startsAnnotation()) {
    ++next_;
    if (at(RegisterWord))
      registers.push_back(parseRegister());
    else if (at(PackOffsetWord))
      packOffsets.push_back(parsePackOffset());
    else if (textOf(*next_) == "read" || textOf(*next_) == "write")
      accesses.push_back(parsePayloadAccess());
    else if (next_[1].is(LeftParen))
      fail(next_[1].loc, "unexpected '(' after a semantic; did you mean 'register' or 'packoffset'?");
    else if (keywords_.isFixedType(next_->symbol))
      failExpecting("a semantic");
    else
      semantics.push_back({next_->symbol, expect(Identifier).loc});
  }
  return arena_.make<Annotations>(arena_.copy(semantics), arena_.copy(registers), arena_.copy(packOffsets),
                                  arena_.copy(accesses));
}

/// The 12 of `t12` or `space12`. A letter alone means 0.
u32 Grammar::readIndexAfter(const Token& token, size_t prefixLength, std::string_view what) {
  const std::string_view digits = textOf(token).substr(prefixLength);
  if (digits.empty() && prefixLength == 1)
    return 0;
  u32 index = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (fault != std::errc{} || end != digits.data() + digits.size())
    error(token.loc, "{} number must be a decimal integer of at most 32 bits", what);
  return index;
}

Register Grammar::parseRegister() {
  constexpr std::string_view space = "space";
  Register binding{.loc = take().loc};
  expect(LeftParen);
  if (at(Identifier) && next_[1].is(Comma) && isProfileName(textOf(*next_))) {
    binding.profile = take().symbol;
    ++next_;
  }

  const Token* word = &expect(Identifier);
  if (!textOf(*word).starts_with(space)) {
    binding.letter = lowerCaseOf(textOf(*word)[0]);
    if (std::string_view("bcistu").find(binding.letter) == std::string_view::npos)
      fail(word->loc, "register type must be 'b', 'c', 'i', 's', 't' or 'u'");
    binding.number = readIndexAfter(*word, 1, "register");
    if (accept(LeftBracket)) {
      binding.offset = parseConditional();
      expect(RightBracket);
    }
    word = accept(Comma) ? &expect(Identifier) : nullptr;
  }
  if (word && !textOf(*word).starts_with(space))
    fail(word->loc, "expected a space, such as 'space1'");
  if (word)
    binding.space = readIndexAfter(*word, space.size(), space);
  expect(RightParen);
  return binding;
}

PackOffset Grammar::parsePackOffset() {
  PackOffset offset{.loc = take().loc};
  expect(LeftParen);
  const Token& row = expect(Identifier);
  if (lowerCaseOf(textOf(row)[0]) != 'c')
    fail(row.loc, "packoffset needs a 'c' register");
  offset.row = readIndexAfter(row, 1, "register");
  if (accept(Period)) {
    const Token& component = expect(Identifier);
    const size_t index = std::string_view("xyzwrgba").find(textOf(component));
    if (index == std::string_view::npos || textOf(component).size() != 1)
      fail(component.loc, "packoffset needs one letter of xyzw or rgba here");
    offset.component = static_cast<u8>(index % 4);
  }
  expect(RightParen);
  return offset;
}

PayloadAccess Grammar::parsePayloadAccess() {
  static constexpr std::string_view stageNames[] = {"caller", "closesthit", "miss", "anyhit"};
  PayloadAccess access{.loc = next_->loc, .isWrite = textOf(take()) == "write"};
  expect(LeftParen);
  SmallVector<PayloadStage, 4> stages;
  for (; at(Identifier); accept(Comma)) {
    const auto* name = std::find(std::begin(stageNames), std::end(stageNames), textOf(*next_));
    if (name == std::end(stageNames))
      failExpecting("'caller', 'anyhit', 'closesthit' or 'miss'");
    stages.push_back(PayloadStage{static_cast<u8>(name - stageNames)});
    ++next_;
  }
  expect(RightParen);
  access.stages = arena_.copy(stages);
  return access;
}

/// `< type name = value; ... >`
void Grammar::skipEffectAnnotations() {
  if (!at(Less))
    return;
  diagnostics_.warning(Warning::EffectsSyntax, take().loc,
                       "this annotation belongs to the effects framework, and is skipped");
  while (!accept(Greater))
    while (!accept(Semicolon)) {
      if (at(End))
        failExpecting(Greater);
      ++next_;
    }
}

void Grammar::skipEffectBlock(std::string_view what, TokenKind opener) {
  diagnostics_.warning(Warning::EffectsSyntax, next_->loc, "this {} belongs to the effects framework, and is skipped",
                       what);
  for (; !at(opener); ++next_)
    if (at(End))
      failExpecting(opener);
  skipBracketed();
}

} // namespace dxilc::syntax
