// Runs the extension against a stand-in for VS Code, as the JSON on stdin says, and prints what happened.

const fs = require("node:fs");
const Module = require("node:module");

const given = JSON.parse(fs.readFileSync(0, "utf8"));
const seen = { servers: [], messages: [], output: "", revealed: false, saved: false };
const commands = {};
const listeners = {};
let program = given.program;

const document = {
  languageId: "foescript",
  uri: { scheme: given.scheme ?? "file", fsPath: given.file },
  isDirty: true,
  save: async () => (seen.saved = given.saves ?? true),
  lineAt: (line) => ({ text: given.text.split("\n")[line] }),
};
const tell = async (message) => void seen.messages.push(message);
const vscode = {
  commands: {
    registerCommand: (name, run) => (commands[name] = run),
    executeCommand: async () => given.lenses?.map((words) => ({ command: { arguments: words } })),
  },
  window: {
    activeTextEditor: { document, selection: { active: { line: given.line } } },
    showWarningMessage: tell,
    showErrorMessage: tell,
    createOutputChannel: () => ({
      append: (text) => (seen.output += text),
      appendLine: () => {},
      show: () => (seen.revealed = true),
    }),
  },
  workspace: {
    isTrusted: given.trusted ?? true,
    workspaceFolders: [{ uri: { fsPath: given.folder } }],
    textDocuments: [document],
    getConfiguration: () => ({ get: () => program }),
    onDidGrantWorkspaceTrust: (listener) => (listeners.trust = listener),
    onDidChangeConfiguration: (listener) => (listeners.setting = listener),
  },
};

class LanguageClient {
  constructor(_id, _name, server) {
    this.words = [server.command, ...server.args];
  }
  async start() {
    seen.servers.push(this.words);
  }
  async dispose() {
    seen.servers.push("stop");
  }
}

const load = Module._load;
const standIns = { vscode, "vscode-languageclient/node": { LanguageClient } };
Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);

async function main() {
  require("../../tools/vscode/src/extension").activate({ subscriptions: [] });
  await new Promise(setImmediate);
  if (given.play) await commands["foescript.play"](...given.play);
  if (given.grantsTrust) {
    vscode.workspace.isTrusted = true;
    await listeners.trust();
  }
  if (given.nextProgram) {
    program = given.nextProgram;
    await listeners.setting({ affectsConfiguration: (name) => name === "foescript.path" });
  }
  process.once("beforeExit", () => console.log(JSON.stringify({ ...seen, commands: Object.keys(commands) })));
}

main();
