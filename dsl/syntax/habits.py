"""Whole phrases that newcomers write, recognised in a line that has already failed to parse."""

import re
from collections.abc import Iterator

from .nodes import Place, Unreadable
from .tokens import Token

# A longer line is no slip of the hand, and gets the general explanations.
_LONGEST_LINE = 300
_DECLARES = "(?:enemy|bullet|tower|player|pickup|prop|wave|encounter|event|stage|status|action)"
_FOREIGN, _SYNTAX = "foreign-syntax", "syntax"
_RGB = "write a name such as `red`, or `rgb(255, 128, 0)`"

# A pattern whose group `at` is underlined, a code, a message and a hint. Those two may quote the groups.
_HABITS = (
    (r"color *= *(?P<at>#[0-9a-fA-F]{3,8})\b", _FOREIGN, "`#` begins a comment, and is no color", _RGB),
    (r"color *= *(?P<at>\((?P<parts>[^(),]+,[^(),]+,[^(),]+)\))", _SYNTAX,
     "three numbers alone are no color", "write `rgb({parts})`"),
    (r"(?<!\w)(?P<at>#)(?P<name>[^\W\d]\w*) *[<>=~!].*", _FOREIGN,
     "`#` begins a comment, and does not count", "write `count({name})` for a crowd, or `len({name})` for a list"),
    (r"^on +(?P<at>health *<=? *(?P<share>[\d.]+%))", _SYNTAX,
     "`on` takes a trigger, not a condition", "write `on near_death below={share}:`"),
    (r"^on +(?P<at>[\w.]+ *(?:[<>]=?|[=!]=)[^:]+)", _SYNTAX,
     "`on` takes a trigger, not a condition", "write `on spawn:`, and under it `wait until {at}`"),
    (r"^on +(?!press\b|release\b)(?P<name>\w+)(?P<at>\([\w, ]*\))", _FOREIGN,
     "a trigger takes no parameters", "write `on {name}:`; `on hit` has `other`, and `on damage` has `amount`"),
    (r"^on +tick +(?P<at>[\d.]+\w*) *:", _SYNTAX, "a period needs its `every`", "write `on tick every {at}:`"),
    (r"^(?P<at>(?:On|on_?)(?:[A-Z]|(?<=_)[a-z])\w*)\([\w, ]*\) *:", _FOREIGN,
     "a trigger is not written as a method", "write `on TRIGGER:`, as in `on death:`"),
    (rf"^{_DECLARES} +(?P<at>(?P<a>[^\W\d]\w*)[ -](?!extends\b|for\b)(?P<b>[^\W\d]\w*)) *:", _SYNTAX,
     "a name is one word", "write `{a}_{b}`"),
    (rf'^{_DECLARES} +(?P<at>"[^"]*")', _SYNTAX, "a name has no quotes", "remove them"),
    (rf"^(?P<form>{_DECLARES}) +(?P<at>\d+) *:", _SYNTAX,
     "a name begins with a letter", "write `{form} {form}{at}:`"),
    (r"^(?P<at>player) *:", _SYNTAX,
     "a player needs a name", "write `player hero extends ship:`, which keeps the ship's gun"),
    (r"(?<![\w.])(?P<at>new) +(?P<name>\w+)\(", _FOREIGN,
     "Foescript has no `new`", "write `spawn KIND at (9, 5)` for an actor, or `(x, y)` for a point"),
    (r"\bwait +(?P<at>(?P<a>\d+):(?P<b>\d\d))$", "bad-number",
     "a time is not written with `:`", "write `{a}min + {b}s`"),
    (r"\bwait +(?P<at>while) +(?P<rest>[^#]*[^#\s])", _SYNTAX,
     "there is no `wait while`", "write `wait until not ({rest})`"),
    (r"\b(?P<verb>spawn|fire) .*?(?P<at>(?P<count>\b\d+) +times)\b", _SYNTAX,
     "the count comes before the kind", "write `{verb} {count} KIND`"),
    (r"^for +(?P<at>\w+ *, *\w+) +in\b", _FOREIGN,
     "`for` gives one item at a time, with no key or index", "write `for item in LIST:`"),
    (r"(?P<at>\bis +not +(?:None|null|nil))\b", _FOREIGN,
     "Foescript has no `is` operator", "remove this: an actor is true while it is there"),
    (r"(?P<at>\bis +(?:None|null|nil))\b", _FOREIGN,
     "Foescript has no `is` operator", "write `not NAME`: an actor is false once it is gone"),
    (r"\[[^\[\]]+ (?P<at>for) +\w+ +in\b", _FOREIGN,
     "a list cannot be built by a loop", "write out its items, or work each out in `for x in LIST:`"),
    (r"^(?P<form>let|var|const|param) +(?P<name>\w+) *(?P<at>: *\w+) *=", _FOREIGN,
     "types are inferred, and never written", "write `{form} {name} = VALUE`"),
    (r"^(?P<form>let|var|const|param) +(?P<at>\w+) *$", _SYNTAX,
     "`{at}` needs a first value", "write `{form} {at} = 0`, or `= nobody` if it will hold an actor"),
    (r"^(?:action|func) .*?(?P<at>\b(?:int|float|double|bool|string)) +(?P<name>\w+)", _FOREIGN,
     "types are inferred, and never written", "write only `{name}`"),
    (r"^func +(?P<head>\w+\([^()]*\)) *(?P<at>:)", _FOREIGN,
     "a func is one formula, after `=`", "write `func {head} = VALUE`; for steps, declare an `action`"),
    (r"^import +(?P<at>[\w./]+) *$", _FOREIGN,
     "an import is written in quotes", 'write `import "{at}"`; a file of your own also needs its `.foe`'),
    (r"= *(?P<at>choose) +\"", _SYNTAX,
     "`choose` is a command, and has no value", "give it a line of its own, and read `choice` on the next"),
    (r"\b(?:log|banner) +\"[^\"]*\"(?P<at>, *(?P<name>[\w.]+)) *$", _SYNTAX,
     "this takes one text", 'put the value inside it, as in `"... {{{name}}}"`'),
    (r"\bhorde +(?P<at>\w+(?:, *\w+)+)", _SYNTAX, "`horde` takes one kind, or dice", "write `pick({at})`"),
    (r"^expect .*(?P<at>, *\"[^\"]*\") *$", _FOREIGN,
     "`expect` takes no message", "remove it; a failure shows the line and both values"),
    (r"^expect +(?P<at>never) +(?P<rest>[^#]*[^#\s])", _SYNTAX,
     "there is no `expect never`", "write `expect always not ({rest})`"),
    (r"^expect\(.*\)(?P<at>\.\w+)[(.]", _FOREIGN, "`expect` takes a plain condition", "write `expect A == B`"),
)  # fmt: skip


def habits(text: str, stuck: Token, tokens: list[Token]) -> Iterator[Unreadable]:
    """Those that take in the token at which the parser stuck, and that begin outside any quoted text."""
    for pattern, code, message, hint in _HABITS if len(text) <= _LONGEST_LINE else ():
        for match in re.finditer(pattern, text):
            start, end = match.span("at")
            is_quoted = any(token.kind == "TEXT" and token.start < start < token.end for token in tokens)
            is_comment = match["at"].startswith("#")  # the parser then sticks at the end, just before it
            is_stuck_here = match.start() <= stuck.start <= match.end() or (
                is_comment and stuck.kind == "end" and not text[stuck.start : start].strip()
            )
            if is_stuck_here and not is_quoted:
                parts = match.groupdict()
                yield Unreadable(Place(start, end), code, message.format(**parts), hint.format(**parts))
