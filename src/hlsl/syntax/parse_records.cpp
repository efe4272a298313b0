#include "hlsl/syntax/grammar.h"

namespace dxilc::syntax {

Grammar::ParsedName Grammar::parseTagName(SourceLoc keyword) {
  if (keywords_.isFixedType(next_->symbol))
    failExpecting(Identifier);
  return at(Identifier) || at(ColonColon) ? parseName(NameUse::Type) : ParsedName{.name = {.loc = keyword}};
}

/// Whether `struct S` or `enum E` declares the type here, and does not just name it.
bool Grammar::declaresTag(const ParsedName& tag, const DeclContext* context) {
  const bool isUnnamed = tag.name.symbol == Symbol::Empty;
  if (at(LeftBrace) && !context)
    fail(tag.name.loc, "a type cannot be defined here");
  if (isUnnamed && (!context || (!at(LeftBrace) && !at(Colon))))
    failExpecting(Identifier);
  return context && (at(LeftBrace) || at(Colon) || at(Semicolon));
}

ScopeId Grammar::parseRecord(TypeSpec& type, DeclContext* context) {
  const Token& keyword = take();
  const List<Attribute> ownAttributes = parseAttributes();
  const ParsedName tag = parseTagName(keyword.loc);
  type.name = tag.name;
  if (at(Identifier) && textOf(*next_) == "final" && (next_[1].is(LeftBrace) || next_[1].is(Colon)))
    ++next_;
  if (!declaresTag(tag, context)) {
    type.namesRecord = true;
    type.introducesRecord = tag.name.isSimple() && !scopes_.lookUp(tag.name.symbol, true).isType();
    if (type.introducesRecord)
      scopes_.declareIn(ScopeId::Global, tag.name.symbol, {NameKind::Type, scopes_.create()});
    return tag.meaning.members;
  }

  auto& record = makeDecl<RecordDecl>(tag.name, *context);
  record.recordKind = keyword.is(Struct)  ? RecordKind::Struct
                      : keyword.is(Class) ? RecordKind::Class
                                          : RecordKind::Interface;
  record.isDefinition = !at(Semicolon);
  record.attributes = ownAttributes;
  const NameKind kind = context->isTemplate ? NameKind::TypeTemplate : NameKind::Type;
  const ScopeId members = tag.name.isSimple() ? scopes_.declareWithMembers(tag.name.symbol, kind) : tag.meaning.members;
  if (record.isDefinition) {
    const EnteredScope outer(scopes_);
    scopes_.linkOutwards(scopes_.current(), tag.qualifier);
    parseRecordBody(record, {tag.name.arguments ? NameKind::TypeTemplate : kind, members});
  }
  // Attributes before the keyword belong to the variables, if there are any.
  if (at(Semicolon) && ownAttributes.empty())
    record.attributes = context->attributes;
  type.definition = &record;
  context->decls.push_back(&record);
  return members;
}

/// Each specialisation has a body of its own, and the template's members see into all of them.
void Grammar::parseRecordBody(RecordDecl& record, Meaning meaning) {
  const EnteredScope scope(scopes_);
  scopes_.link(meaning.members, scopes_.current());
  scopes_.declareIn(scopes_.current(), record.name.symbol, meaning);
  if (accept(Colon)) {
    SmallVector<const TypeSpec*, 2> bases;
    do {
      const ParsedType base = parseType();
      base.spec->ignoresValues = true;
      scopes_.link(scopes_.current(), base.members);
      bases.push_back(base.spec);
    } while (accept(Comma));
    record.bases = arena_.copy(bases);
  }
  if (!at(LeftBrace))
    failExpecting(LeftBrace);

  const size_t firstBody = deferredBodies_.size();
  const bool isOutermost = !std::exchange(inRecord_, true);
  record.members = parseBracedDeclarations(Place::Member);
  if (isOutermost) {
    inRecord_ = false;
    parseDeferredBodies(firstBody);
  }
}

void Grammar::parseDeferredBodies(size_t first) {
  Token* const resume = next_;
  // A body may define a class of its own, which adds to the list and takes away again.
  for (size_t index = first; index < deferredBodies_.size(); ++index) {
    const DeferredBody body = deferredBodies_[index];
    const EnteredScope scope(scopes_, body.scope);
    next_ = body.start;
    body.function->body = parseBody(*body.function);
  }
  deferredBodies_.resize(first);
  next_ = resume;
}

ScopeId Grammar::parseEnum(TypeSpec& type, DeclContext* context) {
  const SourceLoc keyword = take().loc;
  if (language_ < Language::Hlsl2017)
    fail(keyword, "enums need HLSL 2017 or later");
  const bool isScoped = accept(Class) || accept(Struct);
  const ParsedName tag = parseTagName(keyword);
  type.name = tag.name;
  if (!declaresTag(tag, context))
    return tag.meaning.members;

  auto& decl = makeDecl<EnumDecl>(tag.name, *context);
  decl.isScoped = isScoped;
  if (tag.name.isSimple())
    scopes_.declare(tag.name.symbol, {NameKind::Type});
  if (accept(Colon))
    decl.underlying = parseType().spec;
  decl.isDefinition = at(LeftBrace);
  if (decl.isDefinition)
    decl.enumerators = parseEnumerators(isScoped);
  type.definition = &decl;
  context->decls.push_back(&decl);
  return ScopeId::None;
}

List<Enumerator> Grammar::parseEnumerators(bool isScoped) {
  const EnteredScope scope(scopes_, isScoped ? scopes_.create() : scopes_.current());
  expect(LeftBrace);
  SmallVector<Enumerator, 16> enumerators;
  haltOnFailure([&] {
    while (!at(RightBrace)) {
      const Token& name = expect(Identifier);
      enumerators.push_back({name.symbol, name.loc, accept(Equal) ? parseConditional() : nullptr});
      scopes_.declareValue(name.symbol);
      if (!accept(Comma))
        break;
    }
  });
  expect(RightBrace);
  return arena_.copy(enumerators);
}

void Grammar::parseTemplate(DeclContext& context) {
  const SourceLoc keyword = take().loc;
  if (context.place == Place::Local)
    fail(keyword, "a template cannot be declared within a function");
  auto& decl = make<TemplateDecl>(keyword);
  const EnteredScope scope(scopes_, scopes_.create(true));
  decl.isExplicitInstantiation = !at(Less);
  if (at(Less))
    decl.parameters = parseTemplateParameters();

  DeclList inner;
  DeclContext innerContext{inner, context.place, parseAttributes(context.attributes), true};
  if (at(Namespace) || at(CBuffer) || at(TBuffer) || at(Typedef) || at(StaticAssert))
    fail(next_->loc, "'{}' cannot start a template", textOf(*next_));
  parseDeclaration(innerContext);
  if (inner.size() != 1)
    return error(keyword, "a template must declare exactly one thing");
  decl.inner = inner.front();
  decl.name = decl.inner->name;
  decl.loc = decl.inner->loc;
  context.decls.push_back(&decl);
}

List<TemplateParameter> Grammar::parseTemplateParameters() {
  const Nested nested(*this);
  expect(Less);
  SmallVector<TemplateParameter, 4> parameters;
  if (!at(Greater)) {
    do
      parameters.push_back(parseTemplateParameter());
    while (accept(Comma));
  }
  expectClosingAngle();
  return arena_.copy(parameters);
}

TemplateParameter Grammar::parseTemplateParameter() {
  TemplateParameter parameter{.loc = next_->loc, .isTemplate = accept(Template)};
  if (parameter.isTemplate) {
    const EnteredScope scope(scopes_, scopes_.create(true));
    parseTemplateParameters();
  }
  // `typename T::Size n` is a value.
  const bool isType =
      (at(Typename) || at(Class)) && !(next_[1].is(Identifier) && (next_[2].is(ColonColon) || next_[2].is(Less)));
  if (isType)
    ++next_;
  else
    parameter.type = parseType().spec;
  if (at(Ellipsis))
    fail(next_->loc, "HLSL has no variadic templates");
  if (at(Identifier)) {
    parameter.loc = next_->loc;
    parameter.name = take().symbol;
  }
  if (accept(Equal))
    parameter.defaultValue =
        isType ? TemplateArgument{.type = parseAnyType().spec} : TemplateArgument{.value = parseConditional(true)};
  const NameKind kind = parameter.isTemplate ? NameKind::TypeTemplate : isType ? NameKind::Type : NameKind::Value;
  scopes_.declareIn(scopes_.current(), parameter.name, {.kind = kind, .isVariable = !isType});
  return parameter;
}

} // namespace dxilc::syntax
