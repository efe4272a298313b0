// Completion and signature help, which both ask the checker about a cursor.

#include "hlsl/index/completion.h"

#include "hlsl/index/description.h"
#include "host/lsp/features.h"

#include <set>

namespace dxilc::lsp {
namespace {

/// Gives one file another text.
class MarkedFiles final : public preprocess::FileSystem {
public:
  MarkedFiles(Files& files, const FileKey& marked, std::string text)
      : files_(files), marked_(marked), text_(std::move(text)) {}

  std::optional<FileContents> read(const std::string& path) override {
    std::optional<FileContents> contents = files_.read(path);
    if (contents && files_.keyOf(path) == marked_)
      contents->bytes = text_;
    return contents;
  }
  std::vector<std::string> findIgnoringCase(const std::string& path) override { return files_.findIgnoringCase(path); }

private:
  Files& files_;
  const FileKey& marked_;
  std::string text_;
};

/// The names that may stand at a cursor, with the analysis that they belong to.
struct Candidates {
  Candidates(Workspace& workspace, Document& document, const Text& text, const index::Cursor& cursor) {
    const index::Request request = workspace.shaderOf(document).request();
    MarkedFiles files(workspace.files, document.key, index::markCursor(text.bytes(), cursor));
    analysis.emplace(request, files);
    meanings = index::complete(*analysis, text.bytes(), cursor);
  }

  std::optional<index::Analysis> analysis;
  std::vector<index::Meaning> meanings;
};

json::object itemOf(std::string_view label, int kind, size_t position, const json::object& range) {
  json::object item, edit;
  item.reserve(5);
  item["label"] = label;
  item["kind"] = kind;
  item["sortText"] = fmt::format("{:04}", position);
  edit["range"] = range;
  edit["newText"] = label;
  item["textEdit"] = std::move(edit);
  return item;
}

/// What follows the quote or the bracket, if the line up to the cursor is an #include whose name is still open.
std::optional<std::string_view> headerNameIn(std::string_view line) {
  for (const std::string_view part : {"#", "include"}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with(part))
      return std::nullopt;
    line.remove_prefix(part.size());
  }
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const bool isOpen = (line.starts_with('"') || line.starts_with('<')) && line.find_first_of("\">", 1) == line.npos;
  return isOpen ? std::optional(line.substr(1)) : std::nullopt;
}

json::array completeHeader(Workspace& workspace, Document& document, const Text& text, u32 offset,
                           std::string_view typed) {
  constexpr int file = 17, folder = 19;
  const driver::Options& options = workspace.shaderOf(document).options();
  std::vector<std::string> folders = options.source.includeFolders;
  if (typed.data()[-1] == '"')
    for (const FileKey& includer : {document.key, workspace.files.keyOf(options.input)})
      folders.emplace_back(folderOf(includer));
  const std::string_view within = typed.substr(0, typed.find_last_of("/\\") + 1);
  const json::object range = workspace.rangeOf(text, {static_cast<u32>(offset - typed.size() + within.size()), offset});
  std::set<std::string> names;
  for (const std::string& start : folders)
    for (std::string& name : workspace.files.list(fmt::format("{}/{}", start, within)))
      if (!name.starts_with('.'))
        names.insert(std::move(name));
  json::array items;
  for (const std::string& name : names)
    items.push_back(itemOf(name, name.ends_with('/') ? folder : file, items.size(), range));
  return items;
}

/// One line, and only where it says more than the name.
std::string detailOf(const index::Analysis& analysis, const index::Meaning& meaning) {
  if (meaning.kind >= index::Kind::Keyword)
    return {};
  const std::string text = index::describe(analysis, meaning);
  return text == analysis.symbols.text(meaning.name) ? "" : text.substr(0, text.find_first_of("\r\n"));
}

json::object signatureInformationOf(Workspace& workspace, const index::Signature& signature) {
  const Text label(signature.text);
  json::array parameters;
  for (const auto& [begin, end] : signature.parameters) {
    json::object parameter;
    parameter["label"] = json::array{label.positionOf(begin, workspace.encoding).character,
                                     label.positionOf(end, workspace.encoding).character};
    parameters.push_back(std::move(parameter));
  }
  json::object information{{"label", signature.text}};
  if (!signature.remark.empty())
    information["documentation"] = signature.remark;
  information["parameters"] = std::move(parameters);
  return information;
}

} // namespace

json::value answerCompletion(Workspace& workspace, const json::value& params) {
  // The editor asks again as more is typed.
  constexpr size_t mostItems = 200;
  Document& document = workspace.documentOf(params);
  const std::shared_ptr<const Text> text = workspace.files.textOf(document.key);
  const u32 offset = workspace.offsetOf(document, params.at("position"));
  const std::string_view before = std::string_view(text->bytes()).substr(0, offset);
  json::object list{{"isIncomplete", false}};
  json::array& items = list["items"].emplace_array();
  if (const auto header = headerNameIn(before.substr(before.find_last_of("\r\n") + 1))) {
    items = completeHeader(workspace, document, *text, offset, *header);
    return list;
  }
  const index::Cursor cursor = index::locateCursor(text->bytes(), offset);
  // These start only a header's name, and otherwise are operators.
  const json::string* trigger = find(params, "/context/triggerCharacter").if_string();
  if (cursor.place == index::Cursor::Place::CommentOrLiteral || (trigger && trigger->find_first_of("</\"") == 0))
    return list;

  const Candidates candidates(workspace, document, *text, cursor);
  const json::object range = workspace.rangeOf(*text, {cursor.wordBegin, offset});
  bool isIncomplete = candidates.meanings.size() > mostItems;
  for (const index::Meaning& meaning :
       std::span(candidates.meanings).first(std::min(mostItems, candidates.meanings.size()))) {
    json::object item =
        itemOf(candidates.analysis->symbols.text(meaning.name), codesOf(meaning.kind).completion, items.size(), range);
    if (const std::string detail = detailOf(*candidates.analysis, meaning); !detail.empty())
      item["detail"] = detail;
    items.push_back(std::move(item));
    // What is offered of these depends on the letters so far.
    isIncomplete |= meaning.kind == index::Kind::Swizzle || offset == cursor.wordBegin;
  }
  list["isIncomplete"] = isIncomplete;
  return list;
}

json::value answerSignatureHelp(Workspace& workspace, const json::value& params) {
  constexpr size_t mostCallsTried = 4;
  Document& document = workspace.documentOf(params);
  const std::shared_ptr<const Text> text = workspace.files.textOf(document.key);
  std::vector<index::Cursor::Call> calls =
      index::locateCursor(text->bytes(), workspace.offsetOf(document, params.at("position"))).calls;
  // Within `float2(`, the call around it is the one that has parameters.
  for (size_t tried = 0; !calls.empty() && tried < mostCallsTried; calls.pop_back(), ++tried) {
    const index::Cursor::Call& call = calls.back();
    const std::string_view name = std::string_view(text->bytes()).substr(call.nameBegin, call.nameEnd - call.nameBegin);
    const Candidates candidates(workspace, document, *text, index::locateCursor(text->bytes(), call.nameEnd));
    const auto callee = std::ranges::find(candidates.meanings, name, [&](const index::Meaning& meaning) {
      return candidates.analysis->symbols.text(meaning.name);
    });
    if (callee == candidates.meanings.end())
      continue;
    json::array signatures;
    std::optional<size_t> active;
    for (const index::Signature& signature : index::signaturesOf(*candidates.analysis, *callee)) {
      if (!active && call.argument < signature.parameters.size())
        active = signatures.size();
      signatures.push_back(signatureInformationOf(workspace, signature));
    }
    if (signatures.empty())
      continue;
    json::object help{{"activeSignature", active.value_or(0)}, {"activeParameter", call.argument}};
    help["signatures"] = std::move(signatures);
    return help;
  }
  return nullptr;
}

} // namespace dxilc::lsp
