"""Gives each word and bracket of a line its role in the grammar, from the tokens around it."""

from ..words import TRIGGERS, VERBS
from .foreign import FOREIGN_KEYWORDS
from .nodes import Slip, Unreadable
from .tokens import Token

# Never a name.
RESERVED = frozenset(("if", "else", "then", "and", "or", "not", "mod", "in", "until", "true", "false", "inf"))
# Argument names that may drop their `=`.
PREPOSITIONS = frozenset(
    ("at", "to", "by", "toward", "from", "for", "every", "over", "after", "radius", "as")
)
ROLES = ("enemy", "bullet", "tower", "player", "pickup", "prop")
ROUTINES = ("wave", "encounter", "event", "stage")
DEFINITIONS = ("let", "var", "const", "param")
# Keywords only where a statement begins, and there a name follows them.
NAMING_WORDS = frozenset((*ROLES, *ROUTINES, *DEFINITIONS, "status", "action", "func", "input", "on"))
STATEMENT_WORDS = NAMING_WORDS | {
    *("import", "arena", "does", "while", "for", "every", "repeat", "together", "race", "do"),
    *("start", "finally", "tell", "break", "return", "expect"),
}
BIRTH_VERBS = ("spawn", "fire", "drop")
BUTTON_TRIGGERS = ("press", "release")

EXPECT_LABELS = ("near", "within")
_ASSIGNING = ("=", "+=", "-=", "*=", "/=")
ENDS_VALUE = frozenset(("NAME", "BUTTON", "NUMBER", "TEXT", "true", "false", ")", "]"))
_CLOSERS = {"(": ")", "[": "]"}
_NOTHING = Token("", "", -1, -1)
_NAMED_ONLY = frozenset(name for name, verb in VERBS.items() if not any(param.plain for param in verb.params))
_TRIGGER_ARGUMENTS = frozenset(
    param.name for trigger in TRIGGERS.values() for param in trigger.params if not param.plain
)


def assign_roles(tokens: list[Token], slips: list[Slip], is_statement: bool = True) -> list[Token]:
    return _Roles(tokens, slips, is_statement).run()


class _Roles:
    def __init__(self, tokens: list[Token], slips: list[Slip], is_statement: bool) -> None:
        self.tokens = tokens
        self.slips = slips
        self.done: list[Token] = []
        self.brackets: list[Token] = []
        self.position = 0
        # The tokens of the statement in hand; none yet where one is about to begin.
        self.statement: list[Token] = [] if is_statement else [_NOTHING]
        self.in_condition = False
        self.last_colon = max((place for place, token in enumerate(tokens) if token.kind == ":"), default=-1)

    def run(self) -> list[Token]:
        for position, token in enumerate(self.tokens):
            self.position = position
            if self._begins_handler(token):
                self.statement = []
            if token.kind == "WORD":
                token.kind = self._word(token) if self.statement else self._first_word(token)
            elif token.kind == "," and not self.brackets and self._comma_is_optional():
                continue
            else:
                self._symbol(token)
            self.done.append(token)
            self.statement.append(token)
            if (
                token.text == "until"
                or token.kind == "expect"
                or (token.kind in ("if", "while") and self.statement[0].kind in ("if", "while", "else"))
            ):
                self.in_condition = True
            if token.kind in (":", "then", "start", "does") and not self.brackets:
                self.statement, self.in_condition = [], False
        if self.brackets:
            opener = self.brackets[-1]
            message = f"this `{opener.text}` is never closed"
            raise Unreadable(opener, "unclosed-bracket", message, f"add its `{_CLOSERS[opener.text]}`")
        return self.done

    def _ahead(self, distance: int) -> Token:
        position = self.position + distance
        return self.tokens[position] if position < len(self.tokens) else _NOTHING

    def _begins_handler(self, token: Token) -> bool:
        """Tells `on death gold = 0` from `on damage cooldown=1s: ...`."""
        if len(self.statement) < 2 or self.statement[0].kind != "on" or token.kind != "WORD":
            return False
        if len(self.statement) != 2 + (self.statement[1].text in BUTTON_TRIGGERS):
            return False
        if token.text in _TRIGGER_ARGUMENTS or token.text in PREPOSITIONS:
            return False
        return self._ahead(1).kind != "=" or self.last_colon < self.position

    def _names_argument(self, distance: int) -> bool:
        word = self._ahead(distance)
        return word.kind == "WORD" and (word.text in PREPOSITIONS or self._ahead(distance + 1).kind == "=")

    def _comma_is_optional(self) -> bool:
        return self._ahead(1).text in ("then", "until") or self._names_argument(1)

    def _first_word(self, token: Token) -> str:
        word, following = token.text, self._ahead(1)
        if word in RESERVED:
            return "NUMBER" if word == "inf" else word
        is_indexed = following.kind == "[" and following.start == token.end and word not in STATEMENT_WORDS
        if following.kind in (*_ASSIGNING, ".") or is_indexed:
            return "NAME"
        if word in STATEMENT_WORDS or (word == "test" and following.kind == "TEXT"):
            return word
        if word in FOREIGN_KEYWORDS and following.kind:
            meant = FOREIGN_KEYWORDS[word]
            self.slips.append(
                Slip(
                    token.start, token.end, "foreign-syntax", f"Foescript has no `{word}`", f"write `{meant}`"
                )
            )
            *leading, token.text = meant.split()
            self.done.extend(Token(text, text, token.start, token.end) for text in leading)
            return token.text
        return "VERB"

    def _word(self, token: Token) -> str:
        word, first, last = token.text, self.statement[0], self.statement[-1]
        if last.kind == ".":
            return "NAME"
        if word in RESERVED:
            return {"inf": "NUMBER", "until": "PREPOSITION"}.get(word, word)
        if last is first and first.kind in NAMING_WORDS:
            return "NAME"
        if first.kind == "on" and len(self.statement) == 2 and last.text in BUTTON_TRIGGERS:
            return "KEY" if self._ahead(1).kind == "=" else "BUTTON"
        if first.kind == "expect" and not self.brackets:
            if word == "always" and last is first and self._value_begins(1):
                return word
            if word in EXPECT_LABELS and last.kind in ENDS_VALUE and self._ahead(1).kind != "=":
                return "PREPOSITION"
        if word == "extends" and first.kind in ROLES:
            return word
        if (
            word == "dice"
            and first.kind in ("action", "func")
            and last.kind in ("CALL", ",")
            and self._ahead(1).kind == "WORD"
        ):
            return word if self._ahead(1).text not in RESERVED else "NAME"
        if (
            word in BIRTH_VERBS
            and last.kind == "="
            and first.kind == "let"
            and len(self.statement) == 3
            and self._value_begins(1)
        ):
            return "VERB"
        if self.brackets:
            is_key = self._ahead(1).kind == "=" and last.kind in ("CALL", ",", "dice")
            return "KEY" if is_key and self.brackets[-1].kind == "CALL" else "NAME"
        if last.kind not in ENDS_VALUE and last.kind not in ("VERB", "repeat"):
            return "NAME"
        if self._ahead(1).kind == "=":
            return "KEY"
        if word in PREPOSITIONS and (
            last.kind in ENDS_VALUE or last.text in _NAMED_ONLY or self._value_begins(1)
        ):
            return "PREPOSITION"
        return "NAME"

    def _value_begins(self, distance: int) -> bool:
        """Tells `haste radius 3` and `turn by -30` from `grow radius` and `grow radius - 1`."""
        token, following = self._ahead(distance), self._ahead(distance + 1)
        if token.kind == "-":
            return following.start == token.end and self._ahead(distance - 1).end < token.start
        if token.kind != "WORD":
            return token.kind in ("NUMBER", "TEXT", "(", "[")
        if token.text in RESERVED:
            return token.text in ("not", "true", "false", "inf")
        if token.text in PREPOSITIONS and distance < len(PREPOSITIONS) and self._value_begins(distance + 1):
            return False
        return following.kind != "="

    def _symbol(self, token: Token) -> None:
        last = self.statement[-1] if self.statement else _NOTHING
        if token.kind in _CLOSERS:
            touches = last.end == token.start
            has_parameters = len(self.statement) == 2 and self.statement[0].kind in ("action", "func")
            if has_parameters or (touches and last.kind in ("NAME", "VERB", ")", "]")):
                token.kind = "CALL" if token.kind == "(" else "INDEX"
            self.brackets.append(token)
        elif token.kind in (")", "]"):
            if not self.brackets:
                raise Unreadable(
                    token, "unclosed-bracket", f"this `{token.text}` closes nothing", "remove it"
                )
            opener = self.brackets.pop()
            if _CLOSERS[opener.text] != token.kind:
                message = f"a `{opener.text}` is closed by `{token.text}`"
                raise Unreadable(token, "unclosed-bracket", message, f"write `{_CLOSERS[opener.text]}`")
        elif token.kind == "=" and self.in_condition and last.kind != "KEY":
            self.slips.append(
                Slip(
                    token.start,
                    token.end,
                    "foreign-syntax",
                    "`=` assigns, and does not compare",
                    "write `==`",
                )
            )
            token.kind = token.text = "=="
