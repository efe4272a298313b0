const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/**
 * @param {import("vscode").ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  const settings = workspace.getConfiguration("dxilc");
  // A header or a batch file may have any name. The server passes over the files that it has not read.
  const fileEvents = workspace.createFileSystemWatcher("**/*");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient(
    "dxilc",
    "dxilc",
    { command: settings.get("path", "dxilc-lsp") },
    {
      documentSelector: [
        { language: "hlsl", scheme: "file" },
        { language: "hlsl", scheme: "untitled" },
      ],
      initializationOptions: { batch: settings.get("batch"), arguments: settings.get("arguments") },
      synchronize: { configurationSection: "dxilc", fileEvents },
    },
  );
  await client.start();
}

/** @returns {Promise<void>} */
async function deactivate() {
  await client?.stop();
}

module.exports = { activate, deactivate };
