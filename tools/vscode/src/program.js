// Which `foe` to run, and what to say when it cannot be run.

const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");

const SETTING = "foescript.path";

/** A bare name is left for the PATH. The result is only ever run directly, never through a shell. */
function program() {
  const given = String(vscode.workspace.getConfiguration().get(SETTING) ?? "").trim() || "foe";
  if (/^~[\\/]/.test(given)) return path.join(os.homedir(), given.slice(2));
  if (!/[\\/]/.test(given)) return given;
  return path.resolve(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir(), given);
}

/** Details go to the output panel: a notification would turn a path's `[text](target)` into a link. */
async function reportMissing(output, error) {
  output.appendLine(`Cannot run ${program()}: ${error?.message ?? error}`);
  const message = `Cannot run foe. Install Foescript, or give the program's path in the setting ${SETTING}.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}

module.exports = { SETTING, program, reportMissing };
