#include "editor.h"

#include "host/lsp/uri.h"
#include "jobs/jobs.h"

#include <set>

namespace dxilc::bench {
namespace {

ShaderTexts textsOf(const lsp::Shader& shader, lsp::Files& files) {
  const index::Index index(shader.request(), files);
  ShaderTexts texts;
  for (const SourceFile& file : index.analysis().sources.files()) {
    if (index::isSynthetic(file))
      continue;
    SourceText source{files.keyOf(file.path), file.text};
    for (const index::Occurrence& use : index.occurrencesIn(file))
      if (!use.declares && !use.isPasted && !(use.meaning.kind == index::Kind::Macro && use.meaning.isBuiltin()))
        source.uses.push_back({use.span.begin, std::string(index.analysis().symbols.text(use.meaning.name))});
    if (texts.empty() || !source.uses.empty())
      texts.push_back(std::move(source));
  }
  return texts;
}

} // namespace

std::vector<ShaderTexts> chooseShaders(const std::string& batch, size_t count, Choice choice) {
  std::mt19937 random;
  lsp::Files files;
  std::set<lsp::FileKey> seen;
  std::multimap<size_t, lsp::Shader, std::greater<>> ranked;
  for (driver::BatchJob& job : readJobs(batch)) {
    lsp::Shader shader(std::move(job.arguments));
    if (seen.insert(files.keyOf(shader.options().input)).second)
      ranked.emplace(choice == Choice::Random ? random()
                                              : index::Analysis(shader.request(), files).source.tokens.size(),
                     std::move(shader));
  }
  std::vector<ShaderTexts> chosen;
  for (auto next = ranked.begin(); next != ranked.end() && chosen.size() < count; ++next) {
    index::Analysis analysis(next->second.request(), files);
    analysis.check();
    if (!analysis.diagnostics.hasErrors())
      chosen.push_back(textsOf(next->second, files));
  }
  if (chosen.empty())
    throw FileError{fmt::format("'{}' has no job without errors", batch)};
  return chosen;
}

Editor::Editor(const std::string& batch)
    : server_([this](const json::value& message) { lastMessage_ = lsp::printJson(message); }, {batch}) {
  send("initialize", {}, true);
}

void Editor::send(std::string_view method, json::object params, bool isRequest) {
  params.emplace("textDocument", json::object{{"uri", uri_}});
  json::object message{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
  if (isRequest)
    message["id"] = 1;
  server_.receive(lsp::printJson(message));
}

json::object Editor::positionOf(u32 offset) const {
  const lsp::Position position = text_.positionOf(offset, lsp::Encoding::Utf16);
  return {{"line", position.line}, {"character", position.character}};
}

void Editor::open(const SourceText& source) {
  uri_ = uriOfPath(source.key);
  // The server is sent only UTF-8, and each byte must stay one.
  std::string text = source.text;
  std::ranges::replace_if(
      text, [](u8 byte) { return byte > 0x7F; }, '?');
  text_ = lsp::Text(text);
  send("textDocument/didOpen", {{"textDocument", json::object{{"uri", uri_}, {"text", text}}}});
}

void Editor::close(const SourceText& source) {
  uri_ = uriOfPath(source.key);
  send("textDocument/didClose", {});
}

void Editor::replace(u32 begin, u32 end, std::string_view text) {
  json::object params;
  params["contentChanges"].emplace_array().push_back(
      json::object{{"range", json::object{{"start", positionOf(begin)}, {"end", positionOf(end)}}}, {"text", text}});
  const auto offsetFor = [&](u32 offset) { return text_.offsetOf(text_.positionOf(offset, {}), {}); };
  text_ = lsp::Text(std::string(text_.bytes()).replace(offsetFor(begin), offsetFor(end) - offsetFor(begin), text));
  send("textDocument/didChange", std::move(params));
}

json::value Editor::ask(std::string_view method, u32 offset) {
  lastMessage_.clear();
  send(method, {{"position", positionOf(offset)}}, true);
  json::value response = lsp::parseJson(lastMessage_).value_or(nullptr);
  if (!response.is_object() || !response.get_object().contains("result"))
    throw FileError{fmt::format("{} at byte {} of {} gave '{}'", method, offset, uri_, lastMessage_)};
  return std::move(response.at("result"));
}

void Editor::idle() {
  while (server_.checkNext())
    continue;
  while (std::optional<lsp::WholeCompile> compile = server_.takeCompile()) {
    compile->run();
    server_.finish(std::move(*compile));
  }
}

} // namespace dxilc::bench
