"""From a script's text to its Plan."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial
from math import isinf, isnan
from numbers import Real
from pathlib import Path

from .checks.blame import blame_callers
from .checks.board import settle_board
from .checks.cycles import MAX_CHAIN, check_cycles
from .checks.timing import check_timing
from .checks.traits import check_traits, keys_for_tests
from .checks.typing_script import check_types
from .diagnostics import Diagnostic, ParamError, ScriptError
from .files import Files
from .garbage import no_collection
from .host import HostWords
from .loader import Loaded, load_files, load_stored, read_source, source_of
from .plan import Plan, Text
from .plan_text import expression_text
from .project import Project
from .resolve.namespace import Entry, Namespace
from .resolve.script import Override, resolve_script
from .source import Source, Span
from .spelling import listing, suggest
from .syntax import nodes
from .syntax.outline import Line
from .syntax.parser import parse_expression
from .words import Word

# By a param's name: a number, a flag, or Foescript text such as "3s".
Params = Mapping[str, float | bool | str]
_Load = Callable[[list[Diagnostic]], Loaded]


def compile_file(
    path: str | os.PathLike[str],
    params: Params | None = None,
    *,
    files: Files | None = None,
    words: Iterable[Word] = (),
    signals: Iterable[str] = (),
) -> Plan:
    """Raises ScriptError with every mistake, ParamError for a bad param, or OSError if there is no file.

    `words` and `signals` are an embedding program's. One that is named like a built-in raises ValueError.
    """
    host = HostWords(words, signals)
    problems: list[Diagnostic] = []
    files = files or Files()
    source = read_source(Path(path), os.fspath(path), files, problems)
    if problems:
        raise ScriptError(problems)
    return _compile(partial(load_files, source, Path(path), files), params or {}, host)


def compile_source(
    text: str,
    name: str = "<script>",
    params: Params | None = None,
    *,
    files: Files | None = None,
    words: Iterable[Word] = (),
    signals: Iterable[str] = (),
) -> Plan:
    """As `compile_file`. Imports are relative to the folder in `name`, or else the current one."""
    load = partial(load_files, source_of(text, name), Path(name), files or Files())
    return _compile(load, params or {}, HostWords(words, signals))


def compile_project(project: Project) -> Plan:
    """Compiles a `Plan.project` again, touching no disk. Raises ScriptError or ParamError."""
    return _compile(partial(load_stored, project), project.params, HostWords())


def compile_loaded(loaded: Loaded, problems: Iterable[Diagnostic]) -> Plan:
    """For whoever has loaded the files already, and met these problems. Raises ScriptError."""

    def load(found: list[Diagnostic]) -> Loaded:
        found += problems
        return loaded

    return _build(load, {}, HostWords())


def _compile(load: _Load, params: Params, host: HostWords) -> Plan:
    if not params:
        return _build(load, {}, host)
    try:
        return _build(load, params, host)
    except (ScriptError, ParamError) as error:
        _build(load, {}, host)  # the script's own mistakes come first
        if isinstance(error, ParamError):
            raise
        problem = error.diagnostics[0]
        is_in_value = problem.span.source.name in params
        subject = (
            f"`{problem.span.source.name}` cannot be `{problem.span.source.text}`"
            if is_in_value
            else f"the params do not suit {problem.span}"
        )
        raise ParamError(f"{subject}: {problem.message}; {problem.hint}") from None


@no_collection()
def _build(load: _Load, params: Params, host: HostWords) -> Plan:
    problems: list[Diagnostic] = []
    modules, is_complete, assets = load(problems)
    names = Namespace(modules, assets, host, problems)
    overrides = dict(_override(names, name, value) for name, value in params.items())
    plan, facts, values = resolve_script(names, modules, overrides)
    plan = replace(plan, for_tests=keys_for_tests(plan, facts))
    problems += check_traits(plan, facts)
    problems += check_cycles(plan, facts)
    try:
        problems += check_timing(plan)
        plan, mistyped = check_types(plan, values)
        problems += mistyped
    except RecursionError:
        message = "too many actions, funcs or consts each use the next"
        problems.append(
            Diagnostic(
                "too-deep",
                message,
                Span(modules[0].source, 1, 1, 1, 1),
                f"keep such a chain well under {MAX_CHAIN}",
            )
        )
    plan, misshapen = settle_board(plan)
    problems += misshapen
    if not is_complete:  # the missing file may declare any name
        problems = [problem for problem in problems if not problem.code.startswith("unknown-")]
    if problems:
        raise ScriptError(_in_reading_order(blame_callers(problems, plan, facts), plan.sources))
    texts = {line.source.name: line.text for _, line in overrides.values()}
    used = dict(sorted(assets.used.items()))
    return replace(
        plan, assets=used, project=Project(tuple(module.stored for module in modules), texts, used)
    )


def _in_reading_order(problems: Iterable[Diagnostic], sources: tuple[Source, ...]) -> list[Diagnostic]:
    """Also drops echoes: a second message for one place, or for one line's lack of an actor."""
    files = {source.name: position for position, source in enumerate(sources)}
    distinct: dict[tuple[int, int, int], Diagnostic] = {}
    for problem in problems:
        span = problem.span
        column = 0 if problem.code in ("no-actor", "not-fixed") else span.column
        distinct.setdefault((files.get(span.source.name, -1), span.line, column), problem)
    return [
        distinct[place]
        for place in sorted(distinct, key=lambda place: (*place[:2], distinct[place].span.column))
    ]


def _override(names: Namespace, name: str, value: float | bool | str) -> tuple[str, Override]:
    entry = names.find(name, ("param",), from_library=False)
    if entry is None:
        known = names.names(("param",))
        hint = (
            suggest(name, known, f"it has {listing(known)}")
            if known
            else f"declare it with `param {name} = ...`"
        )
        raise ParamError(f"the script has no param called `{name}`; {hint}")
    text = _as_foescript(entry, value)
    try:
        syntax = parse_expression(text)
    except nodes.Unreadable as error:
        raise ParamError(f"`{name}` cannot be `{text}`: {error.slip.message}; {error.slip.hint}") from None
    declared = entry.statement.value if isinstance(entry.statement, nodes.Definition) else None
    if (
        isinstance(declared, nodes.Number)
        and isinstance(syntax, nodes.Number)
        and syntax.unit in ("", "%")
        and declared.unit in ("", "%")
    ):
        syntax = syntax._replace(unit=declared.unit)  # so a share of health stays one
    return entry.key, (syntax, Line(Source(name, text), 1, 0, text))


def _as_foescript(param: Entry, value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Real) and not isnan(value):
        number = float(value)
        return str(number) if isinf(number) else f"{Decimal(repr(number)):f}"
    if not isinstance(value, str):
        raise ParamError(f"`{param.name.text}` cannot be {value!r}; give a number, a flag or Foescript text")
    # A shell strips the quotes from `--set title="Sky"`.
    is_text = isinstance(param.statement, nodes.Definition) and isinstance(param.statement.value, nodes.Text)
    if is_text and not value.startswith('"'):
        return expression_text(Text((value,)))
    return value.strip()
