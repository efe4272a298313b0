#include "host/lsp/workspace.h"

#include "hlsl/index/raw_tokens.h"
#include "host/lsp/uri.h"

namespace dxilc::lsp {

void Workspace::open(const std::string& uri, json::value version, std::string text) {
  const FileKey key = keyOfUri(uri);
  const bool isAsSaved = !text.empty() && files.textOf(key)->bytes() == text;
  documents[key] = {uri, key, std::move(version)};
  files.overlay(key, std::move(text));
  isAsSaved ? outdate(documents[key]) : notice(key);
}

void Workspace::edit(Document& document, std::string text) {
  files.overlay(document.key, std::move(text));
  outdate(document.key);
}

void Workspace::close(const Document& document) {
  const FileKey key = document.key;
  documents.erase(key);
  files.removeOverlay(key);
  notice(key);
}

void Workspace::notice(const FileKey& file) {
  const auto readsFile = [&](const auto& entry) {
    return entry.first == file || std::ranges::binary_search(entry.second.reads, file);
  };
  // A new file may be a header that was missing, or may include one that was checked alone.
  if (project.notice(file) || std::ranges::any_of(documents, readsFile))
    chooseShadersAgain();
}

void Workspace::chooseShadersAgain() {
  for (auto& [key, document] : documents) {
    document.shader.reset();
    outdate(document);
  }
}

void Workspace::outdate(const FileKey& file) {
  for (auto& [key, document] : documents)
    if (!document.findings.isChecked || std::ranges::binary_search(document.reads, file))
      outdate(document);
  outdate(documents.at(file));
}

void Workspace::outdate(Document& document) {
  document.findings = {};
  document.revision = ++revision_;
}

FileKey Workspace::keyOfUri(const std::string& uri) {
  if (const std::optional<std::string> path = pathOfUri(uri))
    return files.keyOf(*path);
  // A text that has no file yet includes headers as if it were in the root.
  std::string name = uri;
  std::ranges::replace_if(name, std::not_fn(index::isWordCharacter), '_');
  return files.keyOf(name + ".hlsl");
}

std::string Workspace::uriOf(const FileKey& file) const {
  const auto open = documents.find(file);
  return open != documents.end() ? open->second.uri : uriOfPath(file);
}

Document& Workspace::documentOf(const json::value& params) {
  const std::string uri = stringOf(find(params, "/textDocument/uri"));
  auto found = std::ranges::find_if(documents, [&](const auto& entry) { return entry.second.uri == uri; });
  if (found == documents.end() && (found = documents.find(keyOfUri(uri))) == documents.end())
    throw Refusal{Refusal::Code::InvalidParams, fmt::format("'{}' is not open", uri)};
  return found->second;
}

u32 Workspace::offsetOf(const Document& document, const json::value& position) {
  return files.textOf(document.key)
      ->offsetOf({position.at("line").to_number<u32>(), position.at("character").to_number<u32>()}, encoding);
}

const Shader& Workspace::shaderOf(Document& document) {
  if (!document.shader) {
    std::vector<FileKey> open;
    for (const auto& [key, other] : documents)
      open.push_back(key);
    document.shader = project.shaderFor(document.key, open);
  }
  return *document.shader;
}

const index::Index& Workspace::indexOf(Document& document) {
  if (!document.findings.index)
    document.findings.index = std::make_unique<index::Index>(shaderOf(document).request(), files);
  return *document.findings.index;
}

const SourceFile* Workspace::fileIn(const index::Analysis& analysis, const FileKey& file) {
  for (const SourceFile& read : analysis.sources.files())
    if (!index::isSynthetic(read) && files.keyOf(read.path) == file)
      return &read;
  return nullptr;
}

std::span<const index::Occurrence> Workspace::occurrencesAt(const json::value& params) {
  Document& document = documentOf(params);
  const u32 offset = offsetOf(document, params.at("position"));
  const index::Index& index = indexOf(document);
  const SourceFile* file = fileIn(index.analysis(), document.key);
  std::span<const index::Occurrence> found = file ? index.occurrencesAt(*file, offset) : decltype(found)();
  // What a macro pastes together stands where the macro is used, and sorts after it.
  while (!found.empty() && found.back().isPasted)
    found = found.first(found.size() - 1);
  return found;
}

json::object Workspace::rangeOf(const Text& text, Extent extent) const {
  const auto at = [&](u32 offset) {
    const Position position = text.positionOf(offset, encoding);
    return json::object{{"line", position.line}, {"character", position.character}};
  };
  return {{"start", at(extent.begin)}, {"end", at(extent.end)}};
}

json::value Workspace::locationOf(const index::Span& span) {
  if (index::isSynthetic(*span.file))
    return nullptr;
  const FileKey key = files.keyOf(span.file->path);
  return json::object{{"uri", uriOf(key)}, {"range", rangeOf(*files.textOf(key), {span.begin, span.end})}};
}

} // namespace dxilc::lsp
