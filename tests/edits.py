"""Random edits of a script that leave it compiling."""

import re

from games import plan_of
from programs import random_program

from foescript.dsl import ScriptError


def _one_edit(lines, other, dice):
    at = dice.randrange(len(lines))
    indent = len(lines[at]) - len(lines[at].lstrip())
    end = next(
        (k for k in range(at + 1, len(lines)) if len(lines[k]) - len(lines[k].lstrip()) <= indent), len(lines)
    )
    before, step, after, pad = lines[:at], lines[at:end], lines[end:], " " * indent
    match dice.randrange(7):
        case 0:
            step = []
        case 1:
            step = step * 2
        case 2:
            head = dice.choice(["for 2s:", "together:", "race:", "repeat 2:", "if true:", "until time > 3s:"])
            step = [pad + head, *("    " + line for line in step)]
        case 3:
            step = [line[4:] for line in step[1:]]
        case 4:
            step = [pad + dice.choice(other).strip(), *step[1:]]
        case _:
            step[0] = re.sub(r"(?<![\w.])\d+", lambda found: str(int(found[0]) + dice.randint(0, 2)), step[0])
    return before + step + after


def any_edit(script, dice, author=random_program, tries=10):
    """A few lines deleted, doubled, wrapped, unwrapped, replaced or renumbered; now and then a whole new script."""
    other = author(dice.randrange(10_000))
    if dice.random() < 0.1:
        return other
    for _ in range(tries):
        candidate = "\n".join(
            _one_edit([line for line in script.splitlines() if line.strip()], other.splitlines(), dice)
        )
        try:
            plan_of(candidate)
        except ScriptError:
            continue
        script = candidate
    return script
