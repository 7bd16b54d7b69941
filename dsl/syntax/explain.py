"""Says in a writer's terms why a line did not parse."""

from collections.abc import Iterator

from ..spelling import closest
from ..words import ARENA, FUNCTIONS, STATS, VERBS
from .foreign import FOREIGN_METHODS, FOREIGN_STATEMENTS, FOREIGN_VALUES
from .habits import habits
from .nodes import Place, Unreadable
from .numbers import UNIT_SPELLINGS
from .roles import (
    BIRTH_VERBS,
    BUTTON_TRIGGERS,
    DEFINITIONS,
    ENDS_VALUE,
    NAMING_WORDS,
    RESERVED,
    ROLES,
    ROUTINES,
    STATEMENT_WORDS,
)
from .tokens import Token

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_SETTINGS = frozenset((*STATS, *(param.name for param in ARENA.params)))
_BLOCK_WORDS = frozenset(
    (*ROLES, *ROUTINES, "status", "action", "arena", "on", "if", "else", "while", "for", "until", "every")
) | {"repeat", "together", "race", "do", "finally", "tell", "test"}
_SHAPES = {
    **{role: f"{role} NAME:` or `{role} NAME extends PARENT:" for role in ROLES},
    **{form: f"{form} NAME:" for form in ROUTINES},
    **{form: f"{form} NAME = VALUE" for form in DEFINITIONS},
    **{form: f"{form}:" for form in ("arena", "together", "race", "do", "finally")},
    **{form: f"{form} CONDITION:" for form in ("if", "while", "until")},
    "import": 'import "enemies.foe"',
    "input": 'input dash = "shift", "pad_b"',
    "status": "status NAME for 3s:",
    "action": "action NAME(a, b=1):",
    "func": "func NAME(a, b) = VALUE",
    "on": "on TRIGGER: COMMAND",
    "else": "else:` or `else if CONDITION:",
    "for": "for 2s:` or `for x in LIST:` or, to count, `repeat 3:",
    "every": "every 2s:",
    "repeat": "repeat:` or `repeat 3:",
    "tell": "tell WHOM: COMMAND",
    "start": "start COMMAND",
    "does": "does COMMAND",
    "test": 'test "TITLE":',
    "expect": "expect CONDITION` or `expect A near B within 2s",
    "VERB": "VERB VALUE name=VALUE",
}


def explain(tokens: list[Token], position: int, expected: set[str], text: str) -> Unreadable:
    """`position` is that of the token that does not fit, or one past the last."""
    return next(_Mistake(tokens, position, expected, text).explanations())


class _Mistake:
    def __init__(self, tokens: list[Token], position: int, expected: set[str], text: str) -> None:
        end = Token("end", "", tokens[-1].end, tokens[-1].end + 1)
        self.token, self.following = [*tokens[position : position + 2], end, end][:2]
        self.last = tokens[position - 1] if position else Token("", "", 0, 0)
        self.tokens = tokens
        self.expected = expected
        self.text = text
        self.rest = tokens[position:]
        # The statement in hand, up to the token, and the brackets that are open there.
        self.statement: list[Token] = []
        self.brackets: list[Token] = []
        for token in tokens[:position]:
            if token.kind == "VERB" and self.statement and self.statement[0].kind == "on":
                self.statement = []
            self.statement.append(token)
            if token.text in ("(", "["):
                self.brackets.append(token)
            elif token.kind in (")", "]"):
                self.brackets.pop()
            elif token.kind in (":", "then", "start", "does") and not self.brackets:
                self.statement = []
        self.first = self.statement[0] if self.statement else self.token

    def explanations(self) -> Iterator[Unreadable]:
        """Those that apply, the most specific first."""
        if self.first.text not in FOREIGN_STATEMENTS:
            yield from habits(self.text, self.token, self.tokens)
        yield from self._of_other_languages()
        yield from self._of_blocks()
        yield from self._of_values()
        yield self._in_general()

    def _slip(self, message: str, hint: str, code: str = "syntax") -> Unreadable:
        return Unreadable(self.token, code, message, hint)

    def _of_other_languages(self) -> Iterator[Unreadable]:
        token, first, last = self.token, self.first, self.last
        if first.kind == "VERB" and first.text in FOREIGN_STATEMENTS:
            yield Unreadable(
                first, "foreign-syntax", f"Foescript has no `{first.text}`", FOREIGN_STATEMENTS[first.text]
            )
        if first.kind == "for" and token.kind in ("=", ","):
            yield Unreadable(
                first, "foreign-syntax", "`for` takes its numbers after `in`", "write `for k in 1..10:`"
            )
        if token.text == "is":
            yield self._slip(
                "Foescript has no `is` operator", "write `==`, or `is_a(self, KIND)`", "foreign-syntax"
            )
        if len(self.tokens) > 2 and self.tokens[0].text in _SETTINGS and self.tokens[1].kind == ":":
            hint = f"write `{self.tokens[0].text} = ...`"
            yield Unreadable(
                self.tokens[1], "foreign-syntax", "a `:` begins a block, and gives no value", hint
            )
        if token.kind == "CALL" and last.kind == "VERB":
            inside = self.text[token.end : self.rest[-1].start]
            is_simple = self.rest[-1].kind == ")" and not any(
                part.kind in (",", "CALL") for part in self.rest[1:]
            )
            example = f"{last.text} {inside}".strip() if is_simple else f"{last.text} VALUE name=VALUE"
            yield self._slip("a command takes no brackets", f"write `{example}`", "foreign-syntax")
        if token.kind == "CALL" and len(self.statement) >= 3 and self.statement[-2].kind == ".":
            yield self._slip("Foescript has no methods", self._in_place_of_method(), "foreign-syntax")
        if token.kind == "CALL" and first.kind in ROLES:
            yield self._slip(
                "a parent is not written in brackets",
                f"write `{first.text} {last.text} extends {self.following.text}:`",
                "foreign-syntax",
            )
        if token.kind == "CALL" and first.kind in ROUTINES:
            yield self._slip(
                f"`{first.text}` takes no parameters", "remove the brackets, or declare an `action`"
            )
        if last.kind == "return" and token.kind != "end":
            yield self._slip(
                "`return` takes no value", "for a value, write `func NAME(a) = VALUE`", "foreign-syntax"
            )
        if token.kind == "in" and first.kind != "for":
            yield self._slip("`in` belongs only in `for x in LIST:`", "compare with `==`, `<` or `>`")
        if token.kind == ":" and first.kind == "VERB" and self.following.kind == "end":
            yield self._slip(f"`{first.text}` takes no block here", "remove the `:`")

    def _in_place_of_method(self) -> str:
        subject, method = self.statement[-3], self.last.text
        known = FOREIGN_VALUES.get(subject.text) or FOREIGN_METHODS.get(method.lower())
        if known:
            return known
        if method in FUNCTIONS:
            return f"write `{method}(...)`"
        whom = subject.text if subject.kind == "NAME" else "WHOM"
        command = f"{method} ..." if method in VERBS else "COMMAND"
        return f"to have an actor do something, write `tell {whom}: {command}`"

    def _of_blocks(self) -> Iterator[Unreadable]:
        token, first = self.token, self.first
        if first.kind in _BLOCK_WORDS and ":" in self.expected and not self.brackets:
            if token.kind == "end":
                yield self._slip(
                    f"this `{first.text}` needs a `:` before its block", "add `:`", "missing-colon"
                )
            if token.text in ("then", "do"):
                yield self._slip(f"a block begins with `:`, not `{token.text}`", "write `:`", "missing-colon")
            is_unit = self.last.kind == "NUMBER" and token.text in UNIT_SPELLINGS
            if token.kind == "NAME" and not is_unit and not any(later.kind == ":" for later in self.rest):
                yield self._slip(
                    f"this `{first.text}` needs a `:` before its block",
                    f"write `: {token.text}`",
                    "missing-colon",
                )
        _, trigger, button, *_ = [*self.statement, token, token, token]
        if first.kind == "on" and trigger.text in BUTTON_TRIGGERS and button.kind in ("TEXT", "CALL"):
            yield Unreadable(
                button,
                "syntax",
                f"`on {trigger.text}` takes the bare name of an input",
                f'declare `input dash = "shift"`, and write `on {trigger.text} dash:`',
            )
        if token.kind == "then" and not self.statement:
            yield self._slip(
                "no step comes before this `then`", "remove it, or indent it under the line that it continues"
            )
        if token.kind == "else" and self.statement:
            yield self._slip("`else` begins a line of its own", "put it under its `if`")
        if (
            token.kind == "end"
            and "else" in self.expected
            and any(part.kind == "if" for part in self.statement[1:])
        ):
            condition = next(part for part in self.statement[1:] if part.kind == "if")
            yield Unreadable(
                condition,
                "syntax",
                "an `if` after a value needs an `else`",
                "to skip a command, write `if CONDITION: COMMAND`",
            )
        if token.kind == "end" and not self.statement:
            yield Unreadable(
                self.last, "syntax", f"nothing follows `{self.last.text}`", "add a command, or remove it"
            )
        if (
            first.kind == "VERB"
            and (meant := closest(first.text, STATEMENT_WORDS | {"if", "else"}))
            and self.tokens[-1].kind == ":"
        ):
            yield Unreadable(
                first, "syntax", f"no statement begins with `{first.text}`", f"did you mean `{meant}`?"
            )

    def _of_values(self) -> Iterator[Unreadable]:
        token, first, last = self.token, self.first, self.last
        if token.text in RESERVED and (last.kind in NAMING_WORDS or self.following.kind == "="):
            yield self._slip(
                f"`{token.text}` is a keyword, and cannot be a name", "choose another name", "reserved-name"
            )
        if last.kind == "NUMBER" and token.kind == "NAME" and token.text in UNIT_SPELLINGS:
            yield self._slip(
                "a unit stands directly after its number",
                f"write `{last.text}{UNIT_SPELLINGS[token.text]}`",
                "bad-number",
            )
        if (
            last.text in BIRTH_VERBS
            and last.kind == "NAME"
            and self.statement[-2:-1]
            and self.statement[-2].kind == "="
        ):
            hint = f"write `let made = {last.text} ...`, and assign `made` on the next line"
            yield Unreadable(last, "syntax", f"only `let` can take the actor from `{last.text}`", hint)
        if token.kind in _COMPARISONS and any(part.kind in _COMPARISONS for part in self.statement):
            yield self._slip("comparisons do not chain", "write `a < b and b < c`")
        if token.kind == "==" and (first.kind in DEFINITIONS or last.kind == "VERB"):
            yield self._slip("`==` compares, and does not assign", "write `=`")
        if token.kind == "=" and (self.brackets or last.kind != "KEY") and "==" in self.expected:
            yield self._slip("`=` assigns, and does not compare", "write `==`")
        if token.kind == "," and self.brackets and self.brackets[-1].kind == "(":
            yield self._slip("a point has two parts", "write `(x, y)`, or a list as `[a, b, c]`")
        step = self.following if token.kind == "," else token
        if first.kind == "VERB" and not self.brackets and step.kind == "NAME":
            if step.text in VERBS:
                yield Unreadable(step, "syntax", "a next step needs its `then`", f"write `then {step.text}`")
            if any(
                param.name == step.text and param.type == "flag"
                for word in VERBS.values()
                for param in word.params
            ):
                yield Unreadable(step, "syntax", f"`{step.text}` needs a value", f"write `{step.text}=true`")
        if token.kind == "," and not self.brackets:
            if self.following.kind == "end":
                yield self._slip("nothing follows this comma", "remove it")
            yield self._slip(
                "a comma cannot stand here",
                "write a point as `(x, y)`, and further arguments as `name=value`",
            )
        if token.kind == "KEY" and first.kind in ("NAME", *DEFINITIONS):
            yield self._slip(
                "one line sets one value", f"give `{token.text}` a line of its own, with no comma before it"
            )
        if token.kind == "(" and last.kind == "NAME" and (last.text in FUNCTIONS or first.kind != "VERB"):
            yield self._slip("a call has its `(` directly after the name", f"write `{last.text}(`")

    def _in_general(self) -> Unreadable:
        token, first, last = self.token, self.first, self.last
        shape = f"write `{_SHAPES[first.kind]}`" if first.kind in _SHAPES else ""
        if not self.statement and token.text in ("and", "or", "+", "*", "/"):
            return self._slip(
                f"a line cannot begin with `{token.text}`",
                "to go on over several lines, put the whole value in brackets",
            )
        if not self.statement:
            return self._slip(
                f"a statement cannot begin with `{token.text}`",
                "begin with a verb, such as `spawn` or `wait`",
            )
        if first.kind == "VERB" and last.kind in ENDS_VALUE and token.kind in ("if", "+", "-", "*", "/"):
            return self._slip(
                "a value after another needs brackets", "write it as in `spawn 3 (a if c else b)`"
            )
        if "NUMBER" in self.expected and last.kind not in ("VERB", "repeat", *ENDS_VALUE):
            place = Place(last.start, last.end) if token.kind == "end" else token
            return Unreadable(
                place,
                "syntax",
                f"a value is missing after `{last.text}`",
                "write a number, a name or a point",
            )
        if token.kind == "end":
            return self._slip("this line ends too soon", shape or "to assign, write `NAME = VALUE`")
        if self.brackets and "," in self.expected:
            return self._slip(
                f"`{token.text}` cannot follow `{last.text}`", "put a comma or an operator between them"
            )
        if first.kind == "VERB" and token.kind in ("NAME", "NUMBER", "TEXT", "("):
            return self._slip(
                f"`{token.text}` cannot follow `{last.text}`",
                "write an argument as `name=value`, and a next step after `then`",
            )
        return self._slip(
            f"`{token.text}` cannot follow `{last.text}`", shape or "remove it, or put an operator before it"
        )
