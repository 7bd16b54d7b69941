"""Short ways to compile a sheet, and to make a workbook."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from foescript.dsl import ScriptError, compile_file


def plan_with(sheet, script="", name="enemies.csv"):
    Path(name.partition("#")[0]).write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
    Path("main.foe").write_text(f'import "{name}"\n{script}', encoding="utf-8")
    return compile_file("main.foe")


def problems_with(*arguments, **options):
    with pytest.raises(ScriptError) as caught:
        plan_with(*arguments, **options)
    return caught.value.diagnostics


def workbook(rows, change=None):
    """`change` is given the worksheet."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(data)
    return data.getvalue()


def rewritten(book, old, new, part="xl/worksheets/sheet1.xml", compression=zipfile.ZIP_DEFLATED):
    """The workbook with a change to its XML, for what openpyxl cannot write."""
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as before, zipfile.ZipFile(data, "w", compression) as after:
        assert old.encode() in before.read(part)
        for name in before.namelist():
            xml = before.read(name)
            after.writestr(name, xml.replace(old.encode(), new.encode(), 1) if name == part else xml)
    return data.getvalue()
