"""The pages that are written by hand stay true."""

import re
from pathlib import Path

import pytest

from foescript.dsl import compile_source
from foescript.dsl.warnings import design_warnings
from foescript.runtime.machine.enums import Fault

ROOT = Path(__file__).parent.parent
# The scripts in errors.md are wrong on purpose.
PAGES = [ROOT / "README.md", *sorted(page for page in ROOT.glob("docs/*.md") if page.name != "errors.md")]
RUNNING = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("running.md", "limits.md"))


def scripts():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        script = ""
        for block in re.finditer(
            r"^(<!-- continues -->\n)?```foe\n(.*?)^```", text, re.MULTILINE | re.DOTALL
        ):
            script = f"{script}\n{block[2]}" if block[1] else block[2]
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(page, script, id=f"{page.name}:{line}")


@pytest.mark.parametrize(("page", "script"), list(scripts()))
def test_every_script_in_the_docs_compiles_with_no_warning(page, script):
    assert [each.render() for each in design_warnings(compile_source(script, str(page)))] == []


def test_every_run_time_error_is_listed():
    codes = [fault.name.lower().replace("_", "-") for fault in Fault if fault]
    assert [code for code in codes if f"`{code}`" not in RUNNING] == []
