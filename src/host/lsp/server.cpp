#include "host/lsp/server.h"

#include "host/lsp/features.h"
#include "host/lsp/uri.h"

namespace dxilc::lsp {
namespace {

using Code = Refusal::Code;

constexpr std::pair<std::string_view, json::value (*)(Workspace&, const json::value&)> features[] = {
    {"textDocument/codeAction", answerCodeAction},
    {"textDocument/completion", answerCompletion},
    {"textDocument/definition", answerDefinition},
    {"textDocument/documentHighlight", answerHighlight},
    {"textDocument/documentSymbol", answerDocumentSymbols},
    {"textDocument/hover", answerHover},
    {"textDocument/prepareRename", answerPrepareRename},
    {"textDocument/references", answerReferences},
    {"textDocument/rename", answerRename},
    {"textDocument/semanticTokens/full", answerSemanticTokens},
    {"textDocument/signatureHelp", answerSignatureHelp},
    {"workspace/symbol", answerWorkspaceSymbols}};

constexpr std::string_view fixedCapabilities = R"({
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "codeActionProvider": {"codeActionKinds": ["quickfix"]},
  "completionProvider": {"triggerCharacters": [".", ":", "#", "\"", "<", "/"]},
  "definitionProvider": true,
  "documentHighlightProvider": true,
  "documentSymbolProvider": true,
  "hoverProvider": true,
  "referencesProvider": true,
  "renameProvider": {"prepareProvider": true},
  "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
  "workspaceSymbolProvider": true
})";

/// Empty if the value is no array.
std::span<const json::value> elementsOf(const json::value& value) {
  return value.is_array() ? std::span(value.get_array().data(), value.get_array().size())
                          : std::span<const json::value>();
}

} // namespace

void Server::receive(std::string_view text) {
  const std::optional<json::value> message = parseJson(text);
  const json::object* fields = message ? message->if_object() : nullptr;
  const bool hasId = fields && fields->contains("id");
  const json::string* method = fields ? find(*message, "/method").if_string() : nullptr;
  if (!method && hasId && (fields->contains("result") || fields->contains("error")))
    return;
  json::object response{{"jsonrpc", "2.0"}};
  response["id"] = hasId ? fields->at("id") : json::value();
  std::optional<Refusal> refusal;
  try {
    if (!method)
      throw message ? Refusal{Code::InvalidRequest, "the message has no method"}
                    : Refusal{Code::ParseError, "the message is no JSON"};
    if (!hasId)
      return obey(*method, find(*message, "/params"));
    response["result"] = answer(*method, find(*message, "/params"));
  } catch (Refusal& thrown) {
    refusal = std::move(thrown);
  } catch (const std::exception& error) {
    refusal = {Code::InvalidParams, fmt::format("cannot follow the parameters: {}", error.what())};
  }
  if (refusal && method && !hasId)
    return notify("window/logMessage",
                  {{"type", 1}, {"message", fmt::format("{}: {}", method->c_str(), refusal->message)}});
  if (refusal)
    response["error"] = json::object{{"code", static_cast<int>(refusal->code)}, {"message", refusal->message}};
  send_(std::move(response));
}

json::value Server::answer(std::string_view method, const json::value& params) {
  if (phase_ == Phase::Starting && method != "initialize")
    throw Refusal{Code::NotInitialized, "the first request must be 'initialize'"};
  if (phase_ == Phase::Starting)
    return initialize(params);
  if (phase_ == Phase::ShutDown || method == "initialize")
    throw Refusal{Code::InvalidRequest, fmt::format("it is too late for '{}'", method)};
  if (method == "shutdown") {
    phase_ = Phase::ShutDown;
    workspace_.documents.clear();
    return nullptr;
  }
  if (method == "textDocument/codeAction" && !workspace_.documentOf(params).findings.isChecked)
    check(workspace_.documentOf(params));
  for (const auto& [name, feature] : features)
    if (name == method)
      return feature(workspace_, params);
  throw Refusal{Code::MethodNotFound, fmt::format("'{}' is not supported", method)};
}

json::value Server::initialize(const json::value& params) {
  const auto addFolder = [&](const json::value& uri) {
    if (const std::optional<std::string> path = uri.is_string() ? pathOfUri(uri.get_string()) : std::nullopt)
      folders_.push_back(*path);
  };
  for (const json::value& folder : elementsOf(find(params, "/workspaceFolders")))
    addFolder(find(folder, "/uri"));
  if (folders_.empty())
    addFolder(find(params, "/rootUri"));
  if (!folders_.empty())
    workspace_.files.setRoot(folders_.front());
  const bool offersUtf8 = std::ranges::count(elementsOf(find(params, "/capabilities/general/positionEncodings")),
                                             json::value("utf-8")) != 0;
  workspace_.encoding = offersUtf8 ? Encoding::Utf8 : Encoding::Utf16;
  readSettings(find(params, "/initializationOptions"));
  configure();
  phase_ = Phase::Running;

  json::object capabilities = parseJson(fixedCapabilities).value_or(nullptr).as_object();
  capabilities["positionEncoding"] = offersUtf8 ? "utf-8" : "utf-16";
  capabilities["semanticTokensProvider"] = json::object{{"legend", legendOfSemanticTokens()}, {"full", true}};
  return json::object{{"capabilities", std::move(capabilities)},
                      {"serverInfo", json::object{{"name", "dxilc-lsp"}, {"version", driver::versionText()}}}};
}

void Server::obey(std::string_view method, const json::value& params) {
  if (method == "exit")
    exitStatus_ = phase_ == Phase::ShutDown ? EXIT_SUCCESS : EXIT_FAILURE;
  if (phase_ != Phase::Running)
    return;
  if (method == "textDocument/didOpen") {
    const json::value& item = params.at("textDocument");
    workspace_.open(stringOf(item.at("uri")), find(item, "/version"), stringOf(item.at("text")));
  } else if (method == "textDocument/didChange") {
    applyChanges(params);
  } else if (method == "textDocument/didSave") {
    noticeFile(find(params, "/textDocument/uri"));
  } else if (method == "textDocument/didClose") {
    const Document& document = workspace_.documentOf(params);
    publish({{"uri", document.uri}, {"diagnostics", json::array()}});
    workspace_.close(document);
  } else if (method == "workspace/didChangeWatchedFiles") {
    for (const json::value& change : elementsOf(find(params, "/changes")))
      noticeFile(find(change, "/uri"));
  } else if (method == "workspace/didChangeConfiguration") {
    const Settings before = settings_;
    readSettings(find(params, "/settings"));
    if (settings_ != before)
      configure();
  }
}

void Server::applyChanges(const json::value& params) {
  Document& document = workspace_.documentOf(params);
  document.version = find(params, "/textDocument/version");
  for (const json::value& change : params.at("contentChanges").as_array()) {
    std::string text = stringOf(change.at("text"));
    if (const json::value& range = find(change, "/range"); !range.is_null()) {
      const u32 begin = workspace_.offsetOf(document, range.at("start"));
      const u32 end = std::max(begin, workspace_.offsetOf(document, range.at("end")));
      text = std::string(workspace_.files.textOf(document.key)->bytes()).replace(begin, end - begin, text);
    }
    workspace_.edit(document, std::move(text));
  }
}

void Server::noticeFile(const json::value& uri) {
  const FileKey file = workspace_.keyOfUri(stringOf(uri));
  if (!settings_.batch.empty() && file == workspace_.files.keyOf(settings_.batch))
    configure();
  else
    workspace_.notice(file);
}

/// Editors send them bare, or as the section "dxilc".
void Server::readSettings(const json::value& settings) {
  const json::value& own = find(settings, "/dxilc").is_object() ? settings.at("dxilc") : settings;
  const json::value &batch = find(own, "/batch"), &arguments = find(own, "/arguments");
  if (batch.is_string())
    settings_.batch = batch.get_string().empty() ? defaults_.batch : stringOf(batch);
  if (arguments.is_null())
    return;
  settings_.arguments =
      arguments.is_string() ? driver::splitArguments(arguments.get_string()) : std::vector<std::string>();
  for (const json::value& argument : elementsOf(arguments))
    settings_.arguments.push_back(argument.is_string() ? stringOf(argument) : printJson(argument));
  if (settings_.arguments.empty())
    settings_.arguments = defaults_.arguments;
}

void Server::configure() {
  constexpr int warning = 2;
  const std::vector<std::string> faults = workspace_.project.configure(settings_, folders_);
  workspace_.chooseShadersAgain();
  if (faults.empty())
    return;
  const std::string more = faults.size() > 1 ? fmt::format(" (and {} more)", faults.size() - 1) : "";
  notify("window/showMessage", {{"type", warning}, {"message", faults.front() + more}});
}

bool Server::checkNext() {
  Document* latest = nullptr;
  for (auto& [key, document] : workspace_.documents)
    if (!document.findings.isChecked && (!latest || document.revision > latest->revision))
      latest = &document;
  if (latest)
    check(*latest);
  return latest != nullptr;
}

void Server::check(Document& document) {
  checkDocument(workspace_, document);
  publish(diagnosticsOf(workspace_, document));
}

std::optional<WholeCompile> Server::takeCompile() {
  for (auto& [key, document] : workspace_.documents)
    if (std::optional<driver::Options> options = std::exchange(document.findings.toCompile, std::nullopt))
      return WholeCompile{key, document.revision, std::move(*options), workspace_.files};
  return std::nullopt;
}

void Server::finish(WholeCompile compile) {
  const auto found = workspace_.documents.find(compile.document);
  if (found == workspace_.documents.end() || found->second.revision != compile.revision)
    return;
  Document& document = found->second;
  // Its errors may be those of a wrong guess.
  if (!workspace_.shaderOf(document).hasProfile() && !compile.succeeded)
    return;
  document.findings.messages = std::move(compile.messages);
  document.findings.registers = std::move(compile.registers);
  publish(diagnosticsOf(workspace_, document));
}

void Server::publish(json::object diagnostics) { notify("textDocument/publishDiagnostics", std::move(diagnostics)); }

void Server::notify(std::string_view method, json::object params) {
  json::object message{{"jsonrpc", "2.0"}, {"method", method}};
  message["params"] = std::move(params);
  send_(std::move(message));
}

} // namespace dxilc::lsp
