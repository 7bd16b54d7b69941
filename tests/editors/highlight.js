// Reads a JSON list of scripts, and prints for each one the innermost scope of every character, by line.

const fs = require("node:fs");
const path = require("node:path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const GRAMMAR = path.join(__dirname, "..", "..", "grammars", "foescript.tmLanguage.json");

function scopesOf(grammar, script) {
  let state = textmate.INITIAL;
  return script.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap(({ startIndex, endIndex, scopes }) =>
      Array.from(line.slice(startIndex, endIndex), () => scopes.at(-1).replace(/\.foescript$/, "")),
    );
  });
}

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(GRAMMAR, "utf8"), GRAMMAR),
  });
  const grammar = await registry.loadGrammar("source.foescript");
  const scripts = JSON.parse(fs.readFileSync(0, "utf8"));
  console.log(JSON.stringify(scripts.map((script) => scopesOf(grammar, script))));
}

main();
