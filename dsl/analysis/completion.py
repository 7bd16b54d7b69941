"""What may be written at the cursor."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..controls import CONTROLS
from ..loader import LIBRARY, SUFFIX, Module
from ..resolve.namespace import DECLARING_WORDS, VALUE_FORMS, VARIABLES, VERB_FORMS, Entry, Namespace
from ..resolve.signals import WRITTEN_TRIGGERS
from ..sheets.reading import is_sheet
from ..syntax.outline import Line
from ..syntax.roles import (
    BIRTH_VERBS,
    BUTTON_TRIGGERS,
    ENDS_VALUE,
    NAMING_WORDS,
    PREPOSITIONS,
    ROLES,
    ROUTINES,
)
from ..syntax.tokens import Token
from ..words import (
    ARENA,
    CHOICES,
    FUNCTIONS,
    STATS,
    TRIGGER_LOCALS,
    TRIGGERS,
    VALUES,
    VERBS,
    WINDOW_SIGNALS,
    Word,
)
from .cursor import Cursor, Site, all_lines, sites_at, tokens_of
from .help import KEYWORDS, comment_above, head_of, usage
from .symbols import PICK

_TOP_WORDS = (*DECLARING_WORDS, "import", "arena", "test")
_STEP_WORDS = (
    *("let", "if", "else", "while", "for", "until", "every", "repeat", "together", "race", "do"),
    *("start", "finally", "tell", "break", "return"),
)
_FORMS_OF_TYPE = {"kind": ROLES, "routine": ROUTINES, "status": ("status",), "button": ("input",)}
_ALWAYS_THERE = ("prelude", "testing")


class Suggestion(NamedTuple):
    """`form` is a Symbol's, or `keyword`, `file`, `folder` or `control`."""

    name: str
    form: str
    detail: str = ""
    help: str = ""
    suffix: str = ""  # written after the name


def suggestions(cursor: Cursor, module: Module, names: Namespace) -> list[Suggestion]:
    """The likeliest first. The editor narrows them by what is typed."""
    distinct: dict[tuple[str, str], Suggestion] = {}
    for each in _Completer(cursor, module, names).run():
        distinct.setdefault((each.name, each.suffix), each)
    return list(distinct.values())


def _keywords(words: Iterable[str]) -> Iterator[Suggestion]:
    return (Suggestion(word, "keyword", "", KEYWORDS.get(word, "")) for word in words)


def _stats(set_by: tuple[str, ...], suffix: str = "") -> Iterator[Suggestion]:
    for stat in STATS.values():
        if stat.set_by in set_by:
            yield Suggestion(stat.name, "stat", stat.type, stat.help, suffix)


def _readable_stats() -> Iterator[Suggestion]:
    return (stat for stat in _stats(("nobody", "birth", "script", "status")) if stat.name != "about")


def _functions(words: Iterable[Word]) -> Iterator[Suggestion]:
    return (Suggestion(word.name, "function", usage(word, is_call=True)[0], word.help) for word in words)


def _verbs(words: Iterable[Word]) -> Iterator[Suggestion]:
    return (Suggestion(word.name, "verb", usage(word)[0], word.help) for word in words)


def _form_of(line: Line) -> str:
    return getattr(line.chain[0], "form", "")


class _Completer:
    def __init__(self, cursor: Cursor, module: Module, names: Namespace) -> None:
        self.cursor = cursor
        self.module = module
        self.names = names
        self.statement = cursor.statement
        outer = tokens_of(cursor.ancestors[0].text) if cursor.ancestors else cursor.tokens
        self.form = outer[0].kind if outer else ""  # of the declaration that the cursor is in
        self.kind = (
            names.find(outer[1].text, ROLES, module.in_library) if self.form in ROLES and outer[1:] else None
        )
        self.may_test = self.form in ("test", "action")

    def run(self) -> Iterator[Suggestion]:
        cursor, statement = self.cursor, self.statement
        kinds = [token.kind for token in statement]
        if cursor.in_text and kinds == ["import"]:
            yield from _import_choices(self.module, cursor.partial)
        elif cursor.in_text and kinds[:1] == ["input"]:
            yield from (Suggestion(control, "control") for control in CONTROLS)
        elif cursor.in_text or cursor.in_comment or cursor.partial[:1].isdigit():
            return
        elif kinds[-1:] == ["."]:
            yield from self._kind_vars(None)
            yield from _readable_stats()
            yield from (Suggestion(axis, "stat", "number") for axis in "xy")
        elif not statement:
            yield from self._statements()
        elif kinds == ["on"]:
            yield from (Suggestion(name, "trigger", "", TRIGGERS[name].help) for name in WRITTEN_TRIGGERS)
            yield from self._signals()
        elif kinds == ["on", "NAME"] and statement[1].text in BUTTON_TRIGGERS:
            yield from self._values("button")
        elif kinds[0] in ROLES:
            if kinds[-1] == "extends":
                yield from (each for each in self._entries((kinds[0],)) if each.name != statement[1].text)
            elif len(kinds) == 2:
                yield from _keywords(("extends",))
        elif len(kinds) > 1 or kinds[0] not in NAMING_WORDS:
            yield from self._within_statement()

    def _statements(self) -> Iterator[Suggestion]:
        cursor = self.cursor
        depth = len(cursor.ancestors) + sum(token.kind in (":", "does", "on") for token in cursor.tokens)
        if depth == 1 and self.form in ROLES:
            yield from _stats(("birth", "script", "status"), " = ")
            yield from self._kind_vars(self.kind, " = ")
            yield from _keywords(("on", "does", "var"))
        elif depth == 1 and self.form == "status":
            yield from _stats(("status",))
            yield from _keywords(("does",))
        elif depth == 1 and self.form == "arena":
            yield from (
                Suggestion(each.name, "argument", each.type, each.help, " = ") for each in ARENA.params
            )
        else:
            yield from _keywords(() if cursor.ancestors or cursor.tokens else _TOP_WORDS)
            yield from self._steps()

    def _steps(self) -> Iterator[Suggestion]:
        yield from self._entries(VERB_FORMS)
        yield from _verbs(verb for verb in VERBS.values() if self.may_test or not verb.for_tests)
        yield from _keywords((*_STEP_WORDS, *(("expect",) if self.may_test else ())))
        yield from (each for each in self._locals() if each.form in ("local", "parameter"))
        yield from self._entries(("var",))
        if self._has_actor():
            yield from self._kind_vars(self._running_kind())
            yield from _stats(("script", "status"))
        # These begin an assignment such as `parent.health -= 1`.
        for name in ("lives", "player", *(("self", "parent") if self._has_actor() else ())):
            yield Suggestion(name, "value", VALUES[name].type, VALUES[name].help)

    def _within_statement(self) -> Iterator[Suggestion]:
        sites = sites_at(self.cursor, self.names, self.module.in_library)
        site, first, last = sites[-1] if sites else None, self.statement[0], self.statement[-1]
        if site and site.between:
            # In `spawn bat `, the one plain value is the kind.
            is_birth = site.callee.word.name in BIRTH_VERBS and not site.callee.entry
            has_kind = is_birth and self._kind_born() is not None
            wants_value = site.param is not None and not has_kind and (site.is_call or not site.named)
            if wants_value:
                yield from self._values(self._wanted(sites))
            if not (wants_value and is_birth) or self.statement[-1].kind in (
                "NAME",
                ")",
                "]",
            ):  # a birth's kind comes first
                yield from self._arguments(site, skips_plain=not site.is_call or wants_value)
            if self.cursor.begins_statement:
                yield from self._steps()
            elif first.kind == "VERB" and not site.is_call and not wants_value:
                yield from _keywords(("then",))
        elif last.kind in ENDS_VALUE:
            yield from _keywords(("in",) if first.kind == "for" else ())
            yield from _keywords(("and", "or", "mod", "if", "then"))
        elif [token.text for token in self.statement] == ["wait", "for"]:
            yield from self._signals()
        elif first.kind not in ("action", "func") or any(token.kind == "=" for token in self.statement):
            if first.kind == "let" and len(self.statement) == 3:
                yield from _verbs(VERBS[verb] for verb in BIRTH_VERBS)
            yield from self._values(self._wanted(sites))

    def _wanted(self, sites: list[Site]) -> str:
        """The type of the value in hand, if anything tells."""
        texts = [token.text for token in self.statement]
        if texts[-1] in ("==", "!=") and texts[-2:-1] and texts[-2] in STATS:
            return STATS[texts[-2]].type
        if texts.count("if") > texts.count("else") and texts[0] != "if":
            return "flag"
        for site in reversed(sites):
            if site.callee.word is PICK:
                continue
            if site.callee.word.name in BIRTH_VERBS and not site.callee.entry and not site.label:
                return "kind"
            if site.param:
                return site.param.type
            return STATS[site.label].type if site.label in STATS else ""
        if self.form == "arena":
            return next((param.type for param in ARENA.params if param.name == texts[0]), "")
        target = texts[texts.index("=") - 1] if "=" in texts else ""
        return STATS[target].type if target in STATS else ""

    def _arguments(self, site: Site, skips_plain: bool) -> Iterator[Suggestion]:
        def label(name: str, type: str, help: str) -> Suggestion:
            return Suggestion(
                name,
                "argument",
                type,
                help,
                " " if name in (*PREPOSITIONS, "until") and not site.is_call else "=",
            )

        word, entry = site.callee
        filled = [param.name for param in word.params if param.plain][: site.plain_count]
        offers = [
            label(param.name, param.type, param.help)
            for param in sorted(word.params, key=lambda param: not param.required)
            if param.name not in filled
            and not (param.plain and param.type and (skips_plain or param.required))
        ]
        is_command = self.statement[0].kind == "VERB" and not site.is_call
        if is_command and not entry and word.name in BIRTH_VERBS:
            if word.name != "drop":
                offers.append(label("as", "group", "Puts each one in a group of this name."))
            offers += [*self._kind_vars(self._kind_born(), "=")]
            offers += [stat for stat in _stats(("birth", "script", "status"), "=") if stat.name != "about"]
        if word is VERBS["wait"] and not site.plain_count and not site.named:
            offers += [
                label("until", "flag", "Waits until this holds."),
                label("for", "signal", "Waits for a signal."),
            ]
        elif is_command and (word.waits != "never" or entry):
            offers.append(label("for", "time", "Cuts the command short after this long."))
        return (offer for offer in offers if offer.name not in site.named)

    def _values(self, wanted: str) -> Iterator[Suggestion]:
        if wanted == "signal":
            yield from self._signals()
            return
        yield from (Suggestion(name, "choice", wanted) for name in CHOICES.get(wanted, ()))
        forms = _FORMS_OF_TYPE.get(wanted, ROLES if wanted == "crowd" else ())
        if wanted == "kind":  # what the verb most often makes comes first
            yield from self._entries(
                ({"fire": "bullet", "drop": "pickup"}.get(self.statement[0].text, "enemy"),)
            )
        yield from self._entries(forms)
        if wanted == "button":
            return
        yield from self._locals()
        yield from self._entries(VARIABLES)
        has_actor = self._has_actor()
        if has_actor:
            yield from self._kind_vars(self._running_kind())
        yield from self._entries(("func",))
        if wanted in CHOICES or wanted in _FORMS_OF_TYPE:
            yield from _functions(word for word in FUNCTIONS.values() if word.type == wanted)
            yield from _functions((PICK,))
            return
        if has_actor:
            yield from _readable_stats()
        for value in VALUES.values():
            if (has_actor or not value.needs_actor) and (self.may_test or not value.for_tests):
                yield Suggestion(value.name, "value", value.type, value.help)
        yield from _functions(
            word for word in (*FUNCTIONS.values(), PICK) if self.may_test or not word.for_tests
        )
        yield from self._entries(VALUE_FORMS)
        yield from _keywords(("true", "false", "not", "inf"))
        if not wanted:
            yield from self._entries(("input", "status"))
            yield from (Suggestion(name, "choice", family) for family in CHOICES for name in CHOICES[family])

    def _entries(self, forms: tuple[str, ...]) -> Iterator[Suggestion]:
        for table in (self.names.script, self.names.library)[self.module.in_library :]:
            for name, entry in table.items():
                if entry.form in forms and (self.may_test or not entry.for_tests):
                    yield Suggestion(name, entry.form, head_of(entry), comment_above(entry.span))

    def _signals(self) -> Iterator[Suggestion]:
        return (Suggestion(name, "signal", "signal") for name in (*self.names.signals, *WINDOW_SIGNALS))

    def _kind_vars(self, kind: Entry | None, suffix: str = "") -> Iterator[Suggestion]:
        for name in sorted(self.names.kind_vars[self.module.in_library]):
            if kind is None or kind.has_var(name):
                yield Suggestion(name, "kind var", "var", "", suffix)

    def _kind_born(self) -> Entry | None:
        for token in self.statement[1:]:
            if token.kind in ("KEY", "PREPOSITION"):
                break
            if token.kind == "NAME" and (kind := self.names.find(token.text, ROLES, self.module.in_library)):
                return kind
        return None

    def _is_handed_over(self) -> bool:
        """Whether the cursor is in a newborn's chain or a `tell` block."""
        earlier = self.cursor.tokens[: len(self.cursor.tokens) - len(self.statement)]
        tokens = [*(token for line in self.cursor.ancestors for token in tokens_of(line.text)), *earlier]
        return any(
            token.kind == "tell" or (token.kind == "VERB" and token.text in BIRTH_VERBS) for token in tokens
        )

    def _has_actor(self) -> bool:
        return self.form in (*ROLES, "status", "action", "func") or self._is_handed_over()

    def _running_kind(self) -> Entry | None:
        return None if self._is_handed_over() else self.kind

    def _locals(self) -> Iterator[Suggestion]:
        cursor = self.cursor
        yield from _bound_by(cursor.tokens, encloses=True)
        for line in reversed(cursor.ancestors):
            yield from _bound_by(tokens_of(line.text), encloses=True)
        # The `let`s of the top level do not reach into a declaration.
        is_declared = self.form in _TOP_WORDS
        blocks = [line.children for line in cursor.ancestors] + ([] if is_declared else [self.module.lines])
        for line in (line for block in blocks for line in block if line.number < cursor.row):
            if line.text.startswith(("let", "wait")):
                yield from _bound_by(tokens_of(line.text), encloses=False)
        owner = cursor.ancestors[self.form in (*ROLES, "status") :][:1]
        top_level = [line for line in self.module.lines if _form_of(line) not in _TOP_WORDS]
        for line in all_lines(owner if is_declared else top_level):
            yield from (Suggestion(group.text, "group", "group") for group in line.groups)


def _bound_by(tokens: list[Token], encloses: bool) -> Iterator[Suggestion]:
    """The locals that a line gives to the lines below it, and with `encloses`, those of its own block."""
    is_signature = bool(tokens) and tokens[0].kind in ("action", "func")
    depth = 0
    for position, (before, token) in enumerate(pairwise(tokens), 1):
        depth += (before.kind in ("CALL", "INDEX", "(", "[")) - (before.kind in (")", "]"))
        following = tokens[position + 1].kind if position + 1 < len(tokens) else ""
        is_signature = is_signature and (position < 3 or depth > 0)
        given: Iterable[str] = ()
        if before.kind == "let" or (encloses and before.kind == "for" and following == "in"):
            yield Suggestion(token.text, "local", "local")
        elif before.text == "wait" and token.text == "for":
            given = ("value",)
        elif not encloses:
            continue
        elif (
            is_signature
            and depth == 1
            and before.kind in ("CALL", ",", "dice")
            and token.kind in ("NAME", "KEY")
        ):
            yield Suggestion(token.text, "parameter", "parameter")
        elif before.kind == "on":
            given = TRIGGER_LOCALS.get(token.text, ()) if token.text in TRIGGERS else ("value",)
        elif before.kind == "KEY" and before.text == "where":
            given = ("it",)
        elif (
            before.kind == "VERB"
            and before.text in BIRTH_VERBS
            and following not in ("PREPOSITION", "KEY", ":", ",", "then", "")
        ):
            given = ("i", "n")
        yield from (Suggestion(name, "given", "set by the game") for name in given)


def _import_choices(module: Module, typed: str) -> Iterator[Suggestion]:
    folder, slash, _ = typed.rpartition("/")
    if not slash:
        for path in sorted(LIBRARY.glob(f"*{SUFFIX}")):
            if path.stem not in _ALWAYS_THERE and path.stem not in module.stored.imports:
                yield Suggestion(path.stem, "import", "library")
    try:
        paths = sorted((module.folder / folder).iterdir()) if module.folder else []
    except (OSError, ValueError):
        return
    for path in paths:
        if path.suffix == SUFFIX or (is_sheet(path.name) and not path.name.startswith("~$")):
            if str(path) != module.source.name and folder + slash + path.name not in module.stored.imports:
                yield Suggestion(path.name, "file")
        elif not path.name.startswith((".", "__")) and path.is_dir():
            yield Suggestion(path.name, "folder", suffix="/")
