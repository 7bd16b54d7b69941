// Starts `foe lsp` in a trusted workspace, and registers the commands.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { play } = require("./play");
const { SETTING, program, reportMissing } = require("./program");

let client;
// Starts and stops take turns, so that two quick changes of the setting leave one server.
let turn = Promise.resolve();

async function stop() {
  const old = client;
  client = undefined;
  // A server that has crashed cannot be asked to stop, and need not be.
  await old?.dispose().catch(() => {});
}

async function start(output) {
  if (!vscode.workspace.isTrusted) return;
  client = new LanguageClient(
    "foescript",
    "Foescript",
    { command: program(), args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "foescript" })),
      outputChannel: output,
    },
  );
  try {
    await client.start();
  } catch (error) {
    reportMissing(output, error);
  }
}

function activate(context) {
  const serverOutput = vscode.window.createOutputChannel("Foescript");
  const gameOutput = vscode.window.createOutputChannel("Foescript Play");
  const restart = () => (turn = turn.then(stop).then(() => start(serverOutput)));
  context.subscriptions.push(
    serverOutput,
    gameOutput,
    vscode.commands.registerCommand("foescript.play", (file, routine) => play(gameOutput, file, routine)),
    vscode.commands.registerCommand("foescript.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restart()),
  );
  restart();
}

function deactivate() {
  return turn.then(stop);
}

module.exports = { activate, deactivate };
