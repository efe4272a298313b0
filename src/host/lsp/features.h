#pragma once

// The answer to each of the protocol's requests, from its parameters. Any may throw Refusal.

#include "host/lsp/workspace.h"

namespace dxilc::lsp {

// diagnostics.cpp

/// Needs: the document has been checked.
json::value answerCodeAction(Workspace& workspace, const json::value& params);

// completion.cpp

json::value answerCompletion(Workspace& workspace, const json::value& params);
json::value answerSignatureHelp(Workspace& workspace, const json::value& params);

// hover.cpp

json::value answerHover(Workspace& workspace, const json::value& params);

// navigation.cpp

json::value answerDefinition(Workspace& workspace, const json::value& params);
json::value answerHighlight(Workspace& workspace, const json::value& params);
json::value answerReferences(Workspace& workspace, const json::value& params);

// rename.cpp

json::value answerPrepareRename(Workspace& workspace, const json::value& params);
json::value answerRename(Workspace& workspace, const json::value& params);

// symbols.cpp

json::value answerDocumentSymbols(Workspace& workspace, const json::value& params);
json::value answerWorkspaceSymbols(Workspace& workspace, const json::value& params);
json::value answerSemanticTokens(Workspace& workspace, const json::value& params);
json::object legendOfSemanticTokens();

/// What the protocol calls a kind of name.
struct KindCodes {
  int completion;
  int symbol;
  std::string_view token;
};
KindCodes codesOf(index::Kind kind);

} // namespace dxilc::lsp
