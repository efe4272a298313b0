#include "hlsl/syntax/grammar.h"

#include <algorithm>

namespace dxilc::syntax {
namespace {

constexpr Modifiers modifiersOfC{Modifier::Const,  Modifier::Volatile, Modifier::Unsigned,
                                 Modifier::Static, Modifier::Extern,   Modifier::Inline};

} // namespace

Grammar::ParsedName Grammar::parseCompoundName(NameUse use) {
  ParsedName parsed;
  Name& name = parsed.name;
  if (at(ColonColon)) {
    name.scope = arena_.make<Name>(Symbol::Empty, take().loc);
    parsed.qualifier = ScopeId::Global;
  } else if (at(Decltype)) {
    TypeSpec& type = beginType(next_);
    parseDecltype(type);
    const List<TemplateArgument> argument = arena_.copy(std::array{TemplateArgument{.type = &type}});
    name.scope = arena_.make<Name>(Symbol::Empty, type.loc, nullptr, arena_.make<List<TemplateArgument>>(argument));
    expect(ColonColon);
  }
  for (u32 parts = 1;; ++parts) {
    const bool saysTemplate = (name.scope || use == NameUse::Member) && accept(Template);
    name.loc = next_->loc;
    if (at(Operator) && use != NameUse::Type) {
      name.symbol = parseOperatorName();
      parsed.meaning = {};
      if (at(Less))
        name.arguments = parseTemplateArguments();
      return parsed;
    }

    name.symbol = expect(Identifier).symbol;
    if (name.scope)
      parsed.meaning = scopes_.lookUpIn(parsed.qualifier, name.symbol);
    else if (use != NameUse::Member || at(ColonColon))
      parsed.meaning = scopes_.lookUp(name.symbol, at(ColonColon));
    if (at(Less) && (saysTemplate || takesArguments(parsed, use)))
      name.arguments = parseTemplateArguments();
    if (!at(ColonColon) || keywords_.isFixedType(name.symbol))
      return parsed;

    ++next_;
    if (parts > maxNestingDepth)
      failTooDeep();
    name = {.scope = arena_.make<Name>(name)};
    parsed.qualifier = parsed.meaning.members;
  }
}

void Grammar::parseDecltype(TypeSpec& type) {
  type.name = {next_->symbol, take().loc};
  ++unevaluatedOperands_;
  expect(LeftParen);
  type.typeOf = parseExpression();
  expect(RightParen);
}

bool Grammar::takesArguments(const ParsedName& name, NameUse use) {
  if (use == NameUse::Type || use == NameUse::TemplateDeclarator || name.meaning.isTemplate())
    return true;
  return use != NameUse::Declarator && lookahead_.startsArguments(next_, !name.meaning.isVariable);
}

Symbol Grammar::parseOperatorName() {
  ++next_;
  std::string text = "operator";
  if (at(LeftParen) || at(LeftBracket)) {
    const TokenKind closer = at(LeftParen) ? RightParen : RightBracket;
    text += textOf(take());
    text += textOf(expect(closer));
  } else if ((next_->kind >= Plus && next_->kind <= GreaterGreaterEqual) || at(Tilde) || at(Comma)) {
    text += textOf(take());
  } else {
    failExpecting("an operator");
  }
  return symbols_.intern(text);
}

const List<TemplateArgument>* Grammar::parseTemplateArguments() {
  const Nested nested(*this);
  const Nested angles(*this, openAngles_);
  expect(Less);
  SmallVector<TemplateArgument, 4> arguments;
  if (!at(Greater) && !at(GreaterGreater)) {
    do
      arguments.push_back(parseTemplateArgument());
    while (accept(Comma));
  }
  expectClosingAngle();
  return arena_.make<List<TemplateArgument>>(arena_.copy(arguments));
}

TemplateArgument Grammar::parseTemplateArgument() {
  if ((lookahead_.startsType(next_) && !lookahead_.isLoneStructName(next_)) || lookahead_.startsFunctionType(next_))
    return {.type = parseAnyType().spec};
  return {.value = parseConditional(true)};
}

void Grammar::expectClosingAngle() {
  if (!at(GreaterGreater)) {
    expect(Greater);
    return;
  }
  if (language_ < Language::Hlsl202x)
    error(next_->loc, "before HLSL 202x, '>>' closes no template arguments; write '> >'");
  next_->kind = Greater;
}

TypeSpec& Grammar::beginType(const Token* start) {
  TypeSpec& type = *arena_.make<TypeSpec>();
  type.loc = start->loc;
  const auto isEarlier = [index = static_cast<size_t>(start - first_)](const preprocess::Pragma& pragma) {
    return pragma.tokenIndex <= index;
  };
  const auto later = std::partition_point(pragmas_.begin(), pragmas_.end(), isEarlier);
  if (later != pragmas_.begin())
    type.packing = std::prev(later)->packing;
  return type;
}

/// In a declaration, attributes may stand among the modifiers.
void Grammar::parseModifiers(TypeSpec& type, DeclContext* context) {
  for (;;) {
    if (context && at(LeftBracket))
      context->attributes = parseAttributes(context->attributes);
    const std::optional<Modifier> modifier = keywords_.modifierAt(next_);
    if (!modifier)
      return;
    takeModifier(type, *modifier);
  }
}

void Grammar::takeModifier(TypeSpec& type, Modifier modifier) {
  constexpr Modifiers directions{Modifier::In, Modifier::Out, Modifier::InOut};
  const SourceLoc loc = take().loc;
  if (type.modifiers.has(modifier) && directions.has(modifier))
    error(loc, "'{}' is repeated", spellingOf(modifier));
  else if (type.modifiers.has(modifier) && modifiersOfC.has(modifier))
    diagnostics_.warning(Warning::DuplicateDeclSpecifier, loc, "'{}' is repeated", spellingOf(modifier));
  type.modifiers.add(modifier);
}

/// `[[__LinAlgMatrix_Attributes(...)]]` makes one type of many, so its arguments become that type's template arguments.
void Grammar::parseMatrixAttribute(Name& type) {
  if (!next_[1].is(LeftBracket) || !next_[2].is(Identifier) || textOf(next_[2]) != "__LinAlgMatrix_Attributes")
    return;
  next_ += 2;
  const Attribute attribute = parseAttribute(true);
  expect(RightBracket);
  expect(RightBracket);
  if (symbols_.text(type.symbol) != "__builtin_LinAlgMatrix" || type.arguments)
    return error(attribute.loc, "this attribute can only follow the name '__builtin_LinAlgMatrix'");
  SmallVector<TemplateArgument, 5> arguments;
  for (const Expr* argument : attribute.arguments)
    arguments.push_back({.value = argument});
  type.arguments = arena_.make<List<TemplateArgument>>(arena_.copy(arguments));
}

void Grammar::parseTrailingModifiers(TypeSpec& type) {
  while (at(ModifierWord)) {
    const Modifier modifier = keywords_.modifierAt(next_).value_or(Modifier::Const);
    if (!modifiersOfC.has(modifier))
      fail(next_->loc, "the modifier '{}' belongs before the type", textOf(*next_));
    takeModifier(type, modifier);
  }
  if (at(Star) || at(Amp) || at(AmpAmp))
    fail(next_->loc, "HLSL has no {}", at(Star) ? "pointers" : "references");
}

/// Without a context, the type cannot be defined here.
Grammar::ParsedType Grammar::parseType(DeclContext* context) {
  TypeSpec& type = beginType(next_);
  parseModifiers(type, context);
  return finishType(type, context);
}

Grammar::ParsedType Grammar::finishType(TypeSpec& type, DeclContext* context) {
  ScopeId members = ScopeId::None;
  type.ignoresValues = at(Struct) || at(Class) || at(Interface) || at(Enum);
  if (at(Struct) || at(Class) || at(Interface)) {
    members = parseRecord(type, context);
  } else if (at(Enum)) {
    members = parseEnum(type, context);
  } else if (at(Decltype) && !lookahead_.startsQualifier(next_)) {
    parseDecltype(type);
  } else if (type.modifiers.has(Modifier::Unsigned) && !(at(Identifier) && scopes_.lookUp(next_->symbol).isType())) {
    type.name = {symbols_.intern("int"), type.loc};
  } else {
    accept(Typename);
    if (!at(Identifier) && !at(ColonColon) && !at(Decltype))
      failExpecting("a type");
    const ParsedName parsed = parseName(NameUse::Type);
    type.name = parsed.name;
    type.wasType = parsed.meaning.isType() && !parsed.name.scope;
    members = parsed.meaning.members;
    if (at(LeftBracket))
      parseMatrixAttribute(type.name);
  }
  parseTrailingModifiers(type);
  return {&type, members};
}

Grammar::ParsedType Grammar::parseTypeWithDimensions() {
  const ParsedType type = parseType();
  type.spec->dimensions = parseDimensions();
  return type;
}

Grammar::ParsedType Grammar::parseAnyType(DeclContext* context) {
  const Nested nested(*this);
  const ParsedType type = parseType(context);
  type.spec->dimensions = parseDimensions();
  if (!at(LeftParen))
    return type;
  SmallVector<const TypeSpec*, 4> parameters;
  for (const VariableDecl* parameter : parseParameters()) {
    auto* spec = arena_.make<TypeSpec>(*parameter->type);
    spec->dimensions = parameter->dimensions;
    parameters.push_back(spec);
  }
  type.spec->parameters = arena_.make<List<const TypeSpec*>>(arena_.copy(parameters));
  return {type.spec};
}

List<const Expr*> Grammar::parseDimensions() {
  if (!at(LeftBracket))
    return {};
  SmallVector<const Expr*, 4> dimensions;
  while (at(LeftBracket) && !next_[1].is(LeftBracket)) {
    ++next_;
    dimensions.push_back(at(RightBracket) ? nullptr : parseConditional());
    expect(RightBracket);
    if (dimensions.size() > maxNestingDepth)
      failTooDeep();
  }
  return arena_.copy(dimensions);
}

} // namespace dxilc::syntax
