// Bundles the extension with its grammar, and packs foescript.vsix.

const fs = require("node:fs");
const path = require("node:path");
const esbuild = require("esbuild");
const { createVSIX } = require("@vscode/vsce");

const GRAMMAR = "foescript.tmLanguage.json";

async function build() {
  const dist = path.join(__dirname, "dist");
  await esbuild.build({
    entryPoints: [path.join(__dirname, "src", "extension.js")],
    outfile: path.join(dist, "extension.js"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node18",
    external: ["vscode"],
  });
  fs.copyFileSync(path.join(__dirname, "..", "..", "grammars", GRAMMAR), path.join(dist, GRAMMAR));
  await createVSIX({
    cwd: __dirname,
    packagePath: path.join(__dirname, "foescript.vsix"),
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
}

build().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
