"""Resolves what must be written out, since it is needed before play: assets, controls and labels."""

from collections.abc import Mapping
from math import isfinite

from .. import plan
from ..assets import BadAsset, check_image, check_sound
from ..controls import CONTROLS
from ..plan import Expression
from ..spelling import suggest
from ..syntax import nodes
from ..syntax.nodes import Argument
from .context import Context, Invalid

_CONTROL_EXAMPLES = 'name a key such as "e" or "shift", or a button such as "mouse_left" or "pad_a"'


def written_text(context: Context, syntax: nodes.Expression, subject: str) -> str | None:
    """The text, or None after reporting that it is not plain."""
    if isinstance(syntax, nodes.Text) and all(isinstance(part, str) for part in syntax.parts):
        return "".join(map(str, syntax.parts))
    hint = "remove the `{holes}`" if isinstance(syntax, nodes.Text) else "write it here, in double quotes"
    context.report(syntax, "not-literal", f"{subject} is plain text, and is not worked out", hint)
    return None


def plain_text(context: Context, syntax: nodes.Expression, subject: str) -> Expression:
    text, span = written_text(context, syntax, subject), context.span(syntax)
    return Invalid(span=span) if text is None else plan.Text((text,) if text else (), span=span)


def resolve_controls(context: Context, listed: nodes.Expression) -> tuple[str, ...]:
    assert isinstance(listed, nodes.ListOf)
    controls: list[str] = []
    for item in listed.items:
        control = written_text(context, item, "a control")
        if control in controls:
            context.report(item, "repeated-argument", f"`{control}` is given twice", "remove one")
        elif control in CONTROLS:
            controls.append(control)
        elif control is not None:
            hint = suggest(control, CONTROLS, _CONTROL_EXAMPLES)
            context.report(item, "unknown-control", f"there is no key or button called `{control}`", hint)
    return tuple(controls)


def resolve_asset(context: Context, call: nodes.Call, matched: Mapping[str, Argument]) -> Expression:
    """For `image(...)` and `sound(...)`."""
    span, file = context.span(call), matched["file"].value
    name = written_text(context, file, "a file's name")
    numbers = {
        key: _written_number(context, key, matched[key].value) for key in ("frames", "rate") if key in matched
    }
    if name is None or None in numbers.values():
        return Invalid(span=span)
    form = "image" if call.name.text == "image" else "sound"
    frames, rate = int(numbers.get("frames") or 1), numbers.get("rate")
    try:
        path, data = context.names.assets.read(name, context.names.home_of(context.line.source))
        if form == "image":
            check_image(name, data, frames)
        else:
            check_sound(name, data)
    except BadAsset as error:
        return context.report(file, "bad-asset", error.message, error.hint)
    digest = context.names.assets.digest(path)
    context.facts.assets.append((name, path, digest))
    if rate is None:
        return plan.Asset(form, path, digest, frames, span=span)
    return plan.Asset(form, path, digest, frames, rate, span=span)


def _written_number(context: Context, name: str, syntax: nodes.Expression) -> float | None:
    if not isinstance(syntax, nodes.Number) or syntax.unit:
        context.report(
            syntax, "not-literal", f"`{name}` is a plain number, and is not worked out", f"write `{name}=4`"
        )
    elif name == "frames" and not (syntax.value >= 1 and float(syntax.value).is_integer()):
        context.report(syntax, "bad-value", "`frames` is a whole number", "write 1 or more")
    elif syntax.value < 0 or not isfinite(syntax.value):
        context.report(syntax, "bad-value", "`rate` is how many frames show in a second", "write `rate=8`")
    else:
        return syntax.value
    return None
