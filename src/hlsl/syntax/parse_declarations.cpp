#include "hlsl/syntax/braces.h"
#include "hlsl/syntax/grammar.h"

namespace dxilc::syntax {

namespace {

bool isOperatorName(std::string_view name) {
  constexpr std::string_view keyword = "operator";
  return name == keyword || (name.starts_with(keyword) &&
                             std::string_view("()[]+-*/%&|^!=<>~,").find(name.back()) != std::string_view::npos);
}

} // namespace

void Grammar::parseAttributedDeclaration(DeclList& decls, Place place) {
  DeclContext context{decls, place, parseAttributes()};
  parseDeclaration(context);
}

List<const Decl*> Grammar::parseBracedDeclarations(Place place) {
  expect(LeftBrace);
  DeclList decls;
  parseEach([&] { parseAttributedDeclaration(decls, place); });
  expect(RightBrace);
  return arena_.copy(decls);
}

void Grammar::parseDeclaration(DeclContext& context) {
  const Nested nested(*this);
  switch (next_->kind) {
  case Semicolon: ++next_; return;
  case Typedef: return parseTypedef(context);
  case Using: return parseUsing(context);
  case Namespace: return parseNamespace(context);
  case CBuffer:
  case TBuffer: return parseBuffer(context);
  case Template: return parseTemplate(context);
  case StaticAssert: return parseStaticAssert(context);
  case Technique: return skipEffectBlock("technique");
  default: return parseSimpleDeclaration(context);
  }
}

/// A type, and then any number of variables and functions.
void Grammar::parseSimpleDeclaration(DeclContext& context) {
  TypeSpec& type = beginType(next_);
  parseModifiers(type, &context);
  if (at(Operator))
    return parseConversionOperator(type, context);
  const size_t declsBefore = context.decls.size();
  finishType(type, &context);

  const bool declaresType = context.decls.size() != declsBefore;
  if (declaresType && at(Semicolon) && type.name.symbol == Symbol::Empty && context.place != Place::Member &&
      context.decls.back()->is<RecordDecl>())
    error(type.loc, "a struct with no name and no variable can stand only in another struct");
  if (declaresType && (at(Semicolon) || isSupplied(next_[-1]) ||
                       (next_->startsLine && lookahead_.startsDeclaration(next_) && !next_[1].is(Semicolon))))
    return expectSemicolon("type's definition");
  if (at(Semicolon) && next_[-1].is(Identifier) && type.name.isSimple() && !scopes_.lookUp(type.name.symbol).isType())
    fail(type.name.loc, "'{}' needs a type", symbols_.text(type.name.symbol));
  if (at(Semicolon))
    return diagnostics_.warning(Warning::MissingDeclarations, take().loc,
                                "this declaration has no name, and no effect");
  const NameUse use = context.isTemplate ? NameUse::TemplateDeclarator : NameUse::Declarator;
  do {
    const bool isPadding = context.place == Place::Member && at(Colon);
    const ParsedName name = isPadding ? ParsedName{.name = {.loc = next_->loc}} : parseDeclaratorName(use);
    if (at(LeftParen)) {
      if (parseFunction(type, name, context))
        return;
      continue;
    }
    const EnteredScope scope(scopes_, name.name.scope ? scopes_.create() : scopes_.current());
    scopes_.linkOutwards(scopes_.current(), name.qualifier);
    // With its size or its type in doubt, a variable would mislead the checker at each use.
    const VariableDecl& variable = parseVariable(type, name.name, context);
    if (variable.initializer || at(Semicolon) || at(Comma) || at(RightBrace) || next_->startsLine)
      context.decls.push_back(&variable);
  } while (accept(Comma));
  expectSemicolon("declaration");
}

Grammar::ParsedName Grammar::parseDeclaratorName(NameUse use) {
  const bool hasParens = at(LeftParen) && next_[1].is(Identifier) && next_[2].is(RightParen);
  if (at(LeftParen) && !hasParens)
    fail(next_->loc, "expected a name before '('; a function needs a return type, and HLSL has no constructors");
  next_ += hasParens;
  if (keywords_.isFixedType(next_->symbol))
    failExpecting(Identifier);
  const ParsedName name = parseName(use);
  next_ += hasParens;
  return name;
}

void Grammar::declareValue(const Name& name, const DeclContext& context, bool isVariable) {
  if (!name.isSimple())
    return;
  if (context.isTemplate)
    scopes_.declare(name.symbol, {NameKind::ValueTemplate});
  else
    scopes_.declareValue(name.symbol, isVariable);
}

VariableDecl& Grammar::parseVariable(const TypeSpec& type, const Name& name, const DeclContext& context) {
  auto& variable = makeDecl<VariableDecl>(name, context);
  variable.type = &type;
  variable.dimensions = parseDimensions();
  variable.attributes = parseAttributes(variable.attributes);
  const bool isPadding = context.place == Place::Member && name.symbol == Symbol::Empty;
  variable.annotations = isPadding ? nullptr : parseAnnotations();
  declareValue(name, context, true);
  if (context.place == Place::Member && accept(Colon)) {
    if (language_ < Language::Hlsl2021)
      error(name.loc, "bit-fields need HLSL 2021 or later");
    variable.bitWidth = parseConditional();
    if (!variable.annotations)
      variable.annotations = parseAnnotations();
  }
  skipEffectAnnotations();
  parseVariableInitializer(variable, context.place);
  return variable;
}

void Grammar::parseVariableInitializer(VariableDecl& variable, Place place) {
  const Modifiers modifiers = variable.type->modifiers;
  if (at(Equal) && place == Place::Member && !(modifiers.has(Modifier::Static) && modifiers.has(Modifier::Const)))
    error(next_->loc, "only a 'static const' member can have a default value");
  if (at(LeftBrace) && place == Place::Parameter) {
    // It is the function's body, unless the parameters go on after it.
    Token* brace = next_;
    skipBracketed();
    const bool isBody = !at(Comma) && !at(RightParen);
    next_ = brace;
    if (isBody)
      return;
  }
  if (at(LeftBrace))
    skipEffectBlock("state block");
  else if (!accept(Equal))
    return;
  else if (at(SamplerState))
    skipEffectBlock("sampler_state");
  else if (at(Identifier) && next_[1].is(Identifier) && textOf(*next_) == "compile")
    skipEffectBlock("'compile'", LeftParen);
  else
    variable.initializer = parseInitializerOrError();
  if (place == Place::Parameter && variable.initializer && variable.initializer->is<InitListExpr>())
    error(variable.initializer->loc, "a default argument cannot be a list in braces");
}

const Expr* Grammar::parseInitializerOrError() {
  const Expr* initializer = nullptr;
  haltOnFailure([&] { initializer = parseInitializer(); });
  return initializer ? initializer : missingExpression();
}

/// Returns whether it had a body, which ends the declaration.
bool Grammar::parseFunction(const TypeSpec& returnType, const ParsedName& name, DeclContext& context) {
  auto& function = makeDecl<FunctionDecl>(name.name, context);
  function.returnType = &returnType;
  const std::string_view spelling = symbols_.text(name.name.symbol);
  function.isConversion = spelling == "operator";
  function.isOperator = isOperatorName(spelling);
  declareValue(name.name, context, false);

  const EnteredScope scope(scopes_);
  scopes_.linkOutwards(scopes_.current(), name.qualifier);
  const u32 operandsBefore = unevaluatedOperands_;
  parseHead([&] {
    function.parameters = parseParameters();
    function.mayNameParameters = unevaluatedOperands_ != operandsBefore;
    function.isConst = keywords_.modifierAt(next_) == Modifier::Const && accept(ModifierWord);
    function.returnDimensions = parseDimensions();
    function.annotations = parseAnnotations();
    skipEffectAnnotations();
    if (!at(LeftBrace) && !at(Semicolon) && !at(Comma) && !next_->startsLine && !at(RightBrace))
      haltExpecting("'{' or ';'");
  });
  if (diagnostics_.damage().touches({function.loc, lastLoc()}))
    diagnostics_.damage().doubtName(function.name.symbol);

  const bool hasBody = at(LeftBrace);
  if (hasBody && context.place == Place::Local)
    fail(next_->loc, "a function cannot be defined within another");
  if (hasBody && context.place == Place::Member) {
    deferredBodies_.push_back({&function, next_, scopes_.current()});
    skipBracketed();
  } else if (hasBody) {
    function.body = parseBody(function);
  }
  context.decls.push_back(&function);
  return hasBody;
}

void Grammar::parseConversionOperator(TypeSpec& type, DeclContext& context) {
  const Token& keyword = take();
  parseModifiers(type, nullptr);
  finishType(type, nullptr);
  if (!parseFunction(type, {.name = {keyword.symbol, keyword.loc}}, context))
    expectSemicolon("declaration");
}

List<const VariableDecl*> Grammar::parseParameters() {
  expect(LeftParen);
  if (at(Identifier) && next_[1].is(RightParen) && textOf(*next_) == "void")
    ++next_;
  if (accept(RightParen))
    return {};
  SmallVector<const VariableDecl*> parameters;
  do
    haltOnFailure([&] { parameters.push_back(parseParameter()); });
  while (accept(Comma));
  expect(RightParen);
  return arena_.copy(parameters);
}

const VariableDecl* Grammar::parseParameter() {
  if (at(Ellipsis))
    fail(next_->loc, "HLSL has no variadic functions");
  DeclList unused;
  DeclContext context{unused, Place::Parameter};
  TypeSpec& type = beginType(next_);
  parseModifiers(type, &context);
  finishType(type, nullptr);
  const bool isNamed = at(Identifier) || at(LeftParen);
  return &parseVariable(type, isNamed ? parseDeclaratorName().name : Name{.loc = type.loc}, context);
}

void Grammar::parseTypedef(DeclContext& context) {
  ++next_;
  const ParsedType type = parseType(&context);
  if (at(Semicolon))
    return diagnostics_.warning(Warning::MissingDeclarations, take().loc, "this typedef has no name, and no effect");
  do {
    auto& alias = makeDecl<TypedefDecl>(parseDeclaratorName().name, context);
    alias.type = type.spec;
    alias.dimensions = parseDimensions();
    if (parseAnnotations())
      error(alias.loc, "a typedef cannot have a semantic, a register or a packoffset");
    skipEffectAnnotations();
    scopes_.declare(alias.name.symbol, {NameKind::Type, type.members});
    context.decls.push_back(&alias);
  } while (accept(Comma));
  expectSemicolon("typedef");
}

void Grammar::parseUsing(DeclContext& context) {
  const SourceLoc keyword = take().loc;
  if (language_ < Language::Hlsl2021)
    diagnostics_.warning(Warning::Unnamed, keyword, "'using' is an extension before HLSL 2021");
  if (accept(Namespace)) {
    const ParsedName used = parseName(NameUse::Type);
    scopes_.link(scopes_.current(), used.meaning.members);
    context.decls.push_back(&makeDecl<UsingNamespaceDecl>(used.name, context));
  } else if (at(Identifier) && (next_[1].is(Equal) || next_[1].is(LeftBracket))) {
    auto& alias = makeDecl<TypedefDecl>(parseDeclaratorName().name, context);
    alias.attributes = parseAttributes(alias.attributes);
    expect(Equal);
    const ParsedType type = parseAnyType(&context);
    alias.type = type.spec;
    alias.dimensions = std::exchange(type.spec->dimensions, {});
    scopes_.declare(alias.name.symbol, {context.isTemplate ? NameKind::TypeTemplate : NameKind::Type, type.members});
    context.decls.push_back(&alias);
  } else {
    const bool saysType = accept(Typename);
    const ParsedName used = parseName(NameUse::Declarator);
    if (saysType)
      scopes_.declare(used.name.symbol, {NameKind::Type});
    else
      scopes_.declareUsed(used.qualifier, used.name.symbol);
    context.decls.push_back(&makeDecl<UsingDecl>(used.name, context));
  }
  expectSemicolon("using declaration");
}

void Grammar::parseNamespace(DeclContext& context) {
  const SourceLoc keyword = take().loc;
  const Name name = at(Identifier) ? Name{next_->symbol, take().loc} : Name{.loc = keyword};
  if (name.symbol != Symbol::Empty && accept(Equal)) {
    auto& alias = makeDecl<NamespaceAliasDecl>(name, context);
    const ParsedName target = parseName(NameUse::Type);
    alias.target = target.name;
    scopes_.declare(name.symbol, {NameKind::Namespace, target.meaning.members});
    context.decls.push_back(&alias);
    return expectSemicolon("namespace alias");
  }
  if (at(ColonColon))
    fail(next_->loc, "write 'namespace a {{ namespace b {{' for a nested namespace");
  if (context.place != Place::Global)
    fail(keyword, "a namespace can be defined only at global or namespace scope");

  auto& space = makeDecl<NamespaceDecl>(name, context);
  const EnteredScope scope(scopes_, name.symbol == Symbol::Empty
                                        ? scopes_.current()
                                        : scopes_.declareWithMembers(name.symbol, NameKind::Namespace));
  space.members = parseBracedDeclarations(Place::Global);
  context.decls.push_back(&space);
}

void Grammar::parseBuffer(DeclContext& context) {
  const Token& keyword = take();
  if (context.place != Place::Global)
    fail(keyword.loc, "a {} can be declared only at global or namespace scope", textOf(keyword));
  const Token& name = expect(Identifier);
  auto& buffer = makeDecl<BufferDecl>({name.symbol, name.loc}, context);
  buffer.isTextureBuffer = keyword.is(TBuffer);
  parseHead([&] {
    buffer.annotations = parseAnnotations();
    if (!at(LeftBrace))
      failExpecting(LeftBrace);
  });
  buffer.members = parseBracedDeclarations(Place::Global);
  context.decls.push_back(&buffer);
}

void Grammar::parseStaticAssert(DeclContext& context) {
  auto& assertion = makeDecl<StaticAssertDecl>({.loc = take().loc}, context);
  expect(LeftParen);
  assertion.condition = parseConditional();
  if (accept(Comma))
    assertion.message = parseStrings();
  expect(RightParen);
  context.decls.push_back(&assertion);
  expectSemicolon("static assertion");
}

} // namespace dxilc::syntax
