#include "hlsl/index/outline.h"

#include "hlsl/index/raw_tokens.h"

namespace dxilc::index {
namespace {

using Items = std::vector<OutlineItem>;

void addItems(Items& items, syntax::List<const syntax::Decl*> decls, bool isInRecord);

OutlineItem itemOf(const syntax::Decl& decl, Kind kind) { return {{decl.name.symbol, kind, decl.loc, {}, &decl}}; }

std::optional<OutlineItem> makeItem(const syntax::Decl& decl, bool isInRecord) {
  using enum syntax::DeclKind;
  OutlineItem item;
  switch (decl.kind) {
  case Variable: return itemOf(decl, isInRecord ? Kind::Field : Kind::Global);
  case Typedef: return itemOf(decl, Kind::Alias);
  case NamespaceAlias: return itemOf(decl, Kind::Namespace);
  case Function:
    item = itemOf(decl, isInRecord ? Kind::Method : Kind::Function);
    for (const syntax::VariableDecl* parameter : decl.as<syntax::FunctionDecl>().parameters)
      item.children.push_back(itemOf(*parameter, Kind::Parameter));
    return item;
  case Record:
    item = itemOf(decl, Kind::Struct);
    addItems(item.children, decl.as<syntax::RecordDecl>().members, true);
    return item;
  case Enum:
    item = itemOf(decl, Kind::Enum);
    for (const syntax::Enumerator& enumerator : decl.as<syntax::EnumDecl>().enumerators)
      item.children.push_back({{enumerator.name, Kind::Enumerator, enumerator.loc}});
    return item;
  case Buffer:
    item = itemOf(decl, Kind::Buffer);
    addItems(item.children, decl.as<syntax::BufferDecl>().members, false);
    return item;
  case Namespace:
    item = itemOf(decl, Kind::Namespace);
    addItems(item.children, decl.as<syntax::NamespaceDecl>().members, false);
    return item;
  case Template: {
    const auto& header = decl.as<syntax::TemplateDecl>();
    std::optional<OutlineItem> inner = makeItem(*header.inner, isInRecord);
    for (const syntax::TemplateParameter& parameter : header.parameters)
      if (inner)
        inner->children.push_back({{parameter.name, Kind::TemplateParameter, parameter.loc}});
    return inner;
  }
  default: return std::nullopt;
  }
}

void addItems(Items& items, syntax::List<const syntax::Decl*> decls, bool isInRecord) {
  for (const syntax::Decl* decl : decls)
    if (std::optional<OutlineItem> item = makeItem(*decl, isInRecord))
      items.push_back(std::move(*item));
}

SourceLoc firstTokenOf(const Analysis& analysis, const syntax::Decl& decl) {
  if (const auto* function = decl.tryAs<syntax::FunctionDecl>())
    return function->returnType->loc;
  if (const auto* variable = decl.tryAs<syntax::VariableDecl>())
    return variable->type->loc;
  return analysis.source.tokens[std::max(indexOfToken(decl.loc), 1U) - 1].loc;
}

/// The brace that closes its body, or the token before the `;` or `,` that ends it.
const preprocess::Token& lastTokenOf(const Analysis& analysis, const syntax::Decl& decl) {
  using enum TokenKind;
  const preprocess::Token* token = &analysis.source.tokens[indexOfToken(decl.loc)];
  for (int depth = 0; !token->is(End); ++token) {
    depth += token->is(LeftBrace) + token->is(LeftParen) - token->is(RightBrace) - token->is(RightParen);
    const bool isEnded = token[1].is(Semicolon) || (token[1].is(Comma) && decl.is<syntax::VariableDecl>());
    if (token[1].is(End) || (depth <= 0 && (isEnded || token->is(RightBrace))))
      break;
  }
  return *token;
}

} // namespace

std::vector<OutlineItem> outlineOf(const syntax::TranslationUnit& unit) {
  Items items;
  addItems(items, unit.decls, false);
  return items;
}

Span extentOf(const Analysis& analysis, const Meaning& declared) {
  Span extent = analysis.siteAt(declared.declaration, analysis.symbols.text(declared.name).size());
  if (!declared.written)
    return extent;
  const preprocess::Token& last = lastTokenOf(analysis, *declared.written);
  for (const Span& part : {analysis.siteAt(firstTokenOf(analysis, *declared.written), 0),
                           analysis.siteAt(last.loc, analysis.textOf(last).size())})
    if (part.file == extent.file)
      extent = {extent.file, std::min(extent.begin, part.begin), std::max(extent.end, part.end)};
  return extent;
}

} // namespace dxilc::index
