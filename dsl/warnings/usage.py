"""Finds declarations that nothing uses, and signals with only a sender or only a listener.

Only a game's main file is judged. An imported file may serve several games, each of which uses a part.
"""

from collections.abc import Iterator

from .. import plan
from ..diagnostics import Diagnostic
from ..sheets.grid import CellSpan
from ..source import Span
from ..spelling import closest
from ..words import WINDOW_SIGNALS
from .survey import Survey, warning

# Each is compared with every kind. A sheet with more unused rows serves several games.
_MOST_STRAY_ROWS = 100


def unused_declarations(survey: Survey) -> Iterator[Diagnostic]:
    """What only an unused declaration uses is not reported: one mistake gives one message."""
    if not survey.is_game:
        return
    used = survey.script.named
    for key, declared in survey.script.declarations.items():
        if key in used or key.startswith("_") or not survey.in_main_file(declared):
            continue
        is_passed_over = (
            survey.script.main and isinstance(declared, plan.Routine) and declared.form == "stage"
        )
        if is_passed_over and not any(key in used for key in _stages(survey)):
            message = f"the stage `{key}` never runs, since the top-level statements are the game"
            yield warning(
                "unused-declaration", message, declared.span, f"add `run {key}` to them, or move them into it"
            )
        elif use := _use_of(declared):
            form, example = use
            hint = f"{example}, remove it, or call it `_{key}` to keep it for later"
            yield warning("unused-declaration", f"the {form} `{key}` is never used", declared.span, hint)


def stray_rows(survey: Survey) -> Iterator[Diagnostic]:
    """A misspelt name in a sheet declares a new kind, and leaves the script's without its stats."""
    kinds = [kind for _, kind in survey.written(plan.Kind)]
    own = [kind for kind in kinds if isinstance(kind.span, CellSpan)]
    if not own:
        return
    bare = [
        kind.key
        for kind in kinds
        if not any(isinstance(node.span, CellSpan) for node in (kind, *(value for _, value in kind.stats)))
    ]
    for kind in [kind for kind in own if kind.key not in survey.script.named][:_MOST_STRAY_ROWS]:
        if meant := closest(kind.key, bare):
            message = (
                f"this row declares `{kind.key}`, which is never used, and no row gives `{meant}` a stat"
            )
            yield warning("unused-declaration", message, kind.span, f"did you mean `{meant}`?")


def _stages(survey: Survey) -> Iterator[str]:
    return (key for key, routine in survey.all(plan.Routine) if routine.form == "stage")


def _use_of(declared: plan.Declaration) -> tuple[str, str] | None:
    """Its declaring word and a way to use it, or None if the game itself uses it."""
    name = declared.name
    match declared:
        case plan.Kind(role="player") | plan.Routine(form="stage" | "test") | plan.Input(key="fire"):
            return None
        case plan.Kind():
            verb = {"bullet": "fire", "pickup": "drop"}.get(declared.role, "spawn")
            return declared.role, f"write `{verb} {name}` somewhere"
        case plan.Routine():
            return declared.form, f"write `run {name}` somewhere"
        case plan.Input():
            return "input", f"give a player `on press {name}:`"
        case plan.Variable():
            return declared.form, "use it in a value"
        case plan.Func():
            return "func", "call it in a value"
        case _:
            return type(declared).__name__.lower(), f"write `{name}` as a command"


def lone_signals(survey: Survey) -> Iterator[Diagnostic]:
    """A name that no line sends is an error already. Here the sender is in a part of the library left unused."""
    script = survey.script
    if not survey.is_game:
        return
    sent = [
        (signal.name, signal.span)
        for _, command in survey.all(plan.Command)
        if command.verb == "signal" and isinstance(signal := dict(command.arguments)["signal"], plan.Signal)
    ]
    heard = [(wait.signal, wait.span) for _, wait in survey.all(plan.WaitFor)]
    for _, handler in survey.all(plan.Handler):
        if isinstance(signal := dict(handler.arguments).get("signal"), plan.Signal):
            heard.append((signal.name, handler.span))

    def alone(places: list[tuple[str, Span]], partners: set[str]) -> Iterator[tuple[str, Span]]:
        for name, span in places:
            if name not in partners and span.source.name == script.sources[0].name:
                partners = partners | {name}
                yield name, span

    listened_for = {name for name, _ in heard}
    # An embedding program may read any signal in the trace.
    for name, span in () if script.host_words or script.host_signals else alone(sent, listened_for):
        meant = closest(name, listened_for)
        hint = (
            f"did you mean `{meant}`?" if meant else f"give a kind `on {name}:`, or write `wait for {name}`"
        )
        yield warning("unheard-signal", f"nothing listens for the signal `{name}`", span, hint)
    for name, span in alone(heard, {*(name for name, _ in sent), *WINDOW_SIGNALS, *script.host_signals}):
        hint = f"only a part of the library that this script does not use sends it; write `signal {name}`"
        yield warning("unsent-signal", f"nothing in this game sends the signal `{name}`", span, hint)
