"""What a name in a script stands for."""

from typing import NamedTuple

from ..plan import Node
from ..resolve.arguments import signature_of
from ..resolve.namespace import VERB_FORMS, Entry, Namespace
from ..source import Span
from ..words import APPLY_STATUS, FUNCTIONS, TRIGGERS, VERBS, Param, Stat, Word

PICK = Word(
    "pick",
    "Dice that come up as one of these: evenly, or by weight as in `pick(a: 3, b: 1)`.",
    (Param("options", "any", "", required=True, plain=True, variadic=True),),
    "any",
)
REPEAT = Word(
    "repeat",
    "Runs its block a number of times, or for ever.",
    (
        Param("count", "count", "How many times.", plain=True),
        Param("speedup", "number", "How much faster each pass is, as a share of the first."),
    ),
)

# The forms that no script declares.
BUILT_IN = ("verb", "function", "value", "stat", "trigger", "choice", "argument", "given")

# The Plan's node for each name that is a value, by its file's name, line and column.
Meanings = dict[tuple[str, int, int], Node]


class Symbol(NamedTuple):
    """`form` is a declaring keyword, one of `BUILT_IN`, or `local`, `parameter`, `group`, `kind var`,
    `signal` or `import`. `home` tells apart those of one name; kinds' vars and signals go by name alone.
    """

    form: str
    name: str
    home: str = ""


class Occurrence(NamedTuple):
    span: Span
    symbol: Symbol
    is_definition: bool = False
    record: Entry | Word | Stat | Param | None = None
    # For an argument's name that stands without its `=`: the gap between it and its value.
    gap: Span | None = None


class Callee(NamedTuple):
    """What takes arguments: a built-in word, or a declaration seen as one."""

    word: Word
    entry: Entry | None = None


def find_verb(names: Namespace, name: str, in_library: bool) -> Callee | None:
    if entry := names.find(name, VERB_FORMS, in_library):
        word = Word(name, "", APPLY_STATUS.params) if entry.form == "status" else signature_of(entry)
        return Callee(word, entry)
    return Callee(VERBS[name]) if name in VERBS else None


def find_function(names: Namespace, name: str, in_library: bool) -> Callee | None:
    if entry := names.find(name, ("func",), in_library):
        return Callee(signature_of(entry), entry)
    word = PICK if name == "pick" else FUNCTIONS.get(name)
    return Callee(word) if word else None


def trigger_word(name: str) -> Word:
    return TRIGGERS.get(name, TRIGGERS["signal"])
