"""The numbers in docs/limits.md are the code's."""

import re
from pathlib import Path
from pkgutil import resolve_name

from foescript.dsl.codes import CODES
from foescript.runtime.machine import limits
from foescript.runtime.machine.enums import Fault

PAGE = (Path(__file__).parent.parent / "docs" / "limits.md").read_text(encoding="utf-8")
MACHINE = "runtime.machine.limits:"

# By the first words of its row.
CONSTANTS = {
    "bytes in a script": "dsl.loader:MAX_FILE_BYTES",
    "files in a game": "dsl.loader:MAX_FILES",
    "bytes in all": "dsl.loader:MAX_GAME_BYTES",
    "bytes in a [sheet]": "dsl.sheets.grid:MAX_TEXT_BYTES",
    "bytes in a workbook": "dsl.sheets.grid:MAX_WORKBOOK_BYTES",
    "rows": "dsl.sheets.grid:MAX_ROWS",
    "columns": "dsl.sheets.grid:MAX_COLUMNS",
    "bytes in a picture": "dsl.assets:MAX_ASSET_BYTES",
    "pixels": "dsl.assets:MAX_IMAGE_SIDE",
    "bytes in a replay": "runtime.replays.format:MAX_BYTES",
    "nested blocks": "dsl.resolve.context:MAX_DEPTH",
    "values that": "dsl.checks.cycles:MAX_CHAIN",
    "digits": "dsl.syntax.numbers:MAX_DIGITS",
    "characters in a name": "dsl.accents:MAX_COMPOSED",
    "parameters": "dsl.syntax.builder:MAX_PARAMETERS",
    "inputs": "dsl.controls:MAX_INPUTS",
    "tiles": "dsl.checks.board:MAX_BOARD_SIDE",
    "seeds": "dsl.words:MAX_SEEDS",
    "passes": MACHINE + "MAX_PASSES",
    "steps": MACHINE + "MAX_STEPS",
    "actors found": MACHINE + "FINDS_PER_STEP",
    "nested calls": MACHINE + "MAX_DEPTH",
    "actors |": MACHINE + "MAX_ACTORS",
    "plain bullets": MACHINE + "MAX_PLAIN_BULLETS",
    "coroutines": MACHINE + "MAX_COROUTINES",
    "whole numbers": MACHINE + "MAX_RANGE",
    "players": MACHINE + "MAX_PLAYERS",
    "options": MACHINE + "MAX_OPTIONS",
    "locals": MACHINE + "MAX_VALUES",
    "a coordinate": MACHINE + "LARGEST",
    "health": MACHINE + "LARGEST_AMOUNT",
    "seconds": MACHINE + "LONGEST_WAIT",
    "characters in a logged": "runtime.trace:MAX_TEXT",
    "close pairs of": MACHINE + "MAX_CROWD_PAIRS",
    "close pairs that": MACHINE + "MAX_CONTACT_PAIRS",
    "actors drawn": "runtime.view.thinning:MOST_DRAWN",
    "effects": "runtime.view.game:MOST_HEARD",
}


def test_each_row_has_the_number_of_its_constant():
    stated = {}
    for number, text in re.findall(r"^\| ([\d,]+) \| (.*)$", PAGE, re.MULTILINE):
        (name,) = (name for start, name in CONSTANTS.items() if text.startswith(start))
        stated[name] = int(number.replace(",", ""))
    assert stated == {name: resolve_name(f"foescript.{name}") for name in CONSTANTS.values()}


def test_every_limit_of_the_machine_has_a_row():
    names = {MACHINE + name for name in vars(limits) if name.startswith(("MAX_", "LARGEST"))}
    assert names <= set(CONSTANTS.values())


def test_every_error_that_it_names_exists():
    faults = {fault.name.lower().replace("_", "-") for fault in Fault}
    assert set(re.findall(r"\| `([a-z-]+)` \|$", PAGE, re.MULTILINE)) <= faults | set(CODES)
