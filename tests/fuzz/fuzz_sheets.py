"""Fuzzes the sheet reader. A sheet gives a plan that can be stored, or errors that can be shown.

uv run --group fuzz python tests/fuzz/fuzz_sheets.py -max_total_time=600 -timeout=10 -max_len=6000
"""

import io
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris
import openpyxl

with atheris.instrument_imports(include=["foescript"]):
    from foescript.dsl import Files, ScriptError, compile_project, compile_source, design_warnings
    from foescript.dsl.sheets import workbook  # noqa: F401 - or it would be loaded later, with no coverage

SCRIPT = """
const boost = 2
enemy bat:
    var toll = 1
    var title = "Bat"
tower gun: size = 1
"""
ROWS = [
    ["Enemies"],
    [
        "Name",
        "extends",
        "Health",
        "Grace (ms)",
        "color",
        "solid",
        "toll",
        "title",
        "var new",
        "position",
        "notes",
    ],
    [
        "Red Bat",
        "bat",
        "10-15",
        1.234,
        "#ff8800",
        True,
        "25%",
        'a "b" {c}',
        "(1..2) * boost",
        "(1, 2)",
        "9:20",
    ],
    ["gun", "", "1,200.5", "2 s", "Red", "no", "-", "", "pick(1, 2)", "", "=A1"],
]
WORDS = [
    *(
        "name",
        "about",
        "sprite",
        "shape",
        "luck",
        "age",
        "var ",
        "Total",
        "TRUE",
        "inf",
        "Oct",
        "#REF!",
        "a.png",
    ),
    *(
        "..",
        " to ",
        "e-9",
        "1,000",
        "1.000",
        "%",
        "°",
        "\u2013",
        "\uff11",
        "\u00a0",
        "\ufeff",
        "\u2028",
        "ß",
        "İ",
    ),
    *(
        " if ",
        " then ",
        ' t="d"',
        ' t="b"',
        ' t="str"',
        ' s="1"',
        ' s="2"',
        "<f>A1</f>",
        "<v>1e999</v>",
        "_x000D_",
    ),
]
# An input's first byte says what the rest is: a whole file, or one part of a sound workbook.
TARGETS = ("a.csv", "a.xlsx", "xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml")


def sound_workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.active["D3"].number_format, book.active["A1"].number_format = "0%", "d-mmm"
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("G3:G4")
    book.save(data)
    return data.getvalue()


BOOK = sound_workbook()
with zipfile.ZipFile(io.BytesIO(BOOK)) as archive:
    PARTS = {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


class OneSheet(Files):
    def __init__(self, name, data):
        super().__init__()
        self.name, self.data = name, data

    def read(self, path, most):
        return self.data if path.name == self.name else super().read(path, most)

    def has(self, path):
        return path.name == self.name

    def has_other(self, path):
        return False

    def names_in(self, folder, suffix):
        return []


def with_part(part, data):
    book = io.BytesIO()
    with zipfile.ZipFile(book, "w") as archive:
        for name, xml in (PARTS | {part: data}).items():
            archive.writestr(name, xml)
    return book.getvalue()


def check(given):
    target, data = TARGETS[sum(given[:1]) % len(TARGETS)], given[1:]
    name, data = ("a.xlsx", with_part(target, data)) if target in PARTS else (target, data)
    try:
        plan = compile_source(f'import "{name}"{SCRIPT}', files=OneSheet(name, data))
    except ScriptError as error:
        assert str(error).encode()
        assert "\x1b" not in str(error)
        return
    design_warnings(plan)
    assert str(plan).encode()
    assert all(file.text.encode() for file in plan.project.files)
    assert compile_project(plan.project) == plan


def seeds():
    for delimiter in ",;\t":
        rows = (('"' + str(cell).replace('"', '""') + '"' for cell in row) for row in ROWS)
        yield b"\0" + "\n".join(map(delimiter.join, rows)).encode()
    for header, *cells in zip(*ROWS[1:], strict=True):
        yield from (f"\0name;{header}\nimp;{cell}".encode() for cell in cells)
    for number, target in enumerate(TARGETS[1:], 1):
        yield bytes([number]) + PARTS.get(target, BOOK)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(seeds()):
            (corpus / str(number)).write_bytes(seed)
        words.write_text(
            "".join('"\\x' + word.encode().hex("x").replace("x", "\\x") + '"\n' for word in WORDS)
        )
        atheris.Setup([sys.argv[0], f"-dict={words}", *sys.argv[1:], str(corpus)], check)
        atheris.Fuzz()
