#pragma once

#include "host/lsp/workspace.h"

namespace dxilc::lsp {

/// Runs the front end, and replaces the document's messages.
void checkDocument(Workspace& workspace, Document& document);
/// The parameters of textDocument/publishDiagnostics.
json::object diagnosticsOf(Workspace& workspace, const Document& document);

/// A compile to the end, for what only the lowered program shows. It shares nothing with the server.
struct WholeCompile {
  void run();

  FileKey document;
  u64 revision;
  driver::Options options;
  Files files;

  bool succeeded = false;
  std::vector<driver::Message> messages;
  std::optional<HashMap<std::string, std::string>> registers;
};

} // namespace dxilc::lsp
