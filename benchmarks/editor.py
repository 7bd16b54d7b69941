"""Times `foe lsp` from the editor's side of the pipe, on a project of about 2,000 lines.

python -m benchmarks.editor
"""

# pyright: reportMissingImports=false

import asyncio
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import click
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from foescript.dsl import compile_file
from foescript.dsl.plan import Input

_GAME = Path(__file__).parents[1] / "examples" / "towers"
_COPIED = ("bugs.foe", "machines.foe", "waves.foe", "creeps.foe", "enemies.csv")
_SERVER = (sys.executable, "-c", "from foescript.tools.lsp import serve; serve()")
_EDITED = "waves.foe"
# What is typed at the end of the edited file, and the error that it must bring. Each round's number makes a
# line that no cache has seen.
_EDITS = {
    "diagnostics: a syntax error": ("\nwave typed:\n    spawn {} mite at (\n", "unclosed-bracket"),
    "diagnostics: a misspelt name": ("\nwave typed:\n    spawn {} mitte at (1, 2)\n", "unknown-kind"),
    "diagnostics: name mended": ("\nwave typed:\n    spawn {} mite at (1, 2)\n", None),
    "diagnostics: a wrong unit": ("\nwave typed:\n    wait {}deg\n", "wrong-unit"),
    "diagnostics: unit mended": ("\nwave typed:\n    wait {}s\n", None),
    "diagnostics: a func's need": ("\nfunc own() = speed\nwave typed:\n    wait own() + {}\n", "no-actor"),
}
_COMPLETIONS = {
    "completion: kinds": "\nwave typed:\n    spawn {} ",
    "completion: values": "\nwave typed:\n    wait {} + ",
}


def write_project(folder: Path, lines: int) -> int:
    """The tower defence, with renamed copies of its enemies and waves. Returns how many lines it compiles."""
    shutil.copytree(_GAME, folder, dirs_exist_ok=True)
    main = folder / "main.foe"
    names = [
        declaration.name
        for declaration in compile_file(main).declarations.values()
        if Path(declaration.span.source.name).name in _COPIED and not isinstance(declaration, Input)
    ]
    declared = re.compile(rf"\b(?:{'|'.join(names)})\b(?!\.foe)")
    copy = 0
    while (size := sum(source.text.count("\n") for source in compile_file(main).sources)) < lines:
        copy += 1
        for name in _COPIED:
            text = declared.sub(rf"\g<0>_{copy}", (folder / name).read_text(encoding="utf-8"))
            (folder / f"{copy}_{name}").write_text(text, encoding="utf-8")
            with main.open("a", encoding="utf-8") as file:
                file.write(f'import "{copy}_{name}"\n')
    return size


async def measure(folder: Path, rounds: int) -> dict[str, list[float]]:
    """Milliseconds from sending each edit to having its answer."""
    client = LanguageClient("benchmark", "1")
    uri, text = (folder / _EDITED).as_uri(), (folder / _EDITED).read_text(encoding="utf-8")
    published: asyncio.Queue[tuple[float, types.PublishDiagnosticsParams]] = asyncio.Queue()
    versions: Iterator[int] = iter(range(1, sys.maxsize))

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def receive(params: types.PublishDiagnosticsParams) -> None:
        if params.uri == uri:
            published.put_nowait((perf_counter(), params))

    def edit(typed: str) -> None:
        document = types.VersionedTextDocumentIdentifier(next(versions), uri)
        change = types.TextDocumentContentChangeWholeDocument(text + typed)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def settle() -> None:
        """Lets the server finish with one edit, as it would between two keystrokes."""
        await asyncio.sleep(0.15)
        await client.text_document_folding_range_async(
            types.FoldingRangeParams(types.TextDocumentIdentifier(uri))
        )
        while not published.empty():
            published.get_nowait()

    await client.start_io(*_SERVER)
    await client.initialize_async(
        types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri())
    )
    client.initialized(types.InitializedParams())
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "foescript", 0, text))
    )
    await published.get()
    times: dict[str, list[float]] = {name: [] for name in (*_EDITS, *_COMPLETIONS)}
    for number in range(1, rounds + 1):
        for name, (typed, code) in _EDITS.items():
            await settle()
            start = perf_counter()
            edit(typed.format(number))
            end, answer = await published.get()
            errors = [
                each.code for each in answer.diagnostics if each.severity == types.DiagnosticSeverity.Error
            ]
            if errors != ([code] if code else []):
                raise click.ClickException(f"wrong answer to `{name}`: {answer.diagnostics}")
            times[name].append((end - start) * 1000)
        for name, typed in _COMPLETIONS.items():
            rows = (text + typed.format(number)).split("\n")
            position = types.Position(len(rows) - 1, len(rows[-1]))
            await settle()
            start = perf_counter()
            edit(typed.format(number))
            offered = await client.text_document_completion_async(
                types.CompletionParams(types.TextDocumentIdentifier(uri), position)
            )
            times[name].append((perf_counter() - start) * 1000)
            if not isinstance(offered, types.CompletionList) or not offered.items:
                raise click.ClickException(f"no answer to `{name}`")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


@click.command()
@click.option("--lines", default=2000, show_default=True, help="The project's least size, with the library.")
@click.option("--rounds", default=30, show_default=True, type=click.IntRange(2))
def main(lines: int, rounds: int) -> None:
    """Time the language server's diagnostics and completion after an edit."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        click.echo(f"{write_project(folder, lines):,} lines, {rounds} rounds")
        times = asyncio.run(measure(folder, rounds))
    click.echo(f"{'after an edit':<32}{'best':>8}{'median':>8}{'95%':>8}  ms")
    for label, each in times.items():
        slow = quantiles(each, n=20, method="inclusive")[-1]
        click.echo(f"{label:<32}{min(each):>8.1f}{median(each):>8.1f}{slow:>8.1f}")


if __name__ == "__main__":
    main()
