"""The words that explain a name: its usage, its help text, and its author's comment."""

from ..plan_text import expression_text
from ..resolve.namespace import Entry
from ..source import Span
from ..syntax import nodes
from ..syntax.roles import PREPOSITIONS
from ..words import EXPECT, Param, Word
from .symbols import REPEAT, Callee

KEYWORDS = {
    "enemy": "Declares a kind of actor that is against the players.",
    "bullet": "Declares a kind of actor that flies along its heading and hits its shooter's opponents.",
    "tower": "Declares a kind of actor on the players' side.",
    "player": "Declares a kind of actor that a player steers.",
    "pickup": "Declares a kind of actor that is spent when a player touches it.",
    "prop": "Declares a kind of actor that touches nothing.",
    "extends": "Inherits the parent's stats, vars, triggers and `does`.",
    "wave": "Declares a routine that ends with its body, and counts toward `round`.",
    "encounter": "Declares a routine that ends when its body has ended and its enemies are gone.",
    "event": "Declares a routine with odds.",
    "stage": "Declares a routine that a game can begin with.",
    "status": "Declares a passing change to an actor's stats.",
    "action": "Declares a verb of your own. Its caller waits for it.",
    "func": "Declares a formula.",
    "const": "Declares a fixed value. Dice in it roll at each use.",
    "param": "Declares a fixed value that `--set` can change.",
    "var": "Declares a value that the whole script shares; in a kind, one for each actor.",
    "let": "Declares a local of this block.",
    "input": "Names an action of the player's, and gives its default controls.",
    "import": "Brings in the declarations of a file, or of a part of the library.",
    "arena": "Sets up the field.",
    "test": "Declares a test, which `foe test` runs.",
    "expect": EXPECT.help,
    "on": "Runs its block when a trigger fires or a signal is heard.",
    "does": "The actor's own behaviour, which begins when the chain from its spawn has ended.",
    "then": "Joins the next step. After `spawn`, the newborn runs what follows.",
    "repeat": REPEAT.help,
    "every": "Runs its block at once, and then this long after the start of each pass.",
    "for": "`for T:` is a phase that lasts exactly so long. `for x in xs:` goes through a list or a crowd.",
    "until": "Lasts until the condition holds.",
    "while": "Runs its block again as long as the condition holds.",
    "together": "Runs each statement as a branch, and ends with the last.",
    "race": "Runs each statement as a branch, ends with the first, and cancels the rest.",
    "do": "Groups several steps as one branch.",
    "start": "Runs a statement in the background, until its phase, routine or actor ends.",
    "finally": "Runs when its block ends or is cut short. It cannot wait.",
    "tell": "Hands its block to each member of a crowd.",
    "break": "Leaves the loop.",
    "return": "Ends the action, routine or handler.",
    "dice": "The argument's dice roll at each use, and not once at the call.",
}


def comment_above(span: Span) -> str:
    """The comment directly above a line, or else the one at its end."""
    rows, first = span.source.rows, span.line - 1
    while first and rows[first - 1].lstrip().startswith("#"):
        first -= 1
    comments = (row.strip().removeprefix("#").strip() for row in rows[first : span.line - 1])
    return " ".join(comments) or rows[span.line - 1].rpartition('"')[2].partition("#")[2].strip()


def head_of(entry: Entry) -> str:
    """A declaration's first line, without its block."""
    return entry.line.quote(entry.statement)


def _spelling(param: Param, is_call: bool) -> str:
    if param.plain:
        text = param.name.upper() + ("..." if param.variadic else "")
    else:
        joint = " " if param.name in PREPOSITIONS and not is_call else "="
        text = f"{param.name}{joint}{param.type.upper()}"
    return text if param.required else f"[{text}]"


def usage(word: Word, is_call: bool = False) -> tuple[str, list[tuple[int, int]]]:
    """How to write the word, and where each parameter stands in that."""
    return _joined(word.name, [_spelling(param, is_call) for param in word.params], is_call)


def callee_usage(callee: Callee, is_call: bool) -> tuple[str, list[tuple[int, int]]]:
    entry = callee.entry
    if entry is None or entry.form == "status" or not isinstance(entry.statement, nodes.Header):
        return usage(callee.word, is_call)
    parts = [
        name.text + (f"={entry.line.quote(default)}" if default else "")
        for name, default, _ in entry.statement.parameters
    ]
    return _joined(callee.word.name, parts, is_call)


def _joined(name: str, parts: list[str], is_call: bool) -> tuple[str, list[tuple[int, int]]]:
    text = name + ("(" if is_call else "")
    places = []
    for position, part in enumerate(parts):
        text += (", " if position else "") if is_call else " "
        places.append((len(text), len(text) + len(part)))
        text += part
    return text + (")" if is_call else ""), places


def param_help(param: Param) -> str:
    default = f"By default `{expression_text(param.default)}`." if param.default else ""
    return " ".join(filter(None, (f"({param.type})" if param.type else "", param.help, default)))
