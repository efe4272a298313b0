// The outline of a document, and the colours of its names.

#include "hlsl/index/completion.h"
#include "hlsl/index/description.h"
#include "host/lsp/features.h"

#include <set>

namespace dxilc::lsp {
namespace {

/// The last is for inactive text, which every editor then dims as it does comments.
constexpr std::string_view tokenTypes[] = {"namespace",     "struct",   "enum",      "enumMember", "type",
                                           "typeParameter", "variable", "parameter", "property",   "function",
                                           "method",        "macro",    "comment"};
enum TokenModifier : u32 { Declaration = 1, ReadOnly = 2, DefaultLibrary = 4 };

bool isListed(const index::Meaning& meaning) {
  return meaning.kind != index::Kind::Local && meaning.kind != index::Kind::Parameter &&
         meaning.kind != index::Kind::TemplateParameter;
}

class OutlineWriter {
public:
  OutlineWriter(Workspace& workspace, Document& document)
      : workspace_(workspace), index_(workspace.indexOf(document)), analysis_(index_.analysis()),
        file_(workspace.fileIn(analysis_, document.key)), text_(workspace.files.textOf(document.key)) {}

  json::array write() {
    json::array symbols;
    if (!file_)
      return symbols;
    for (const index::Occurrence& occurrence : index_.occurrencesIn(*file_))
      if (occurrence.declares && occurrence.meaning.kind == index::Kind::Macro)
        symbols.push_back(symbolOf(occurrence.meaning));
    add(index_.outline(), symbols);
    return symbols;
  }

private:
  /// The members of what has no name, or is opened in another file, take its place.
  void add(const std::vector<index::OutlineItem>& items, json::array& symbols) {
    for (const index::OutlineItem& item : items) {
      if (!isListed(item.meaning))
        continue;
      if (item.meaning.name == Symbol::Empty || analysis_.siteAt(item.meaning.declaration, 0).file != file_) {
        add(item.children, symbols);
        continue;
      }
      json::object symbol = symbolOf(item.meaning);
      add(item.children, symbol["children"].emplace_array());
      symbols.push_back(std::move(symbol));
    }
  }

  json::object symbolOf(const index::Meaning& meaning) const {
    const std::string_view name = analysis_.symbols.text(meaning.name);
    const index::Span whole = index::extentOf(analysis_, meaning),
                      own = analysis_.siteAt(meaning.declaration, name.size());
    json::object symbol{{"name", name},
                        {"kind", codesOf(meaning.kind).symbol},
                        {"range", workspace_.rangeOf(*text_, {whole.begin, whole.end})},
                        {"selectionRange", workspace_.rangeOf(*text_, {own.begin, own.end})}};
    if (meaning.kind >= index::Kind::Global && meaning.kind != index::Kind::Macro)
      symbol["detail"] = index::describe(analysis_, meaning);
    return symbol;
  }

  Workspace& workspace_;
  const index::Index& index_;
  const index::Analysis& analysis_;
  const SourceFile* file_;
  std::shared_ptr<const Text> text_;
};

u32 modifiersOf(const index::Occurrence& occurrence) {
  const sema::Entity& entity = occurrence.meaning.entity;
  const bool isReadOnly =
      entity.is(sema::EntityKind::Variable) &&
      (entity.variable->modifiers.has(sema::Modifier::Const) ||
       (entity.variable->storage == sema::Storage::Uniform && !entity.variable->type->hasObjects()));
  return (occurrence.declares ? Declaration : 0U) | (isReadOnly ? ReadOnly : 0U) |
         (occurrence.identity == SourceLoc::None ? DefaultLibrary : 0U);
}

/// Writes tokens, which must come in order, as the protocol's differences.
class TokenWriter {
public:
  TokenWriter(const Text& text, Encoding encoding) : text_(text), encoding_(encoding) {}

  /// Leaves out what overlaps the last.
  void add(Extent extent, std::string_view type, u32 modifiers = 0) {
    if (extent.begin < end_ || extent.begin >= extent.end)
      return;
    const Position start = text_.positionOf(extent.begin, encoding_);
    for (const u32 number :
         {start.line - last_.line, start.character - (start.line == last_.line ? last_.character : 0),
          text_.positionOf(extent.end, encoding_).character - start.character,
          static_cast<u32>(std::ranges::find(tokenTypes, type) - tokenTypes), modifiers})
      data.emplace_back(number);
    last_ = start;
    end_ = extent.end;
  }

  /// A token cannot span lines.
  void addLines(Extent extent, std::string_view type) {
    for (u32 at = extent.begin; at < extent.end; at = text_.endOfLine(at) + 1)
      add({at, text_.endOfLine(at)}, type);
  }

  json::array data;

private:
  const Text& text_;
  Encoding encoding_;
  Position last_;
  u32 end_ = 0;
};

} // namespace

KindCodes codesOf(index::Kind kind) {
  using enum index::Kind;
  switch (kind) {
  case Namespace: return {9, 3, "namespace"};
  case Struct: return {22, 23, "struct"};
  case Enum: return {13, 10, "enum"};
  case Enumerator: return {20, 22, "enumMember"};
  case Alias: return {7, 5, "type"};
  case TemplateParameter: return {25, 26, "typeParameter"};
  case Buffer: return {22, 23, "struct"};
  case Global:
  case Local: return {6, 13, "variable"};
  case Parameter: return {6, 13, "parameter"};
  case Field:
  case Swizzle: return {5, 8, "property"};
  case Function: return {3, 12, "function"};
  case Method: return {2, 6, "method"};
  case Macro: return {21, 14, "macro"};
  case Keyword: return {14};
  case Semantic: return {12};
  case Attribute: return {10};
  case Word: break;
  }
  return {1};
}

json::value answerDocumentSymbols(Workspace& workspace, const json::value& params) {
  return OutlineWriter(workspace, workspace.documentOf(params)).write();
}

json::value answerWorkspaceSymbols(Workspace& workspace, const json::value& params) {
  constexpr size_t mostSymbols = 200;
  const std::string query = stringOf(params.at("query"));
  json::array symbols;
  std::set<std::pair<FileKey, u32>> seen;
  for (auto& [key, document] : workspace.documents) {
    const index::Index& index = workspace.indexOf(document);
    for (const index::Occurrence& occurrence : index.occurrences()) {
      const std::string_view name = index.analysis().symbols.text(occurrence.meaning.name);
      if (!occurrence.declares || !isListed(occurrence.meaning) || index::isSynthetic(*occurrence.span.file) ||
          symbols.size() == mostSymbols || !index::fits(name, query) ||
          !seen.emplace(workspace.files.keyOf(occurrence.span.file->path), occurrence.span.begin).second)
        continue;
      symbols.push_back(json::object{{"name", name},
                                     {"kind", codesOf(occurrence.meaning.kind).symbol},
                                     {"location", workspace.locationOf(occurrence.span)}});
    }
  }
  return symbols;
}

json::object legendOfSemanticTokens() {
  json::object legend;
  legend["tokenTypes"] = json::array(std::begin(tokenTypes), std::end(tokenTypes));
  legend["tokenModifiers"] = json::array{"declaration", "readonly", "defaultLibrary"};
  return legend;
}

json::value answerSemanticTokens(Workspace& workspace, const json::value& params) {
  Document& document = workspace.documentOf(params);
  const index::Index& index = workspace.indexOf(document);
  const std::shared_ptr<const Text> text = workspace.files.textOf(document.key);
  TokenWriter writer(*text, workspace.encoding);
  if (const SourceFile* file = workspace.fileIn(index.analysis(), document.key)) {
    const std::vector<index::Span> inactive = index.inactiveTextOf(*file);
    auto next = inactive.begin();
    const auto dimUpTo = [&](size_t offset) {
      for (; next != inactive.end() && next->begin <= offset; ++next)
        writer.addLines({next->begin, next->end}, "comment");
    };
    for (const index::Occurrence& occurrence : index.occurrencesIn(*file)) {
      dimUpTo(occurrence.span.begin);
      writer.add({occurrence.span.begin, occurrence.span.end}, codesOf(occurrence.meaning.kind).token,
                 modifiersOf(occurrence));
    }
    dimUpTo(file->text.size());
  }
  json::object tokens;
  tokens["data"] = std::move(writer.data);
  return tokens;
}

} // namespace dxilc::lsp
