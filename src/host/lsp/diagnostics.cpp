#include "host/lsp/diagnostics.h"

#include "dxil/reflect/reflect.h"
#include "host/driver/compile.h"
#include "host/lsp/features.h"

namespace dxilc::lsp {
namespace {

HashMap<FileKey, Extent> inclusionsOf(Workspace& workspace, const index::Analysis& analysis, const FileKey& file) {
  const SourceFile* own = workspace.fileIn(analysis, file);
  HashMap<FileKey, Extent> inclusions;
  for (const preprocess::Journal::Inclusion& inclusion : analysis.journal.inclusions) {
    if (!inclusion.file || index::isSynthetic(*inclusion.file))
      continue;
    const index::Span name = analysis.siteAt(inclusion.loc, inclusion.name.size());
    const auto outer = inclusions.find(workspace.files.keyOf(name.file->path));
    if (name.file == own || outer != inclusions.end())
      inclusions.try_emplace(workspace.files.keyOf(inclusion.file->path),
                             name.file == own ? Extent{name.begin, name.end} : Extent(outer->second));
  }
  return inclusions;
}

std::string missingHeadersOf(const index::Analysis& analysis) {
  std::string names;
  for (const preprocess::Journal::Inclusion& inclusion : analysis.journal.inclusions)
    names += inclusion.file ? "" : inclusion.name;
  return names;
}

Extent extentIn(const Text& text, const driver::TextRange& range) {
  return {text.offsetOfColumn(range.line, range.column), text.offsetOfColumn(range.endLine, range.endColumn)};
}

/// Puts a shader's messages into the terms of one of its documents.
class Reporter {
public:
  Reporter(Workspace& workspace, const Document& document)
      : workspace_(workspace), document_(document), text_(workspace.files.textOf(document.key)) {}

  /// Calls `visit(extent, message, notes)` for each that the document shows.
  template <class Visit> void forEach(Visit visit) {
    constexpr u32 mostShown = 500;
    const std::vector<driver::Message>& all = document_.findings.messages;
    u32 shown = 0;
    for (auto first = all.begin(); first != all.end() && shown < mostShown;) {
      const auto end = std::find_if(first + 1, all.end(), [](const auto& m) { return m.severity != Severity::Note; });
      if (const std::optional<Extent> extent = anchorOf({first, end})) {
        visit(*extent, *first, std::span(first + 1, end));
        ++shown;
      }
      first = end;
    }
  }

  bool isHere(const driver::TextRange& range) const {
    return !range.file.empty() && workspace_.files.keyOf(range.file) == document_.key;
  }

  json::object diagnosticOf(Extent extent, const driver::Message& message, std::span<const driver::Message> notes) {
    constexpr int error = 1, warning = 2, unnecessary = 1;
    const bool isElsewhere = !message.range.file.empty() && !isHere(message.range);
    json::object diagnostic{{"range", workspace_.rangeOf(*text_, extent)},
                            {"severity", message.severity == Severity::Error ? error : warning},
                            {"source", "dxilc"}};
    std::string text = isElsewhere ? fmt::format("in {}: {}", message.file, message.text) : message.text;
    json::array related;
    if (isElsewhere)
      relate(message, related);
    for (const driver::Message& note : notes)
      if (!relate(note, related))
        text += "\n" + note.text;
    diagnostic["message"] = text;
    if (!related.empty())
      diagnostic["relatedInformation"] = std::move(related);
    if (!message.code.empty())
      diagnostic["code"] = message.code;
    if (message.code == optionNameOf(Warning::UnusedVariable))
      diagnostic["tags"].emplace_array().emplace_back(unnecessary);
    return diagnostic;
  }

  json::object editOf(const driver::TextFix& fix) const {
    json::object changes;
    changes[document_.uri].emplace_array().push_back(
        json::object{{"range", workspace_.rangeOf(*text_, extentIn(*text_, fix.range))}, {"newText", fix.replacement}});
    return {{"changes", std::move(changes)}};
  }

private:
  /// An error in another file shows at its first note in this one, or else at the #include that leads there.
  std::optional<Extent> anchorOf(std::span<const driver::Message> group) const {
    const driver::Message& message = group.front();
    if (!isHere(message.range) && message.severity != Severity::Error)
      return std::nullopt;
    for (const driver::Message& part : group)
      if (isHere(part.range))
        return extentIn(*text_, part.range);
    if (message.range.file.empty() || message.range.file.starts_with('<'))
      return Extent{0, text_->endOfLine(0)};
    const auto inclusion = document_.findings.inclusions.find(workspace_.files.keyOf(message.range.file));
    return inclusion == document_.findings.inclusions.end() ? std::nullopt : std::optional(inclusion->second);
  }

  /// False if it has no place in a file.
  bool relate(const driver::Message& message, json::array& related) {
    if (message.range.file.empty() || message.range.file.starts_with('<'))
      return false;
    const FileKey key = workspace_.files.keyOf(message.range.file);
    std::shared_ptr<const Text>& text = texts_[key];
    if (!text)
      text = workspace_.files.textOf(key);
    json::object location{{"uri", workspace_.uriOf(key)},
                          {"range", workspace_.rangeOf(*text, extentIn(*text, message.range))}};
    related.push_back(json::object{{"location", std::move(location)}, {"message", message.text}});
    return true;
  }

  Workspace& workspace_;
  const Document& document_;
  std::shared_ptr<const Text> text_;
  HashMap<FileKey, std::shared_ptr<const Text>> texts_;
};

char letterOf(reflect::BindingKind kind) {
  using enum reflect::BindingKind;
  switch (kind) {
  case CBuffer: return 'b';
  case Sampler: return 's';
  case TBuffer:
  case Texture:
  case Structured:
  case ByteAddress:
  case AccelerationStructure: return 't';
  default: return 'u';
  }
}

} // namespace

void checkDocument(Workspace& workspace, Document& document) {
  std::optional<index::Analysis> analysis(std::in_place, workspace.shaderOf(document).request(), workspace.files);
  // An edit may have taken a header out of its shader, or have named one in a folder that is not guessed yet.
  if (!workspace.fileIn(*analysis, document.key) ||
      (!document.shader->isFromBatch() && missingHeadersOf(*analysis) != document.missingHeaders)) {
    workspace.project.notice(workspace.files.keyOf(document.shader->options().input));
    document.shader.reset();
    document.findings.index.reset();
    analysis.emplace(workspace.shaderOf(document).request(), workspace.files);
  }
  analysis->check();
  Document::Findings& findings = document.findings;
  findings.isChecked = true;
  findings.messages.clear();
  for (const Diagnostic& diagnostic : analysis->diagnostics.all())
    findings.messages.push_back(driver::resolve(diagnostic, analysis->sources));
  findings.inclusions = inclusionsOf(workspace, *analysis, document.key);
  if (analysis->program && !analysis->diagnostics.hasErrors())
    findings.toCompile = document.shader->optionsToCompile(*analysis->program);
  document.missingHeaders = missingHeadersOf(*analysis);
  document.reads = filesOf(*analysis, workspace.files);
}

json::object diagnosticsOf(Workspace& workspace, const Document& document) {
  json::array diagnostics;
  Reporter reporter(workspace, document);
  reporter.forEach([&](Extent extent, const driver::Message& message, std::span<const driver::Message> notes) {
    diagnostics.push_back(reporter.diagnosticOf(extent, message, notes));
  });
  json::object params{{"uri", document.uri}};
  if (document.version.is_number())
    params["version"] = document.version;
  params["diagnostics"] = std::move(diagnostics);
  return params;
}

json::value answerCodeAction(Workspace& workspace, const json::value& params) {
  Document& document = workspace.documentOf(params);
  const Extent wanted{workspace.offsetOf(document, find(params, "/range/start")),
                      workspace.offsetOf(document, find(params, "/range/end"))};
  json::array actions;
  Reporter reporter(workspace, document);
  reporter.forEach([&](Extent extent, const driver::Message& message, std::span<const driver::Message> notes) {
    if (!message.fix || !reporter.isHere(message.fix->range) || extent.begin > wanted.end || extent.end < wanted.begin)
      return;
    const driver::TextRange& range = message.fix->range;
    const bool inserts = range.line == range.endLine && range.column == range.endColumn;
    json::object action{{"title", fmt::format("{} '{}'", inserts ? "Insert" : "Change to", message.fix->replacement)},
                        {"kind", "quickfix"},
                        {"isPreferred", true},
                        {"edit", reporter.editOf(*message.fix)}};
    action["diagnostics"].emplace_array().push_back(reporter.diagnosticOf(extent, message, notes));
    actions.push_back(std::move(action));
  });
  return actions;
}

void WholeCompile::run() {
  driver::Result result = driver::compile(options, files);
  succeeded = result.succeeded;
  messages = std::move(result.messages);
  if (result.reflection.empty() || options.source.target.stage == Stage::Library)
    return;
  registers.emplace();
  for (const std::unique_ptr<reflect::Reflection> reflection = reflect::reflect(result.reflection);
       const reflect::BindingRecord& binding : reflection->bindings)
    (*registers)[binding.name] =
        fmt::format("{}{}, space{}", letterOf(binding.kind), binding.firstRegister, binding.space);
}

} // namespace dxilc::lsp
