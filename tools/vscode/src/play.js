// The command `foescript.play`.

const { spawn } = require("node:child_process");
const path = require("node:path");
const vscode = require("vscode");
const { program, reportMissing } = require("./program");

const ROUTINE = /^(?:wave|encounter|event|stage)\s+([\p{XID_Start}_][\p{XID_Continue}\u200c\u200d]*)/u;
// Not a comment, an indented line, or the rest of a continued one.
const TOP_LEVEL = /^(?!then\b)[\p{XID_Start}_]/u;

function routineAt(document, line) {
  for (; line >= 0; line--) {
    const { text } = document.lineAt(line);
    if (TOP_LEVEL.test(text)) return ROUTINE.exec(text)?.[1].normalize("NFC");
  }
  return undefined;
}

function refuse(message) {
  vscode.window.showWarningMessage(message);
}

/** An imported file is played through its main script, which the server's code lens names. */
async function fileToPlay(document, routine) {
  const lenses = await vscode.commands.executeCommand("vscode.executeCodeLensProvider", document.uri);
  const lens = lenses?.find(({ command }) => command?.arguments?.[1] === routine);
  return lens?.command.arguments[0] ?? document.uri.fsPath;
}

/** The server's code lens gives `file` and `routine`; the palette gives neither. */
async function play(output, file, routine) {
  if (!vscode.workspace.isTrusted) return refuse("Trust this workspace to play its scripts.");
  if (typeof file !== "string") {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.languageId !== "foescript") return refuse("Open a Foescript file to play it.");
    if (editor.document.uri.scheme !== "file") return refuse("Save this script to a file to play it.");
    routine = routineAt(editor.document, editor.selection.active.line);
    if (routine) file = await fileToPlay(editor.document, routine);
  }
  if (typeof routine !== "string") return refuse("Put the cursor in a stage, encounter, wave or event.");

  // Any open script may be one that this one imports.
  for (const document of vscode.workspace.textDocuments) {
    const isUnsaved = document.isDirty && document.languageId === "foescript" && document.uri.scheme === "file";
    if (isUnsaved && !(await document.save())) return refuse("A script could not be saved, so none was played.");
  }
  return run(output, path.resolve(file), routine);
}

/** Not a task or a terminal: those expand `${...}` in their arguments, and a file's name may hold one. */
function run(output, file, routine) {
  const words = ["play", file, "--entry", routine];
  output.appendLine(`> foe ${words.join(" ")}`);
  const game = spawn(program(), words, {
    cwd: path.dirname(file),
    env: { ...process.env, PYTHONUNBUFFERED: "1", PYTHONIOENCODING: "utf-8" },
    stdio: ["ignore", "pipe", "pipe"],
  });
  for (const stream of [game.stdout, game.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => output.append(text));
  }
  game.on("error", (error) => reportMissing(output, error));
  game.on("close", (code) => {
    if (code !== 0) output.show(true);
  });
}

module.exports = { play };
